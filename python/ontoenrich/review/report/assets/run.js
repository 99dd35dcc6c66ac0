// The run, indexed. An item is a suggestion, a group of them, or a concept of the ontology.
// A concept is named by its key: its IRI, or the id of a new term.

const run = JSON.parse(byId("data").textContent);
const TAB_TITLES = {
  concepts: "New concepts",
  individuals: "Named things",
  tree: "Tree",
  synonyms: "Synonyms",
  relations: "Relations",
  is_a: "Is-a links",
  definitions: "Definitions",
  existing: "Existing concepts",
};

const existing = new Map(
  run.concepts.map((node) => [node.id, { ...node, kind: "existing", tab: "existing", children: [] }]),
);
for (const concept of existing.values()) {
  concept.parents = concept.parents.filter((iri) => existing.has(iri));
  for (const parent of concept.parents) existing.get(parent).children.push(concept);
}

function groupedBy(listed, keysOf) {
  const groups = new Map();
  for (const member of listed)
    for (const key of keysOf(member)) groups.get(key)?.push(member) ?? groups.set(key, [member]);
  return groups;
}

const groups = new Map(
  [...groupedBy(run.rows, (row) => present([row.group]))].map(([name, members]) => [
    name,
    { kind: "group", id: `group:${name}`, label: name, tab: members[0].tab, members },
  ]),
);
const items = new Map([...run.rows, ...groups.values(), ...existing.values()].map((item) => [item.id, item]));
const neighborSets = groupedBy(run.neighbors, (neighbor) => [neighbor.concept]);

const isTerm = (item) => item?.kind === "concept";
const isSuggestion = (item) => Boolean(item?.values);
const neighborsOf = (item) => neighborSets.get(item.id) ?? [];
const addressOf = (item) => `#${new URLSearchParams({ item: item.id })}`;

/** A name without its letter case, hyphens and spacing, as the ontology's checks compare it. */
const plain = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\-‐‑–]+/g, " ")
    .trim();
const folded = (text) => plain(text).normalize("NFKD").replace(/\p{M}/gu, "");

/** A function of one argument whose results are kept until `stamp` changes. */
function remembering(compute, stamp = () => 0) {
  let known, knownAt;
  return (argument) => {
    if (knownAt !== stamp()) [known, knownAt] = [new Map(), stamp()];
    if (!known.has(argument)) known.set(argument, compute(argument));
    return known.get(argument);
  };
}
