// The rows of a tab. A row is { item, depth, count, isParent }; `count` is of the open terms below it.

const collapsed = new Set([...groups.values()]);
const isExpanded = (item) => !collapsed.has(item) || byId("search").value !== "";

/** The terms that earn a place by review/tree.py or by the reader's work, and those that they hang under. */
const likelyTerms = derived(() => {
  const earning = listedIn("tree").filter((term) => !isRejected(term) && (term.earnsAPlace || records.has(term.id)));
  return new Set(earning.flatMap((term) => [term, ...[...ancestorsOf(term)].filter(isTerm)]));
});

/** A search finds the unlikely ones too. */
const isInTree = (term) =>
  likelyTerms().has(term) || isRejected(term) || byId("unlikely").checked || byId("search").value !== "";

/** How many of these are below each concept. */
function countsAbove(listed) {
  const counts = new Map();
  for (const item of listed) {
    const [first, ...others] = subjectsOf(item);
    const above = others.length ? ancestorsOf(item) : first ? new Set(ancestorsOf(first)).add(first) : [];
    for (const concept of above) counts.set(concept, (counts.get(concept) ?? 0) + 1);
  }
  return counts;
}

/** The terms under their parents, up to the top. A concept with two parents shows its children once. */
function treeRows(listed) {
  const showsRejected = byId("status").value === "rejected";
  const terms = listed.filter((term) => term.status !== "applied" && (showsRejected || !isRejected(term)));
  const nodes = new Set();
  for (const term of terms) [term, ...ancestorsOf(term)].forEach((node) => nodes.add(node));
  const childrenOf = groupedBy(nodes, subjectsOf);
  const counts = countsAbove(terms.filter(isOpen));
  const [rows, entered] = [[], new Set()];

  function walk(item, depth, isShown) {
    const children = entered.has(item) ? [] : (childrenOf.get(item) ?? []);
    entered.add(item);
    if (isShown) rows.push({ item, depth, count: counts.get(item), isParent: children.length > 0 });
    for (const child of children) walk(child, depth + 1, isShown && isExpanded(item));
  }

  for (const node of nodes) if (!subjectsOf(node).length) walk(node, 0, true);
  for (const node of nodes) if (!entered.has(node) && ancestorsOf(node).has(node)) walk(node, 0, true); // A cycle has no top.
  return rows;
}

/** The members of a group follow its heading. */
function listRows(listed) {
  const members = groupedBy(listed, (item) => present([item.group]));
  return listed.flatMap((item) => {
    if (!item.group) return { item, depth: 0 };
    const [group, own] = [groups.get(item.group), members.get(item.group)];
    if (item !== own[0]) return [];
    const heading = { item: group, depth: 0, count: own.filter(isOpen).length, isParent: true };
    return [heading, ...(isExpanded(group) ? own : []).map((member) => ({ item: member, depth: 1 }))];
  });
}

function reveal(item) {
  for (const above of [groups.get(item.group), ...ancestorsOf(item)]) collapsed.delete(above);
}
