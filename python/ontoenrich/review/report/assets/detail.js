// The details of the selected item.

const RELATED_SHOWN = 30;
const STATUS_WORDS = { accepted: "Accepted", rejected: "Rejected" };
let liveParts = [];

/** A part that is drawn again after each correction. The fields are not, so they keep the focus. */
function live(draw) {
  const holder = html("div", {}, draw());
  liveParts.push(() => replace(holder, draw()));
  return holder;
}

/** An item in two parts: its name, and what is said of it. `name` draws an existing concept or a term. */
function wording(item, name = (term) => term.label) {
  const concept = (iri) => name({ iri, label: labelOf(iri) });
  const label = chosenLabel(item);
  const meant = item.kind === "synonym" ? item.iri : editOf(item).synonym_of;
  if (meant) return [label, [item.abbreviation ? "is short for " : "is another name for ", concept(meant)]];
  switch (item.kind) {
    case "concept": {
      const parents = commaSeparated(chosenParents(item).map(concept));
      const verb = item.individual ? "is an instance of " : "is a kind of ";
      return [label, parents.length ? [verb, parents] : "is a new term"];
    }
    case "relation": {
      const [subject, object] = chosenEnds(item);
      return [[name(subject), " ", html("em", {}, label), " ", name(object)], ""];
    }
    case "is_a":
      return [concept(item.iri), ["is a kind of ", name(item.parent)]];
    case "definition":
      return [concept(item.iri), editOf(item).definition ?? item.definition.text];
    default:
      return [
        label,
        `${counted(item.about.length, "suggestion")}, ${counted(item.neighbors.length, "neighbor")}`,
      ];
  }
}

function statementOf(item) {
  const [name, said] = wording(item);
  return html("p", {}, name, said && (item.kind === "definition" ? ": " : " "), said).textContent;
}

function statusBadge(item) {
  const status = statusOf(item);
  return status !== "open" && html("span", { class: `badge ${status}` }, STATUS_WORDS[status]);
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
  const names = [...(item.synonyms ?? []), ...(item.abbreviations ?? [])];
  const measures = Object.entries(item.measures).map(
    ([name, value]) => `${name.replaceAll("_", " ")} ${Number(value.toFixed(3))}`,
  );
  const rows = [
    [
      "Confidence",
      [
        meter(item.confidence),
        item.documents > 0 && faint(`found in ${counted(item.documents, "document")}`),
      ],
    ],
    ["Why", item.reason],
    ["Definition", item.kind === "concept" && (editOf(item).definition ?? item.definition?.text)],
    ["Other names", names.join(", ")],
    ["Also written", item.variants?.join(", ")],
    ["Similar concepts", commaSeparated((item.nearest ?? []).map((other) => conceptLink(other.iri)))],
    ["Known elsewhere as", item.reuse],
    ["Measures", measures.length > 0 && faint(measures.join(" · "))],
  ].filter(([, value]) => present([value]).length);
  return html(
    "dl",
    { class: "facts" },
    rows.map(([title, value]) => [html("dt", {}, title), html("dd", {}, value)]),
  );
}

function notices(item) {
  const before = earlier.get(item.id);
  const done = {
    accepted: "accepted this",
    rejected: "rejected this",
    applied: "added this to the ontology",
  };
  const texts = [before && `The curator has already ${done[before.status]}: ${before.statement}`, item.flags];
  return present(texts).map((text) => html("p", { class: "notice" }, text));
}

function placeOf(item) {
  switch (item.kind) {
    case "concept": {
      const choices = existing.size > 0 && canDecide(item) && parentChoices(item);
      return html(
        "div",
        { class: "place" },
        choices,
        live(() => treesOfCandidate(item)),
      );
    }
    case "synonym":
      return live(() => treeWithName(item.iri, chosenLabel(item)));
    case "is_a":
      return html(
        "div",
        { class: "place" },
        html("div", {}, html("h4", {}, "Today"), treeAround(item.iri)),
        html(
          "div",
          {},
          html("h4", {}, "Also, if accepted"),
          treeAround(item.parent.iri, [proposed(item.label)]),
        ),
      );
    case "definition":
      return treeAround(item.iri);
  }
}

function groupsOf(rule) {
  return run.groups
    .filter((group) => group.rules.includes(rule.id))
    .map(({ anchor, label, role, members, reading }) => {
      const ends = [termLink(anchor), commaSeparated(members.map(termLink))];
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

function suggestionDetails(item) {
  const centre = item.kind === "relation" ? subjectsOf(item)[0] : item;
  return [
    notices(item),
    live(() => facts(item)),
    item.kind === "concept" && section("Where it goes", placeOf(item)),
    evidenceOf(item),
    item.kind !== "concept" && section("In the hierarchy", placeOf(item)),
    corrections(item),
    section("Relations like it", groupsOf(item)),
    centre?.about.length > 0 &&
      section(
        `Around ${centre.label}`,
        live(() => graphOf(centre)),
      ),
  ];
}

function conceptDetails(concept) {
  const candidates = concept.about.filter((s) => s.kind === "concept" && statusOf(s) !== "rejected");
  const shared = run.homographs.filter((word) => word.concepts.some((term) => term.iri === concept.iri));
  const related = [...concept.about].sort((a, b) => b.confidence - a.confidence).slice(0, RELATED_SHOWN);
  return [
    shared.map(({ label, concepts }) =>
      html(
        "p",
        { class: "notice" },
        `“${label}” is used with several concepts: `,
        commaSeparated(concepts.map(termLink)),
      ),
    ),
    section("Neighbors and relations", graphOf(concept)),
    html(
      "div",
      { class: "place" },
      section(
        "In the hierarchy",
        treeAround(
          concept.iri,
          candidates.slice(0, CHILDREN_SHOWN).map((s) => proposed(linkTo(s, chosenLabel(s)))),
        ),
        html("button", { onclick: () => showBranch(concept) }, "Show this branch only"),
      ),
      section(
        "Suggestions about it",
        related.map((s) =>
          html("p", { class: "related" }, linkTo(s, statementOf(s)), statusBadge(s) || meter(s.confidence)),
        ),
        concept.about.length > related.length && faint(`and ${concept.about.length - related.length} more`),
      ),
    ),
    section(
      "Its neighbors in the documents",
      concept.neighbors
        .slice(0, RELATED_SHOWN)
        .map((neighbor) => [
          html("h4", {}, termLink(neighbor), faint(` closeness ${neighbor.closeness.toFixed(2)}`)),
          neighbor.evidence.slice(0, 1).map(quotation),
        ]),
    ),
  ];
}

function drawHeadline(item) {
  const [name, said] = item ? wording(item, termLink) : ["Nothing to show", ""];
  replace(
    byId("headline"),
    html("h2", {}, name, " ", item && statusBadge(item)),
    said && html("p", {}, said),
  );
}

function drawDetails(item) {
  liveParts = [];
  replace(
    byId("detail"),
    item && (item.kind === "existing" ? conceptDetails(item) : suggestionDetails(item)),
  );
  byId("detail").scrollTop = 0;
}
