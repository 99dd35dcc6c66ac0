// The details of the selected item.

const RELATED_SHOWN = 30;
const EARLIER = {
  accepted: "The curator has already accepted this.",
  rejected: "The curator has already rejected this.",
};
let updates = [];

/** Run now, and after each change. The form's controls stay in the page, so they keep the focus. */
function keepCurrent(update) {
  updates.push(update);
  update();
}

/** A part that is drawn again after each change. */
function live(draw) {
  const holder = html("div");
  keepCurrent(() => replace(holder, draw()));
  return holder;
}

/** Marks count code points, and may overlap. */
function highlighted({ text, marks }) {
  const letters = [...text];
  const parts = [];
  let done = 0;
  for (const [start, end] of [...marks].sort((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    parts.push(letters.slice(done, from).join(""), html("mark", {}, letters.slice(from, end).join("")));
    done = end;
  }
  return [parts, letters.slice(done).join("")];
}

function quotation(passage) {
  const { name, address } = run.documents[passage.document];
  const source = address ? html("a", { href: address, target: "_blank", rel: "noreferrer" }, name) : name;
  return html(
    "blockquote",
    {},
    html("p", { dir: "auto", lang: run.language }, highlighted(passage)),
    html("footer", {}, source, passage.page != null && `, page ${passage.page}`),
  );
}

function evidenceOf(item) {
  const source = item.definition?.source;
  const others = item.evidence.filter((passage) => passage.text !== source?.text);
  return section("In the documents", present([source, others]).map(quotation));
}

function facts(item) {
  const measures = Object.entries(item.measures).map(
    ([name, value]) => `${name.replaceAll("_", " ")} ${Number(value.toFixed(3))}`,
  );
  const found = item.documents > 0 && faint(`found in ${counted(item.documents, "document")}`);
  const rows = [
    ["Confidence", item.confidence > 0 && [meter(item.confidence), found]],
    ["Why", item.reason],
    ["Also written", item.variants?.join(", ")],
    ["Similar concepts", commaSeparated((item.nearest ?? []).map((key) => linkTo(items.get(key))))],
    ["Measures", measures.length > 0 && faint(measures.join(" · "))],
  ].filter(([, value]) => present([value]).length);
  return html(
    "dl",
    { class: "facts" },
    rows.map(([title, value]) => [html("dt", {}, title), html("dd", {}, value)]),
  );
}

function notices(item) {
  const hasMoved =
    isOpen(item) && isTerm(item) && ownValues(item).parents.some((key) => isRejected(items.get(key)));
  const texts = [
    EARLIER[item.status],
    !records.has(item.id) && item.notes,
    hasMoved && "Moved up, as its new parent was rejected.",
    item.flags,
  ];
  return present(texts).map(notice);
}

function classesOf(rule) {
  const link = (term) => linkTo(conceptNamed(term));
  return run.classes
    .filter((group) => group.rules.includes(rule.id))
    .map(({ anchor, label, role, members, reading }) => {
      const ends = [link(anchor), commaSeparated(members.map(link))];
      const [subject, object] = role === "acting" ? ends : ends.reverse();
      return html(
        "p",
        {},
        subject,
        " ",
        html("em", {}, label),
        " ",
        object,
        faint(` · these may be ${reading}`),
      );
    });
}

function branchButton(root) {
  const count = branchOf(root).filter((term) => term !== root).length;
  const text = `Accept this branch, with ${counted(count, "new term")} below it…`;
  return count > 0 && html("p", { class: "offer" }, button(text, acceptBranch, { "aria-keyshortcuts": "b" }));
}

function suggestionDetails(item) {
  const choices = controls(item, true);
  const fields = controls(item, false);
  const place =
    item.kind !== "relation" &&
    html(
      "div",
      { class: "place" },
      choices.length > 0 && html("div", {}, choices),
      live(() => treesOf(item)),
    );
  const around = () => {
    const centre = item.kind === "relation" ? endsOf(item)[0] : item;
    return section(`Around ${labelOf(centre)}`, graphOf(centre));
  };
  return [
    live(() => notices(item)),
    facts(item),
    isTerm(item) &&
      section(
        "Where it goes",
        place,
        live(() => branchButton(item)),
      ),
    evidenceOf(item),
    !isTerm(item) && section("In the hierarchy", place),
    section("Correct it", fields.length > 0 && html("div", { class: "fields" }, fields)),
    section("Relations like it", classesOf(item)),
    live(around),
  ];
}

const summaries = (listed) =>
  listed.map((item) => html("p", { class: "related" }, linkTo(item, statementOf(item)), verdictOn(item)));

function conceptDetails(concept) {
  const shared = run.homographs.filter((word) => word.concepts.some((term) => term.key === concept.id));
  const related = [...about(concept)].sort((a, b) => b.confidence - a.confidence);
  return [
    branchButton(concept),
    shared.map(({ label, concepts }) =>
      notice([
        `“${label}” is used with several concepts: `,
        commaSeparated(concepts.map((term) => linkTo(conceptNamed(term)))),
      ]),
    ),
    section("Neighbors and relations", graphOf(concept)),
    html(
      "div",
      { class: "place" },
      section(
        "In the hierarchy",
        treeAround(concept, leaves(newChildrenOf(concept))),
        button("Show this branch only", () => showBranch(concept)),
      ),
      section(
        "Suggestions about it",
        summaries(related.slice(0, RELATED_SHOWN)),
        related.length > RELATED_SHOWN && faint(`and ${related.length - RELATED_SHOWN} more`),
      ),
    ),
    section(
      "Its neighbors in the documents",
      neighborsOf(concept)
        .slice(0, RELATED_SHOWN)
        .map((neighbor) => [
          html(
            "h4",
            {},
            linkTo(conceptNamed(neighbor)),
            faint(` closeness ${neighbor.closeness.toFixed(2)}`),
          ),
          neighbor.evidence.map(quotation),
        ]),
    ),
  ];
}

/** All that Accept would write. It stays in view beside the button. */
function drawHeadline(item) {
  const [name, said] = item ? wording(item, linkTo) : ["Nothing to show", ""];
  replace(
    byId("headline"),
    html("h2", {}, name, " ", item && statusBadge(item)),
    said && html("p", {}, said),
  );
  replace(byId("written"), item && [particulars(item), warningsOf(item).map(notice)]);
}

function drawDetails(item) {
  updates = [];
  const draw = () => (item.kind === "group" ? summaries(item.members) : conceptDetails(item));
  replace(byId("detail"), item && (isSuggestion(item) ? suggestionDetails(item) : live(draw)));
  byId("detail").scrollTop = 0;
}
