// Which items are listed, and in which order. Names and places count as they now stand.

const NO_FILTERS = { search: "", status: "", confidence: "0", branch: "" };
const BRANCHES_OFFERED = 40;

const isFiltering = () => Object.entries(NO_FILTERS).some(([id, value]) => byId(id).value !== value);

function clearFilters() {
  for (const [id, value] of Object.entries(NO_FILTERS)) byId(id).value = value;
}

const collator = new Intl.Collator();
const sortName = derived((item) => labelOf(item.kind === "relation" ? endsOf(item)[0] : item));
const ORDERS = {
  rank: () => 0,
  documents: (a, b) => (b.documents ?? 0) - (a.documents ?? 0),
  name: (a, b) => collator.compare(sortName(a), sortName(b)),
};

const foldedOnce = remembering(folded);
const searchedNames = derived((item) => {
  if (item.kind === "existing") return fixedNames(item).join("\n");
  const names = [
    labelOf(item),
    item.label,
    item.variants,
    valuesOf(item).synonyms,
    subjectsOf(item).map(labelOf),
  ];
  return present(names).map(foldedOnce).join("\n");
});
const searchedSentences = (item) =>
  isSuggestion(item) ? present([valuesOf(item).definition, item.evidence.map(({ text }) => text)]) : [];

function hasStatus(item, wanted) {
  return !wanted || statusOf(item).replace("applied", "accepted") === wanted;
}

/** The items that pass the filters. Those whose names match the search come before those whose sentences do. */
function matching(listed, kept) {
  if (!isFiltering()) return [...listed];
  const words = present(folded(byId("search").value).split(" "));
  const [status, least] = [byId("status").value, Number(byId("confidence").value)];
  const root = items.get(byId("branch").value);
  const isNamed = (item, word) => searchedNames(item).includes(word);
  const isQuoted = (item, word) => searchedSentences(item).some((text) => foldedOnce(text).includes(word));
  const passes = (item) =>
    (item.kind === "existing" || (item.confidence >= least && hasStatus(item, status))) &&
    (!root || isWithin(item, root)) &&
    words.every((word) => isNamed(item, word) || isQuoted(item, word));
  const passing = listed.filter((item) => item === kept || passes(item));
  const isFirst = (item) => words.every((word) => isNamed(item, word));
  return [...passing.filter(isFirst), ...passing.filter((item) => !isFirst(item))];
}

/** Those that the run says most about come first. The order stays as the reader decides. */
const existingByInterest = remembering(() => {
  const interest = (concept) =>
    about(concept).reduce((sum, s) => sum + s.confidence, neighborsOf(concept).length);
  const scored = [...existing.values()].map((concept) => [interest(concept), concept]);
  return scored.sort((a, b) => b[0] - a[0]).map(([, concept]) => concept);
});

const listedIn = derived((tab) => {
  if (tab === "existing") return existingByInterest();
  return suggestions.filter((item) => (tab === "tree" ? isTerm(item) : item.tab === tab));
});

/** The open terms of the tree at and below a concept that pass the filters. */
const branchOf = (root) =>
  matching(
    listedIn("tree").filter((term) => isOpen(term) && (term === root || isInTree(term)) && isWithin(term, root)),
  );

/** The branches that hold the most suggestions. */
function largestBranches() {
  const sizes = countsAbove(suggestions);
  return [...sizes.keys()]
    .filter((concept) => concept.kind === "existing")
    .sort((a, b) => sizes.get(b) - sizes.get(a))
    .slice(0, BRANCHES_OFFERED)
    .sort(ORDERS.name);
}

function offerBranch(concept) {
  const menu = byId("branch");
  if (![...menu.options].some((option) => option.value === concept.id))
    menu.append(html("option", { value: concept.id }, concept.label));
}
