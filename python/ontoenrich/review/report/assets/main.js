// What each click and key does.

let addressTimer;

function tally() {
  const count = (status) => suggestions.filter((item) => hasStatus(item, status)).length.toLocaleString("en");
  return `${count("accepted")} accepted · ${count("rejected")} rejected · ${count("open")} undecided`;
}

/** The suggestions that Accept and Reject act on. */
const targetsOf = (item) =>
  item?.kind === "group" ? matching(item.members).filter(isOpen) : [item].filter(canDecide);

function drawVerdict() {
  const item = view.selected;
  drawHeadline(item);
  for (const [id, status] of [
    ["accept", "accepted"],
    ["reject", "rejected"],
  ]) {
    byId(id).disabled = !targetsOf(item).length || (id === "accept" && isBlocked(item));
    byId(id).classList.toggle("taken", canDecide(item) && statusOf(item) === status);
  }
  byId("reopen").disabled = !canDecide(item) || isOpen(item);
  byId("undo").disabled = undoable.length === 0;
  byId("tally").textContent = tally();
}

/** Draw all that a correction can change. The selected item and its form stay. */
function refresh() {
  layOut(view.selected);
  if (view.tab === "tree" && view.at >= 0) scrollToSelected();
  drawRows();
  drawVerdict();
  for (const update of updates) update();
}

function selectRow(at) {
  view.at = Math.min(Math.max(at, 0), view.rows.length - 1);
  view.selected = view.rows[view.at]?.item;
  drawDetails(view.selected);
  scrollToSelected();
  drawRows();
  drawVerdict();
  // Browsers limit how often the address may change, and a key can be held down.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(updateAddress, 150);
}

function updateAddress() {
  clearTimeout(addressTimer);
  if (view.selected) history.replaceState(null, "", addressOf(view.selected));
}

/** List afresh, and select the first of `wanted` that is listed. */
function show(...wanted) {
  for (const item of marked) if (!items.has(item.id)) marked.delete(item);
  layOut();
  const at = present(wanted).find((item) => rowOf(item) >= 0);
  selectRow(at ? rowOf(at) : 0);
}

function showTab(tab) {
  view.tab = tab;
  marked.clear();
  show(tab === "tree" && view.selected);
}

function showItem(item) {
  if (item.kind === "group" || !matching([item]).length) clearFilters();
  reveal(item);
  layOut();
  if (rowOf(item) < 0) view.tab = item.tab;
  show(item);
}

function showBranch(concept) {
  clearFilters();
  offerBranch(concept);
  byId("branch").value = concept.id;
  if (view.tab === "tree") show(concept);
  else showTab([...tabButtons.keys()].find((tab) => matching(listedIn(tab)).length));
  byId("list").focus();
}

function followAddress() {
  const item = items.get(new URLSearchParams(location.hash.slice(1)).get("item"));
  if (item) showItem(item);
  else showTab([...tabButtons.keys()][0]);
  if (item && view.selected === item) clearTimeout(addressTimer); // The address is right already.
  byId("list").focus();
}

function announce(item) {
  byId("spoken").textContent = `${STATUS_WORDS[statusOf(item)] ?? "Undecided"}: ${statementOf(item)}`;
}

/** Go on to the next suggestion. A list that is filtered may have lost this one. */
function moveOn() {
  const item = view.selected;
  const following = view.rows.slice(view.at + 1).find((row) => row.item.kind !== "existing");
  if (isSuggestion(item)) announce(item);
  byId("list").focus();
  show(following?.item, item, view.rows[view.at - 1]?.item);
}

function stay() {
  marked.clear();
  byId("list").focus();
  show(view.selected, view.rows[view.at + 1]?.item, view.rows[view.at - 1]?.item);
}

function acceptSelected() {
  if (byId("accept").disabled || !formIsSettled()) return;
  const item = view.selected;
  if (item.kind === "group" || needsOf(item).length) return confirmAccepting(targetsOf(item), moveOn);
  accept([item]);
  moveOn();
}

function acceptSeveral(listed) {
  if (listed.length && formIsSettled()) confirmAccepting(listed, stay);
}

const acceptBranch = () => acceptSeveral(view.selected ? branchOf(view.selected) : []);

function rejectSelected() {
  if (byId("reject").disabled) return;
  reject(targetsOf(view.selected));
  moveOn();
}

