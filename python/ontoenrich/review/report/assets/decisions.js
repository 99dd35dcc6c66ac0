// The reader's decisions and corrections. Each has its own entry in the browser's storage, so two
// windows on one report never overwrite each other.

const STORAGE_PREFIX = `ontoenrich:${run.key}:`;
const earlier = new Map(run.earlier.map((decision) => [decision.id, decision]));
const records = new Map();
const undoable = [];

function withStorage(action) {
  try {
    action(localStorage);
  } catch {
    byId("unsaved").hidden = false;
  }
}

function loadRecords() {
  withStorage((storage) => {
    const keys = Object.keys(storage).filter((key) => key.startsWith(STORAGE_PREFIX));
    records.clear();
    for (const key of keys) records.set(key.slice(STORAGE_PREFIX.length), JSON.parse(storage.getItem(key)));
  });
}

function remember(id, change) {
  records.set(id, { ...records.get(id), ...change });
  withStorage((storage) => storage.setItem(STORAGE_PREFIX + id, JSON.stringify(records.get(id))));
}

const decisionOn = (item) => records.get(item.id)?.decision;
const editOf = (item) => records.get(item.id)?.edit ?? {};
const canDecide = (item) =>
  Boolean(item) && item.kind !== "existing" && earlier.get(item.id)?.status !== "applied";

function statusOf(item) {
  const own = { accept: "accepted", reject: "rejected" }[decisionOn(item)];
  return own ?? earlier.get(item.id)?.status.replace("applied", "accepted") ?? "open";
}

/** Making the same decision again takes it back. */
function toggleDecision(item, decision) {
  undoable.push([item, decisionOn(item)]);
  remember(item.id, { decision: decisionOn(item) === decision ? undefined : decision });
}

function undoDecision() {
  const [item, decision] = undoable.pop();
  remember(item.id, { decision });
  return item;
}

/** A field that is set to undefined goes back to what was suggested. */
function correct(item, fields) {
  const edit = Object.entries({ ...editOf(item), ...fields }).filter(([, value]) => value !== undefined);
  remember(item.id, { edit: Object.fromEntries(edit) });
}

const chosenLabel = (item) => editOf(item).label ?? item.label;
const chosenParents = (item) => editOf(item).parents ?? item.parents.slice(0, 1).map((parent) => parent.iri);
const chosenEnds = (item) =>
  editOf(item).reverse ? [item.object, item.subject] : [item.subject, item.object];

function decisionsToSend() {
  return suggestions.filter(decisionOn).map((suggestion) => {
    const decision = decisionOn(suggestion);
    const { label, synonym_of } = editOf(suggestion);
    // A synonym has no parents or definition, though they are kept in case the reader changes their mind.
    const edit = synonym_of ? { label, synonym_of } : editOf(suggestion);
    return {
      id: suggestion.id,
      decision,
      ...(decision === "accept" && Object.keys(edit).length > 0 && { edit }),
    };
  });
}

function downloadDecisions() {
  const file = { format: 1, ...records.get("reader"), decisions: decisionsToSend() };
  const blob = new Blob([`${JSON.stringify(file, null, 1)}\n`], { type: "application/json" });
  html("a", { href: URL.createObjectURL(blob), download: "decisions.json" }).click();
}
