// A term's rules and neighbors as a graph. What acts on it is on the left, and what it acts on is on the
// right. Where there is no room for that, they hang below it.

const GRAPH = {
  width: 880,
  narrow: 340,
  row: 40,
  node: 190,
  centre: 180,
  letters: 26,
  rulesASide: 8,
  rows: 12,
};
const SMALLEST_SCALE = 0.8;

const shortened = (text, length) =>
  [...text].length > length ? `${[...text].slice(0, length - 1).join("")}…` : text;
const linked = (item, ...children) => svg(item ? "a" : "g", { href: item && addressOf(item) }, children);

/** A concept that another list names by `key` and `label`. The page may have no item for it. */
const conceptNamed = ({ key, label }) => items.get(resolved(key)) ?? { label };

function graphNode(concept, x, y, width, isCentre) {
  const box = svg("rect", { x: x - width / 2, y: y - 14, width, height: 28, rx: 14 });
  const name = svg("text", { x, y }, shortened(labelOf(concept), GRAPH.letters - (isCentre ? 3 : 0)));
  const style = isCentre ? "centre" : concept.kind === "existing" ? "" : "new";
  const node = svg("g", { class: `node ${style}` }, svg("title", {}, labelOf(concept)), box, name);
  return linked(!isCentre && concept.id && concept, node);
}

/** A spoke's line, and the middles of its caption and its node. `side` is -1 for what acts on the centre. */
function wideSpoke(side, y) {
  const inner = (side * GRAPH.centre) / 2;
  const outer = side * (GRAPH.width / 2 - GRAPH.node - 2);
  const [bend, level] = [inner + side * 45, inner + side * 70];
  const line =
    side > 0
      ? `M${inner},0 C${bend},0 ${inner + 20},${y} ${level},${y} H${outer}`
      : `M${outer},${y} H${level} C${inner - 20},${y} ${bend},0 ${inner - 8},0 h8`;
  return { line, y, captionX: (level + outer) / 2 - side * 8, nodeX: outer + (side * GRAPH.node) / 2 };
}

function narrowSpoke(side, y) {
  const [trunk, outer] = [14, GRAPH.narrow - GRAPH.node - 2];
  const above = `M${trunk},${y - GRAPH.row} V${y}`;
  const line = side > 0 ? `${above} H${outer}` : `${above} M${outer},${y} H${trunk}`;
  return { line, y, captionX: (trunk + outer) / 2, nodeX: outer + GRAPH.node / 2 };
}

function graphSpoke({ concept, rules, closeness }, { line, y, captionX, nodeX }) {
  const [rule] = rules;
  const caption = rule ? rules.map(labelOf).join(", ") : closeness.toFixed(2);
  const text = svg("text", { x: captionX, y: y - 9 }, shortened(caption, 16));
  return svg(
    "g",
    { class: rule ? `rule ${statusOf(rule)}` : "neighbor" },
    svg("path", { d: line, "marker-end": rule && "url(#arrow)" }),
    linked(rule, svg("title", {}, rule ? rules.map(statementOf).join("\n") : `Closeness ${caption}`), text),
    graphNode(concept, nodeX, y, GRAPH.node),
  );
}

/** One spoke for each term and direction. A neighbor that a rule leads to needs no second one. */
function spokesAround(item, rules) {
  const [left, right] = [[], []];
  const spokeTo = (concept, side) => side.find((spoke) => spoke.concept === concept);
  let omitted = 0;
  for (const rule of rules) {
    const [subject, object] = endsOf(rule);
    const [concept, side] = subject === item ? [object, right] : [subject, left];
    if (spokeTo(concept, side)) spokeTo(concept, side).rules.push(rule);
    else if (side.length < GRAPH.rulesASide) side.push({ concept, rules: [rule] });
    else omitted += 1;
  }
  for (const neighbor of neighborsOf(item)) {
    const concept = conceptNamed(neighbor);
    const side = left.length < right.length ? left : right;
    if (spokeTo(concept, [...left, ...right])) continue;
    if (side.length < GRAPH.rows) side.push({ concept, rules: [], closeness: neighbor.closeness });
    else omitted += 1;
  }
  return { left, right, omitted };
}

function wideLayout(item, left, right) {
  const height = Math.max(left.length, right.length) * GRAPH.row + 8;
  const column = (spokes, side) =>
    spokes.map((spoke, at) => graphSpoke(spoke, wideSpoke(side, (at - (spokes.length - 1) / 2) * GRAPH.row)));
  const parts = [column(left, -1), column(right, 1), graphNode(item, 0, 0, GRAPH.centre, true)];
  return { box: [-GRAPH.width / 2, -height / 2, GRAPH.width, height], parts };
}

function narrowLayout(item, left, right) {
  const spokes = [...right, ...left].sort((a, b) => !a.rules.length - !b.rules.length);
  const parts = [
    spokes.map((spoke, at) =>
      graphSpoke(spoke, narrowSpoke(left.includes(spoke) ? -1 : 1, (at + 1) * GRAPH.row)),
    ),
    graphNode(item, GRAPH.centre / 2, 0, GRAPH.centre, true),
  ];
  return { box: [0, -16, GRAPH.narrow, spokes.length * GRAPH.row + 32], parts };
}

function graphOf(item) {
  const rules = about(item).filter((suggestion) => suggestion.kind === "relation");
  const { left, right, omitted } = spokesAround(item, rules);
  if (!left.length && !right.length) return null;

  const isWide = byId("detail").clientWidth >= GRAPH.width * SMALLEST_SCALE;
  const { box, parts } = (isWide ? wideLayout : narrowLayout)(item, left, right);
  const arrow = {
    id: "arrow",
    viewBox: "0 0 8 8",
    refX: 8,
    refY: 4,
    markerWidth: 6,
    markerHeight: 6,
    orient: "auto",
  };
  return html(
    "figure",
    { class: "graph" },
    svg(
      "svg",
      { viewBox: box.join(" "), width: box[2], role: "group", "aria-label": `Around ${labelOf(item)}` },
      svg("marker", arrow, svg("path", { d: "M0,0 L8,4 L0,8 z" })),
      parts,
    ),
    html(
      "figcaption",
      {},
      rules.length > 0 && "An arrow is a suggested relation. ",
      neighborsOf(item).length > 0 &&
        "A dotted line leads to a neighbor, a term used with this one, and gives its closeness. ",
      "New terms are tinted.",
      omitted > 0 && ` ${omitted} weaker ones are not drawn.`,
    ),
  );
}
