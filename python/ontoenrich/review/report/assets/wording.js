// Items in words. All that an acceptance writes is in `wording` and `particularsOf`.

const DRAFTED = "drafted by a language model";
const STATUS_WORDS = { accepted: "Accepted", rejected: "Rejected", applied: "In the ontology" };

const quoted = (concept) => ["“", linkTo(concept), "”"];
const textOf = (parts) =>
  present([parts])
    .map((part) => part.textContent ?? part)
    .join("");

/** An item in two parts: its name, and what is said of it. `name` draws each concept that it names. */
function wording(item, name = labelOf) {
  const label = labelOf(item);
  if (item.kind === "group") return [label, `${counted(item.members.length, "name")}, to accept at once`];
  if (item.kind === "existing") {
    return [
      label,
      `${counted(about(item).length, "suggestion")}, ${counted(neighborsOf(item).length, "neighbor")}`,
    ];
  }
  const values = valuesOf(item);
  const named = subjectsOf(item).map((concept) => name(concept));
  if (values.synonym_of) return [label, [synonymVerb(item), named]];
  switch (item.kind) {
    case "concept": {
      const verb = values.individual ? "is an instance of " : "is a kind of ";
      if (named.length) return [label, [verb, named.map((parent, at) => [at > 0 && " and of ", parent])]];
      return [label, existing.size ? "starts a new branch" : "is a new term"];
    }
    case "relation": {
      const [every, some] = values.restriction ? ["Every ", "some "] : [];
      return [[every, named[0], " ", html("em", {}, label), " ", some, named[1]], ""];
    }
    case "is_a":
      return [named[0], ["is a kind of ", named[1]]];
    default:
      return [named[0], values.definition];
  }
}

function synonymVerb(item) {
  if (item.existing) return "is already there as ";
  if (isOpen(item) && item.same_as === valuesOf(item).synonym_of) return "is probably the same as ";
  return item.abbreviation ? "is short for " : "is another name for ";
}

function statementOf(item) {
  const [name, said] = wording(item);
  return textOf([name, said && (item.kind === "definition" ? ": " : " "), said]);
}

/** Words that the reader changed are their own. */
const hasDraftedDefinition = (item) =>
  Boolean(item.definition?.drafted) && valuesOf(item).definition === item.definition.text;
const isDrafted = (item) => item.drafted || hasDraftedDefinition(item);

/** What else is written with a suggestion, as [title, text] pairs. */
function particularsOf(item) {
  if (!isSuggestion(item) || item.existing) return [];
  const values = valuesOf(item);
  const lines = [(isTerm(item) ? item.drafted : isDrafted(item)) && ["Wording", DRAFTED]];
  if (values.synonym_of) {
    const { choices } = run.fields.synonym.find((field) => field.name === "scope");
    lines.push(["Synonym", `it ${choices.find((choice) => choice.value === values.scope).label}`]);
  } else if (isTerm(item)) {
    lines.push(
      [hasDraftedDefinition(item) ? `Definition, ${DRAFTED}` : "Definition", values.definition],
      ["Other names", values.synonyms.join(", ")],
      ...Object.entries(values.translations).map(([tag, text]) => [`In ${tag}`, text]),
      ["Reused IRI", values.reuse],
    );
  } else if (item.kind === "relation") {
    const property = propertyOf(item);
    lines.push([property.isNew ? "New property" : "Property", property.label]);
  }
  return lines.filter((line) => line && line[1]);
}

const particulars = (item) =>
  particularsOf(item).map(([title, text]) =>
    html("small", { class: "particular" }, `${title}: `, html("span", {}, text)),
  );

/** What the reader must know before accepting. */
function warningsOf(item) {
  if (!canDecide(item) || isRejected(item)) return [];
  const needs = needsOf(item);
  const rejected = needs.filter(isRejected);
  const names = (terms) => commaSeparated(terms.map(quoted));
  const warnings = [];
  if (rejected.length)
    warnings.push(["It cannot be written: it needs ", names(rejected), ", which was rejected."]);
  else if (isHeldBack(item)) warnings.push(["It is held back until you accept ", names(needs), "."]);
  else if (needs.length)
    warnings.push([
      "Accepting it also accepts: ",
      commaSeparated(needs.map((term) => linkTo(term, statementOf(term)))),
      ".",
    ]);
  if (isTerm(item) || item.kind === "synonym") {
    const namesakes = namesakesOf(item).filter((other) => other.id !== valuesOf(item).synonym_of);
    if (namesakes.length) warnings.push(["This is already a name of ", names(namesakes), "."]);
  }
  return warnings;
}

const notice = (content) => html("p", { class: "notice" }, content);

function statusBadge(item) {
  if (!isSuggestion(item)) return false;
  const status = statusOf(item);
  if (isHeldBack(item)) return html("span", { class: "badge held" }, "Held back");
  return status !== "open" && html("span", { class: `badge ${status}` }, STATUS_WORDS[status]);
}

const draftedBadge = (item) =>
  isSuggestion(item) &&
  isDrafted(item) &&
  html("span", { class: "badge drafted", title: DRAFTED }, "Drafted");
const droppedBadge = (item) =>
  item.dropped && html("span", { class: "badge dropped", title: item.flags.join("; ") }, "Dropped by model");
const verdictOn = (item) => statusBadge(item) || (item.confidence > 0 && meter(item.confidence));
