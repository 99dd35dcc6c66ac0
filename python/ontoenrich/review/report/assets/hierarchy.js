// A place in the hierarchy, drawn as a tree: the way down from the top, and who is there already.

const ANCESTORS_SHOWN = 4;
const CHILDREN_SHOWN = 6;

function pathDownTo(iri) {
  const path = new Set([iri]);
  for (const step of path) {
    const parent = existing.get(step)?.parents.find((up) => !path.has(up));
    if (parent) path.add(parent);
  }
  return [...path].reverse();
}

const branch = (label, ...children) =>
  html("li", {}, label, present(children).length > 0 && html("ul", {}, children));
const proposed = (...label) => branch(html("span", { class: "proposed" }, label));

/** The tree down to a concept, with `additions` first among its children. */
function treeAround(iri, additions = [], ownLabel = html("strong", {}, conceptLink(iri))) {
  const concept = existing.get(iri);
  const children = concept?.shownChildren.slice(0, CHILDREN_SHOWN) ?? [];
  const hidden = (concept?.children ?? 0) - children.length;
  const own = branch(
    ownLabel,
    additions,
    children.map((child) => branch(linkTo(child))),
    hidden > 0 && branch(faint(children.length ? `and ${hidden} more` : counted(hidden, "narrower concept"))),
  );
  const above = pathDownTo(iri).slice(0, -1).map(conceptLink);
  const skipped = above.length - ANCESTORS_SHOWN;
  if (skipped > 1) above.splice(1, skipped, faint(`${skipped} levels`));
  return html(
    "ul",
    { class: "tree" },
    above.reduceRight((below, label) => branch(label, below), own),
  );
}

const treeWithName = (iri, name) =>
  treeAround(
    iri,
    [],
    [html("strong", {}, conceptLink(iri)), " = ", html("span", { class: "proposed" }, name)],
  );

function treesOfCandidate(candidate) {
  const label = chosenLabel(candidate);
  if (editOf(candidate).synonym_of) return treeWithName(editOf(candidate).synonym_of, label);
  const trees = chosenParents(candidate).map((iri) => treeAround(iri, [proposed(label)]));
  return trees.length ? trees : html("ul", { class: "tree" }, branch(faint("Top level"), proposed(label)));
}
