// The list. Only the rows in view are in the page, so its length costs nothing.

const INDENT = { start: 32, step: 16, deepest: 10 };
const view = { tab: "", rows: [], at: -1, selected: undefined };
const marked = new Set();
const tabButtons = new Map();

const rowHeight = () => (view.tab === "tree" ? 32 : 56);
const rowOf = (item) => view.rows.findIndex((row) => row.item === item);

/** Apply the filters to every tab. `kept` stays listed, as an item does while it is being corrected. */
function layOut(kept) {
  for (const [tab, tabButton] of tabButtons) {
    const listed = matching(listedIn(tab), kept).filter((item) => tab !== "tree" || isInTree(item));
    tabButton.querySelector(".count")?.replaceChildren(listed.length.toLocaleString("en"));
    tabButton.setAttribute("aria-current", tab === view.tab);
    if (tab !== view.tab) continue;
    const [count, all] = [listed, listedIn(tab)].map(({ length }) => length.toLocaleString("en"));
    byId("shown").textContent = `Showing ${count} of ${all}`;
    view.rows = (tab === "tree" ? treeRows : listRows)(listed.sort(ORDERS[byId("order").value]));
  }
  byId("clear").hidden = !isFiltering();
  byId("unlikely").parentElement.hidden = view.tab !== "tree";
  if (view.rows[view.at]?.item !== view.selected) view.at = rowOf(view.selected);
}

function rowText(item) {
  if (view.tab === "tree") {
    const sign = isTerm(item) && !isNewConcept(item) && "= ";
    return html("strong", { class: isTerm(item) ? "ghost" : "known" }, sign, labelOf(item));
  }
  const [name, said] = wording(item);
  return [html("strong", {}, name), html("small", {}, said || item.evidence[0]?.text)];
}

function drawnRow({ item, depth, count, isParent }, at) {
  const isFoldable = isParent || view.tab === "tree";
  const element = html(
    "div",
    {
      id: `row-${at}`,
      class: `row ${statusOf(item)}`,
      role: view.tab === "tree" ? "treeitem" : "option",
      "aria-selected": String(at === view.at),
      "aria-checked": canDecide(item) && String(marked.has(item)),
      "aria-level": view.tab === "tree" && depth + 1,
      "aria-expanded": Boolean(isParent) && String(isExpanded(item)),
      "aria-posinset": view.tab !== "tree" && at + 1,
      "aria-setsize": view.tab !== "tree" && view.rows.length,
      onclick: (event) => clickedRow(event, at),
    },
    isFoldable && html("span", { class: "fold" }),
    canDecide(item) && html("span", { class: "mark", title: "Mark, to move or decide several at once" }),
    html("div", { class: "grow" }, rowText(item)),
    count > 0 && html("span", { class: "count", title: "Undecided below it" }, count.toLocaleString("en")),
    draftedBadge(item),
    droppedBadge(item),
    verdictOn(item),
  );
  element.style.top = `${at * rowHeight()}px`;
  element.style.height = `${rowHeight()}px`;
  element.style.paddingLeft = `${INDENT.start + Math.min(depth, INDENT.deepest) * INDENT.step}px`;
  return element;
}

function drawRows() {
  const list = byId("list");
  list.setAttribute("role", view.tab === "tree" ? "tree" : "listbox");
  byId("rows").style.height = `${view.rows.length * rowHeight()}px`;
  const first = Math.max(0, Math.floor(list.scrollTop / rowHeight()) - 5);
  const stop = first + Math.ceil(list.clientHeight / rowHeight()) + 10;
  replace(
    byId("rows"),
    view.rows.slice(first, stop).map((row, at) => drawnRow(row, first + at)),
  );
  if (byId(`row-${view.at}`)) list.setAttribute("aria-activedescendant", `row-${view.at}`);
  else list.removeAttribute("aria-activedescendant");
  byId("marked").hidden = !marked.size;
  byId("marked-count").textContent = `${marked.size.toLocaleString("en")} marked`;
  byId("move-marked").disabled = ![...marked].some(isTerm);
}

function scrollToSelected() {
  const list = byId("list");
  const top = view.at * rowHeight();
  byId("rows").style.height = `${view.rows.length * rowHeight()}px`;
  list.scrollTop = Math.min(Math.max(list.scrollTop, top + rowHeight() - list.clientHeight), top);
}

function toggleMark(item) {
  if (canDecide(item) && !marked.delete(item)) marked.add(item);
}

function fold(item, isCollapsed) {
  if (isCollapsed) collapsed.add(item);
  else collapsed.delete(item);
  layOut(view.selected);
}

function clickedRow(event, at) {
  const { item, isParent } = view.rows[at];
  if (event.shiftKey) {
    const span = view.rows.slice(Math.max(Math.min(at, view.at), 0), Math.max(at, view.at) + 1);
    for (const row of span) if (canDecide(row.item)) marked.add(row.item);
  } else if (event.ctrlKey || event.metaKey || event.target.matches(".mark")) toggleMark(item);
  else if (isParent && event.target.matches(".fold")) fold(item, !collapsed.has(item));
  selectRow(at);
}