function reopenSelected() {
  if (byId("reopen").disabled) return;
  reopen(view.selected);
  announce(view.selected);
  refresh();
  byId("list").focus();
}

function undo() {
  if (!undoable.length) return;
  const item = undoChange() ?? view.selected;
  announce(item);
  showItem(item);
}

function markSelected() {
  toggleMark(view.selected);
  selectRow(view.at + 1);
}

function foldSelected(isCollapsed) {
  if (view.rows[view.at]?.isParent) fold(view.selected, isCollapsed);
  drawRows();
}

const step = (rows) => () => selectRow(view.at + rows);
const LETTER_KEYS = {
  j: step(1),
  k: step(-1),
  a: acceptSelected,
  r: rejectSelected,
  o: reopenSelected,
  b: acceptBranch,
  x: markSelected,
  m: openMove,
  u: undo,
  "/": () => byId("search").select(),
  "?": () => byId("help").showModal(),
};
const LIST_KEYS = {
  ArrowDown: step(1),
  ArrowUp: step(-1),
  PageDown: step(10),
  PageUp: step(-10),
  End: step(Infinity),
  Home: step(-Infinity),
  ArrowLeft: () => foldSelected(true),
  ArrowRight: () => foldSelected(false),
};

function pressed(event) {
  const { key, target } = event;
  if (event.repeat && key === "Enter" && target.matches("button")) event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector("dialog[open]")) return;
  const typing = target.matches("input:not([type=checkbox]), textarea, select");
  const letter = !typing && byId("letters").checked && LETTER_KEYS[key.toLowerCase()];
  if (key === "Escape" || (target === byId("search") && ["Enter", "ArrowDown"].includes(key)))
    byId("list").focus();
  else if (key === " " && target === byId("list")) markSelected();
  else if (key in LIST_KEYS && !typing && !byId("detail").contains(target)) LIST_KEYS[key]();
  else if (!letter) return;
  else if (!event.repeat || "jk".includes(key)) letter();
  event.preventDefault();
}

function describeRun() {
  const source = run.documentsRead ? ` from ${counted(run.documentsRead, "document")}` : "";
  byId("summary").textContent =
    `${counted(suggestions.length, "suggestion")}${source}, by ontoenrich ${run.command}`;
  byId("accuracy").textContent = run.accuracy;
}

function listen() {
  const clicks = {
    accept: oncePerDoubleClick(acceptSelected),
    reject: oncePerDoubleClick(rejectSelected),
    reopen: reopenSelected,
    undo,
    "move-marked": openMove,
    "accept-marked": () => acceptSeveral([...marked]),
    "reject-marked"() {
      reject([...marked]);
      stay();
    },
    unmark: stay,
    "open-help": () => byId("help").showModal(),
    "open-finish": openFinish,
    clear() {
      clearFilters();
      show(view.selected);
      byId("list").focus();
    },
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  document.querySelector(".filters").addEventListener("input", () => show());
  byId("unlikely").addEventListener("input", () => show(view.selected));
  byId("finish-form").addEventListener("submit", finish);
  byId("list").addEventListener("scroll", drawRows);
  // Before a link is followed, so that Back returns to what was on show.
  addEventListener("click", updateAddress, true);
  addEventListener("resize", refresh);
  addEventListener("keydown", pressed);
  // An update that is still due would write over the address that Back has just brought.
  addEventListener("popstate", () => clearTimeout(addressTimer));
  addEventListener("hashchange", followAddress);
  addEventListener("storage", ({ key }) => {
    if (key && !key.startsWith(STORAGE_PREFIX)) return;
    byId("accepting").close(); // What it shows may no longer hold.
    loadRecords();
    if (items.has(view.selected?.id)) refresh();
    else show();
  });
  addEventListener("beforeunload", (event) => {
    if (!byId("unsaved").hidden && undoable.length) event.preventDefault();
  });
}

loadRecords();
for (const [tab, title] of Object.entries(TAB_TITLES).filter(([name]) => listedIn(name).length)) {
  const count = tab !== "tree" && html("span", { class: "count" });
  tabButtons.set(
    tab,
    button([title, " ", count], () => showTab(tab)),
  );
}
replace(byId("tabs"), [...tabButtons.values()]);
largestBranches().forEach(offerBranch);
describeRun();
listen();
followAddress();
