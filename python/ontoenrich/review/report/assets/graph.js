// A term's rules and neighbors as a graph. What acts on it is on the left, and what it acts on is on the right.

const GRAPH = { width: 880, row: 40, node: 190, centre: 180, letters: 26, rulesASide: 8, rows: 12 };

const shortened = (text, length) =>
  [...text].length > length ? `${[...text].slice(0, length - 1).join("")}…` : text;
const linked = (item, ...children) => svg(item ? "a" : "g", { href: item && addressOf(item) }, children);

function graphNode(term, x, y, width, style) {
  const box = svg("rect", { x: x - width / 2, y: y - 14, width, height: 28, rx: 14 });
  const name = svg("text", { x, y }, shortened(term.label, GRAPH.letters - (style ? 3 : 0)));
  const node = svg(
    "g",
    { class: `node ${style ?? (term.iri ? "" : "new")}` },
    svg("title", {}, term.label),
    box,
    name,
  );
  return style ? node : linked(itemOfTerm(term), node);
}

/** `side` is -1 for the left and 1 for the right. */
function graphSpoke({ term, rules, closeness }, side, y) {
  const [rule] = rules;
  const inner = (side * GRAPH.centre) / 2;
  const outer = side * (GRAPH.width / 2 - GRAPH.node - 2);
  const bend = inner + side * 45;
  const level = inner + side * 70;
  const curve =
    side > 0
      ? `M${inner},0 C${bend},0 ${inner + 20},${y} ${level},${y} H${outer}`
      : `M${outer},${y} H${level} C${inner - 20},${y} ${bend},0 ${inner - 8},0 h8`;
  const caption = rule ? rules.map(chosenLabel).join(", ") : closeness.toFixed(2);
  const text = svg("text", { x: (level + outer) / 2 - side * 8, y: y - 9 }, shortened(caption, 16));
  return svg(
    "g",
    { class: rule ? `rule ${statusOf(rule)}` : "neighbor" },
    svg("path", { d: curve, "marker-end": rule && "url(#arrow)" }),
    linked(rule, svg("title", {}, rule ? rules.map(statementOf).join("\n") : `Closeness ${caption}`), text),
    graphNode(term, outer + (side * GRAPH.node) / 2, y, GRAPH.node),
  );
}

/** One spoke for each term and direction. A neighbor that a rule leads to needs no second one. */
function spokesAround(item, rules) {
  const [left, right] = [[], []];
  const spokeTo = (term, side) => side.find((spoke) => spoke.term.label === term.label);
  let omitted = 0;
  for (const rule of rules) {
    const [subject, object] = chosenEnds(rule);
    const [term, side] = itemOfTerm(subject) === item ? [object, right] : [subject, left];
    if (spokeTo(term, side)) spokeTo(term, side).rules.push(rule);
    else if (side.length < GRAPH.rulesASide) side.push({ term, rules: [rule] });
    else omitted += 1;
  }
  for (const neighbor of item.neighbors.filter((term) => !spokeTo(term, [...left, ...right]))) {
    const side = left.length < right.length ? left : right;
    if (side.length < GRAPH.rows) side.push({ term: neighbor, rules: [], closeness: neighbor.closeness });
    else omitted += 1;
  }
  return { left, right, omitted };
}

function graphOf(item) {
  const rules = item.about.filter((suggestion) => suggestion.kind === "relation");
  const { left, right, omitted } = spokesAround(item, rules);
  if (!left.length && !right.length) return null;

  const height = Math.max(left.length, right.length) * GRAPH.row + 8;
  const column = (spokes, side) =>
    spokes.map((spoke, at) => graphSpoke(spoke, side, (at - (spokes.length - 1) / 2) * GRAPH.row));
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
      {
        viewBox: `${-GRAPH.width / 2} ${-height / 2} ${GRAPH.width} ${height}`,
        role: "group",
        "aria-label": `Around ${item.label}`,
      },
      svg("marker", arrow, svg("path", { d: "M0,0 L8,4 L0,8 z" })),
      column(left, -1),
      column(right, 1),
      graphNode(item, 0, 0, GRAPH.centre, "centre"),
    ),
    html(
      "figcaption",
      {},
      rules.length > 0 && "An arrow is a suggested relation. ",
      item.neighbors.length > 0 &&
        "A dotted line leads to a neighbor, a term used with this one, and gives its closeness. ",
      "New terms are tinted.",
      omitted > 0 && ` ${omitted} weaker ones are not drawn.`,
    ),
  );
}
