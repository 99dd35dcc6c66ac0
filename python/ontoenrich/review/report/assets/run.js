// The run, indexed. An item is a suggestion, or an existing concept that suggestions speak of.

const run = JSON.parse(byId("data").textContent);
const TAB_TITLES = {
  concepts: "New concepts",
  individuals: "Named things",
  synonyms: "Synonyms",
  relations: "Relations",
  is_a: "Is-a links",
  definitions: "Definitions",
  existing: "Existing concepts",
};

const suggestions = Object.values(run.lists).flat();
const existing = new Map(
  run.hierarchy.map(([iri, node]) => [iri, { ...node, kind: "existing", id: iri, iri, shownChildren: [] }]),
);
const newTerms = new Map(
  suggestions.filter((s) => s.kind === "concept").map((s) => [s.label.toLowerCase(), s]),
);
const items = new Map([...suggestions.map((s) => [s.id, s]), ...existing]);

const labelOf = (iri) => existing.get(iri)?.label ?? iri;
const conceptLink = (iri) => linkTo(existing.get(iri), labelOf(iri));
const itemOfTerm = (term) => (term.iri ? existing.get(term.iri) : newTerms.get(term.label.toLowerCase()));
const termLink = (term) => linkTo(itemOfTerm(term), term.label);
const addressOf = (item) => `#${new URLSearchParams({ item: item.id })}`;

/** The items that a suggestion would be attached to. */
function subjectsOf(suggestion) {
  const terms = {
    concept: () => suggestion.parents.slice(0, 1),
    relation: () => [suggestion.subject, suggestion.object],
    is_a: () => [suggestion, suggestion.parent],
  }[suggestion.kind]?.() ?? [suggestion];
  return terms.map(itemOfTerm).filter(Boolean);
}

/** This concept and everything above it. A hierarchy may have cycles. */
function ancestorsOf(concept) {
  if (!concept.ancestors) {
    concept.ancestors = new Set([concept.iri]);
    for (const iri of concept.ancestors)
      existing.get(iri)?.parents.forEach((up) => concept.ancestors.add(up));
  }
  return concept.ancestors;
}

function branchesOf(item) {
  const concepts = item.kind === "existing" ? [item] : subjectsOf(item).filter((s) => s.kind === "existing");
  return concepts.map(ancestorsOf);
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function searchable(item) {
  if (!item.searchable) {
    const names = [
      item.label,
      item.subject?.label,
      item.object?.label,
      item.variants,
      item.synonyms,
      item.abbreviations,
    ];
    const around = item.kind === "existing" ? [] : subjectsOf(item).map((subject) => subject.label);
    const sentences = [item.definition?.text, item.evidence?.map((passage) => passage.text)];
    item.searchable = [[names, around], sentences].map((parts) => folded(present(parts).join("\n")));
  }
  return item.searchable;
}

for (const item of items.values()) Object.assign(item, { about: [], neighbors: [] });
for (const concept of existing.values()) {
  concept.tab = "existing";
  for (const parent of concept.parents) existing.get(parent)?.shownChildren.push(concept);
}
for (const [tab, listed] of Object.entries(run.lists)) {
  for (const suggestion of listed) {
    suggestion.tab = tab;
    // A parent that is itself new has no IRI, and decisions name it by its label.
    for (const parent of suggestion.parents ?? []) parent.iri ||= parent.label;
    for (const subject of new Set(subjectsOf(suggestion))) subject.about.push(suggestion);
  }
}
for (const neighbor of run.neighbors) existing.get(neighbor.concept)?.neighbors.push(neighbor);

const interest = (concept) => concept.about.reduce((sum, s) => sum + s.confidence, concept.neighbors.length);
const tabs = { ...run.lists, existing: [...existing.values()].sort((a, b) => interest(b) - interest(a)) };
