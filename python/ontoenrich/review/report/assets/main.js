// What each click and key does.

const NO_FILTERS = { search: "", status: "", confidence: "0", branch: "" };
const tabButtons = new Map();
let addressTimer;

function tally() {
  const accepted = suggestions.filter((item) => statusOf(item) === "accepted").length;
  const rejected = suggestions.filter((item) => statusOf(item) === "rejected").length;
  const counts = { accepted, rejected, undecided: suggestions.length - accepted - rejected };
  return Object.entries(counts)
    .map(([word, count]) => `${count.toLocaleString("en")} ${word}`)
    .join(" · ");
}

/** Draw all that a decision or a correction can change. */
function refresh() {
  const item = view.selected;
  drawHeadline(item);
  drawRows();
  for (const draw of liveParts) draw();
  for (const decision of ["accept", "reject"]) {
    byId(decision).hidden = !canDecide(item);
    byId(decision).setAttribute("aria-pressed", Boolean(item) && decisionOn(item) === decision);
  }
  byId("undo").disabled = undoable.length === 0;
  byId("tally").textContent = tally();
}

function select(item) {
  view.selected = item;
  drawDetails(item);
  scrollToSelected();
  refresh();
  // Browsers limit how often the address may change, and a key can be held down.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(updateAddress, 150);
}

function updateAddress() {
  clearTimeout(addressTimer);
  if (view.selected) history.replaceState(null, "", addressOf(view.selected));
}

/** Apply the filters to every tab, and keep `wanted` selected if it passes them. */
function filter(wanted) {
  for (const [tab, button] of tabButtons) {
    const rows = matching(tabs[tab]);
    button.lastChild.textContent = rows.length.toLocaleString("en");
    button.setAttribute("aria-current", tab === view.tab);
    if (tab === view.tab) view.rows = rows.sort(ORDERS[byId("order").value]);
  }
  const all = tabs[view.tab]?.length ?? 0;
  byId("shown").textContent =
    `Showing ${view.rows.length.toLocaleString("en")} of ${all.toLocaleString("en")}`;
  byId("clear").hidden = Object.entries(NO_FILTERS).every(([id, value]) => byId(id).value === value);
  select(view.rows.includes(wanted) ? wanted : view.rows[0]);
}

function clearFilters() {
  for (const [id, value] of Object.entries(NO_FILTERS)) byId(id).value = value;
}

function showTab(tab) {
  view.tab = tab;
  filter();
}

function showItem(item) {
  if (!matching([item]).length) clearFilters();
  view.tab = item.tab;
  filter(item);
}

function showBranch(concept) {
  clearFilters();
  offerBranch(concept.iri);
  byId("branch").value = concept.iri;
  showTab([...tabButtons.keys()].find((tab) => matching(tabs[tab]).length));
  byId("list").focus();
}

function followAddress() {
  const item = items.get(new URLSearchParams(location.hash.slice(1)).get("item"));
  if (item) showItem(item);
  else showTab([...tabButtons.keys()][0]);
  byId("list").focus();
}

function move(rows) {
  const at = view.rows.indexOf(view.selected) + rows;
  select(view.rows[Math.min(Math.max(at, 0), view.rows.length - 1)]);
}

function announce(item) {
  byId("spoken").textContent = `${STATUS_WORDS[statusOf(item)] ?? "Undecided"}: ${statementOf(item)}`;
}

function decide(decision) {
  const item = view.selected;
  if (!canDecide(item)) return;
  toggleDecision(item, decision);
  announce(item);
  const at = view.rows.indexOf(item);
  const choices = [decisionOn(item) ? view.rows[at + 1] : item, item, view.rows[at + 1], view.rows[at - 1]];
  const next = choices.find((other) => other && matching([other]).length);
  if (byId("detail").contains(document.activeElement)) byId("list").focus();
  if (byId("status").value) filter(next);
  else select(next);
}

function undo() {
  if (!undoable.length) return;
  const item = undoDecision();
  announce(item);
  showItem(item);
}

function openFinish() {
  const count = decisionsToSend().length;
  byId("finish-tally").textContent = `You have made ${counted(count, "decision")}.`;
  byId("download").disabled = count === 0;
  for (const id of ["curator", "orcid"]) byId(id).value = records.get("reader")?.[id] ?? "";
  byId("finish").showModal();
}

function finish(event) {
  if (event.submitter !== byId("download")) return;
  remember("reader", { curator: byId("curator").value.trim(), orcid: byId("orcid").value.trim() });
  downloadDecisions();
}

const LETTER_KEYS = {
  j: () => move(1),
  k: () => move(-1),
  a: () => decide("accept"),
  r: () => decide("reject"),
  u: undo,
  "/": () => byId("search").select(),
  "?": () => byId("help").showModal(),
};
const LIST_KEYS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };

function pressed(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector("dialog[open]")) return;
  const typing = target.matches("input:not([type=checkbox]), textarea, select");
  const letter = !typing && byId("letters").checked && LETTER_KEYS[key.toLowerCase()];
  if (key === "Escape" || (target === byId("search") && ["Enter", "ArrowDown"].includes(key)))
    byId("list").focus();
  else if (key in LIST_KEYS && !typing && !byId("detail").contains(target)) move(LIST_KEYS[key]);
  else if (!letter) return;
  else if (!event.repeat || "jk".includes(key)) letter();
  event.preventDefault();
}

function describeRun() {
  const source = run.documentsRead ? ` from ${counted(run.documentsRead, "document")}` : "";
  byId("summary").textContent =
    `${counted(suggestions.length, "suggestion")}${source}, by ontoenrich ${run.command}`;
  if (run.heldOut) {
    byId("accuracy").textContent =
      `Tried on ${counted(run.heldOut.concepts, "concept")} that the ontology already has, the first parent was ` +
      `right ${percent(run.heldOut.first)} of the time, and one of the first five ${percent(run.heldOut.top_five)}.`;
  }
}

function listen() {
  const clicks = {
    accept: () => decide("accept"),
    reject: () => decide("reject"),
    undo,
    "open-help": () => byId("help").showModal(),
    "open-finish": openFinish,
    clear() {
      clearFilters();
      filter(view.selected);
      byId("list").focus();
    },
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  document.querySelector(".filters").addEventListener("input", () => filter());
  byId("finish-form").addEventListener("submit", finish);
  byId("list").addEventListener("scroll", drawRows);
  // Before a link is followed, so that Back returns to what was on show.
  addEventListener("click", updateAddress, true);
  addEventListener("resize", drawRows);
  addEventListener("keydown", pressed);
  addEventListener("hashchange", followAddress);
  addEventListener("storage", () => {
    loadRecords();
    filter(view.selected);
  });
  addEventListener("beforeunload", (event) => {
    if (!byId("unsaved").hidden && undoable.length) event.preventDefault();
  });
}

for (const [tab, title] of Object.entries(TAB_TITLES).filter(([name]) => tabs[name].length)) {
  tabButtons.set(
    tab,
    html("button", { onclick: () => showTab(tab) }, title, " ", html("span", { class: "count" })),
  );
}
replace(byId("tabs"), [...tabButtons.values()]);
largestBranches().forEach(offerBranch);
describeRun();
loadRecords();
listen();
followAddress();
