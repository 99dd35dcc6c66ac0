// The steps that a reader can take, and the file that tells the curator of them.

const ANSWERS = { accepted: "accept", applied: "accept", rejected: "reject", open: "open" };

/** What accepting these takes: first the open terms that they need. */
const withNeeds = (picks) => [...new Set(picks.flatMap((item) => [...needsOf(item), item]))];

/** The values are fixed as they are shown, so that no later step moves what is accepted. */
function accept(listed) {
  change(listed.map((item) => [item.id, { status: "accepted", edit: valuesOf(item) }]));
}

/** The accepted children of a rejected term are reopened. Its open ones move up by themselves. */
function reject(listed) {
  const children = listed
    .filter(isTerm)
    .flatMap(about)
    .filter((child) => isTerm(child) && statusOf(child) === "accepted");
  change([
    ...children.map((child) => [child.id, { status: "open" }]),
    ...listed.map((item) => [item.id, { status: "rejected" }]),
  ]);
}

function reopen(item) {
  change([[item.id, { status: "open" }]]);
}

function correct(item, edit, topic) {
  if (item.kind === "relation" && "label" in edit) {
    const isOffered = edit.label === item.values.label;
    edit.property = isOffered ? item.values.property : "";
  }
  change([[item.id, { edit }]], topic);
}

/** `parent` is a concept, or the name of one that does not exist yet. Returns the concept. */
function moveUnder(terms, parent) {
  const isTyped = typeof parent === "string";
  const key = isTyped ? `new:${plain(parent)}` : parent.id;
  const typed = { typed: parent, status: "open", edit: { label: parent, parents: [], synonym_of: "" } };
  change([
    ...(isTyped ? [[key, typed]] : []),
    ...terms.map((term) => [term.id, { edit: { parents: [key], synonym_of: "" } }]),
  ]);
  return items.get(key);
}

/** Only a row that the reader decided, or sent before, may overrule what the curator has decided since. */
function isTouched(item) {
  if (!canDecide(item)) return false;
  const { status, edit } = recordOf(item);
  const sent = records.get("sent")?.[item.id];
  return Boolean(status || (edit && statusOf(item) === "accepted") || (sent && sent.stamp === item.stamp));
}

function entryFor(item) {
  const edit = { ...valuesOf(item) };
  const touched = isTouched(item);
  // A property with a local IRI has only a stand-in here.
  if (edit.property && edit.property === item.values.property && !IRI.test(edit.property))
    delete edit.property;
  return {
    id: item.id,
    typed: item.typed,
    decision: item.existing ? "open" : ANSWERS[statusOf(item)],
    touched,
    shown: statementOf(item),
    edit,
    carried:
      (touched || statusOf(item) !== "open" || isTerm(item)) && item.carried ? item.carried : undefined,
  };
}

function downloadDecisions() {
  const sent = { ...records.get("sent") };
  const withdrawn = Object.entries(sent)
    .filter(([id, { typed }]) => typed && !items.has(id))
    .map(([id, { typed }]) => ({ id, typed, decision: "open" }));
  const file = {
    ...run.download,
    ...records.get("reader"),
    decisions: [...suggestions.map(entryFor), ...withdrawn],
  };
  const blob = new Blob([`${JSON.stringify(file, null, 1)}\n`], { type: "application/json" });
  html("a", { href: URL.createObjectURL(blob), download: "decisions.json" }).click();
  for (const { id, stamp, typed } of suggestions.filter(isTouched))
    sent[id] = { stamp, typed, record: JSON.stringify(records.get(id)) };
  store("sent", sent);
}
