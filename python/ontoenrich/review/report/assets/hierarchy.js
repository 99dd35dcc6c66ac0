// A place in the hierarchy, drawn as a tree: the way down from the top, and who is there already.

const ANCESTORS_SHOWN = 4;
const CHILDREN_SHOWN = 6;

function pathDownTo(concept) {
  const path = new Set([concept]);
  for (const step of path) {
    const parent = subjectsOf(step).find((above) => !path.has(above));
    if (parent) path.add(parent);
  }
  return [...path].reverse();
}

const branch = (label, ...children) =>
  html("li", {}, label, present(children).length > 0 && html("ul", {}, children));
const proposed = (...label) => html("span", { class: "proposed" }, label);
const nodeOf = (concept) =>
  isTerm(concept) ? html("span", { class: "ghost" }, linkTo(concept)) : linkTo(concept);
const newChildrenOf = (concept) =>
  about(concept).filter((child) => isNewConcept(child) && canDecide(child) && !isRejected(child));

/** The first few of `total` concepts. */
function leaves(concepts, total = concepts.length) {
  const shown = concepts.slice(0, CHILDREN_SHOWN);
  const hidden = total - shown.length;
  const rest = shown.length ? `and ${hidden} more` : counted(hidden, "narrower concept");
  return [shown.map((child) => branch(nodeOf(child))), hidden > 0 && branch(faint(rest))];
}

/** The tree down to a concept, with `additions` first among its children, and `suffix` after its name. */
function treeAround(concept, additions = [], suffix = []) {
  const own = branch(
    [html("strong", {}, nodeOf(concept)), suffix],
    additions,
    leaves(concept.children ?? [], concept.narrower),
  );
  const above = pathDownTo(concept).slice(0, -1).map(nodeOf);
  const skipped = above.length - ANCESTORS_SHOWN;
  if (skipped > 1) above.splice(1, skipped, faint(`${skipped} levels`));
  return html(
    "ul",
    { class: "tree" },
    above.reduceRight((below, label) => branch(label, below), own),
  );
}

function treesOf(item) {
  const subjects = subjectsOf(item);
  if (valuesOf(item).synonym_of) return treeAround(subjects[0], [], [" = ", proposed(labelOf(item))]);
  if (item.kind === "definition") return treeAround(subjects[0]);
  if (item.kind === "is_a") {
    return [
      html("h4", {}, "Today"),
      treeAround(subjects[0]),
      html("h4", {}, "Also, if accepted"),
      treeAround(subjects[1], branch(proposed(subjects[0].label))),
    ];
  }
  const own = () => branch(proposed(labelOf(item)), leaves(newChildrenOf(item)));
  if (!subjects.length) return html("ul", { class: "tree" }, branch(faint("Top level"), own()));
  return subjects.map((parent) => treeAround(parent, own()));
}
