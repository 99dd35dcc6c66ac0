// The filtered list. Only the rows in view are in the page, so its length costs nothing.

const ROW_HEIGHT = 56; // As in the style sheet.
const BRANCHES_OFFERED = 40;
const view = { tab: "", rows: [], selected: undefined };

const nameOf = (item) => (item.subject ?? item).label;
const collator = new Intl.Collator();
const ORDERS = {
  rank: () => 0,
  documents: (a, b) => (b.documents ?? 0) - (a.documents ?? 0),
  name: (a, b) => collator.compare(nameOf(a), nameOf(b)),
};

/** The items that pass the filters. Those whose names match the search come before those whose sentences do. */
function matching(listed) {
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean);
  const [status, least, root] = [
    byId("status").value,
    Number(byId("confidence").value),
    byId("branch").value,
  ];
  const passing = listed.filter(
    (item) =>
      (item.kind === "existing" || (item.confidence >= least && (!status || statusOf(item) === status))) &&
      (!root || branchesOf(item).some((above) => above.has(root))) &&
      words.every((word) => searchable(item).some((text) => text.includes(word))),
  );
  const named = (item) => words.every((word) => searchable(item)[0].includes(word));
  return [...passing.filter(named), ...passing.filter((item) => !named(item))];
}

function row(item, at) {
  const [name, said] = wording(item);
  const element = html(
    "div",
    {
      id: `row-${at}`,
      class: `row ${statusOf(item)}`,
      role: "option",
      "aria-selected": String(item === view.selected),
      "aria-posinset": at + 1,
      "aria-setsize": view.rows.length,
      onclick: () => select(item),
    },
    html(
      "div",
      { class: "grow" },
      html("strong", {}, name),
      html("small", {}, said || item.evidence[0]?.text),
    ),
    statusBadge(item) || (item.kind !== "existing" && meter(item.confidence)),
  );
  element.style.top = `${at * ROW_HEIGHT}px`;
  return element;
}

function drawRows() {
  const list = byId("list");
  byId("rows").style.height = `${view.rows.length * ROW_HEIGHT}px`;
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - 5);
  const stop = first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 10;
  replace(
    byId("rows"),
    view.rows.slice(first, stop).map((item, at) => row(item, first + at)),
  );
  const selected = list.querySelector("[aria-selected=true]");
  if (selected) list.setAttribute("aria-activedescendant", selected.id);
  else list.removeAttribute("aria-activedescendant");
}

function scrollToSelected() {
  const list = byId("list");
  const top = view.rows.indexOf(view.selected) * ROW_HEIGHT;
  byId("rows").style.height = `${view.rows.length * ROW_HEIGHT}px`;
  list.scrollTop = Math.min(Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight), top);
}

/** The branches that hold the most suggestions. */
function largestBranches() {
  const sizes = new Map();
  for (const suggestion of suggestions) {
    for (const iri of branchesOf(suggestion)[0] ?? []) sizes.set(iri, (sizes.get(iri) ?? 0) + 1);
  }
  return [...sizes.keys()]
    .sort((a, b) => sizes.get(b) - sizes.get(a))
    .slice(0, BRANCHES_OFFERED)
    .sort((a, b) => collator.compare(labelOf(a), labelOf(b)));
}

function offerBranch(iri) {
  const menu = byId("branch");
  if (![...menu.options].some((option) => option.value === iri))
    menu.append(html("option", { value: iri }, labelOf(iri)));
}
