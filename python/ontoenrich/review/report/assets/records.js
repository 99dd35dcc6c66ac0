// The reader's decisions and corrections. Each row has its own entry in the browser's storage, so two
// windows on one report never overwrite each other. A record is { status, edit, typed }.

const STORAGE_PREFIX = `ontoenrich:${run.key}:`;
const records = new Map();
const undoable = [];
let suggestions = run.rows;
let revision = 0;

/** A function of the decisions, computed once for each argument until they change. */
const derived = (compute) => remembering(compute, () => revision);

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
  catchUp();
  recordsChanged();
}

/** In a later report of the same run, what was sent gives way to what the curator has made of it. */
function catchUp() {
  for (const [id, sent] of Object.entries(records.get("sent") ?? {})) {
    const heir = sent.typed && conceptCalled(records.get(id)?.edit.label ?? sent.typed);
    if (heir) items.set(id, heir);
    const isSuperseded = !sent.typed && sent.stamp !== items.get(id)?.stamp;
    if (heir || (isSuperseded && sent.record === JSON.stringify(records.get(id)))) records.delete(id);
  }
}

const conceptCalled = (name) =>
  [...run.rows.filter((row) => isTerm(row) && row.status !== "applied"), ...existing.values()].find(
    (concept) => plain(concept.values?.label ?? concept.label) === plain(name),
  );

function store(id, record) {
  const key = STORAGE_PREFIX + id;
  if (record) records.set(id, record);
  else records.delete(id);
  withStorage((storage) => (record ? storage.setItem(key, JSON.stringify(record)) : storage.removeItem(key)));
}

/** Terms that the reader typed are items for as long as they have a record. */
function recordsChanged() {
  const known = new Map(suggestions.filter((item) => item.typed).map((item) => [item.id, item]));
  for (const id of known.keys()) items.delete(id);
  const typed = [...records]
    .filter(([, record]) => record.typed)
    .map(([id, record]) => known.get(id) ?? typedTerm(id, record.typed))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  for (const term of typed) items.set(term.id, term);
  suggestions = [...typed, ...run.rows];
  revision += 1;
}

function typedTerm(id, label) {
  const values = { ...run.blankTerm.values, label };
  return { ...run.blankTerm, id, label, values, typed: label, reason: "You typed it." };
}

/**
 * One step that Undo takes back. `changes` are [id, part of a record] pairs. Steps that follow each other
 * with the same `topic`, such as the letters of one name, are one.
 */
function change(changes, topic) {
  if (!topic || undoable.at(-1)?.topic !== topic) undoable.push({ topic, before: new Map() });
  const { before } = undoable.at(-1);
  for (const [id, part] of changes) {
    const record = records.get(id);
    if (!before.has(id)) before.set(id, record);
    store(id, { ...record, ...part, edit: { ...record?.edit, ...part.edit } });
  }
  recordsChanged();
}

/** Returns the item that the step was about, which is the last that it changed. */
function undoChange() {
  const { before } = undoable.pop();
  for (const [id, record] of before) store(id, record);
  recordsChanged();
  return items.get([...before.keys()].at(-1));
}
