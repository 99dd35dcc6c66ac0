// The corrections that a reader can make before accepting.

const PARENTS_SHOWN = 4;
const PARENTS_FOUND = 20;
const SCOPES = {
  exact: "The same thing",
  narrow: "Something narrower",
  broad: "Something broader",
  related: "Something related",
};

function edit(item, fields) {
  correct(item, fields);
  refresh();
}

/** An emptied field goes back to the suggestion, unless it is `optional`. */
function textField(item, title, field, suggested, { tag = "input", optional = false } = {}) {
  const input = html(tag, {
    lang: item.language || run.language,
    placeholder: optional ? "None" : suggested,
    oninput() {
      const text = input.value.trim();
      edit(item, { [field]: text === suggested || (!text && !optional) ? undefined : text });
    },
  });
  input.value = editOf(item)[field] ?? suggested;
  return html("label", { class: "field" }, title, input);
}

function menuField(item, title, field, suggested, options) {
  const menu = html(
    "select",
    {
      name: field,
      onchange: () => edit(item, { [field]: menu.value === suggested ? undefined : menu.value }),
    },
    options.map(([value, text]) => html("option", { value }, text)),
  );
  menu.value = editOf(item)[field] ?? suggested;
  return html("label", { class: "field" }, title, menu);
}

function checkbox(checked, onchange, ...label) {
  const box = html("input", { type: "checkbox", checked, onchange: () => onchange(box.checked) });
  return html("label", { class: "choice" }, box, label);
}

function chooseParent(candidate, iri, chosen) {
  const others = chosenParents(candidate).filter((other) => other !== iri);
  const meaning = byId("detail").querySelector("[name=synonym_of]");
  if (meaning) meaning.value = "";
  edit(candidate, { parents: chosen ? [...others, iri] : others, synonym_of: undefined });
}

function parentChoice(candidate, { iri, confidence, reason }) {
  return checkbox(
    chosenParents(candidate).includes(iri),
    (checked) => chooseParent(candidate, iri, checked),
    html("span", { class: "grow", title: reason }, labelOf(iri), reason && html("small", {}, reason)),
    confidence != null && meter(confidence),
  );
}

/** A field that finds any concept of the page by name, and adds it to the parents. */
function otherParentField(candidate) {
  const found = html("datalist", { id: "found-parents" });
  const input = html("input", {
    list: found.id,
    placeholder: "Another parent…",
    "aria-label": "Another parent",
    oninput() {
      const typed = folded(input.value.trim());
      const matches = tabs.existing.filter((concept) => searchable(concept)[0].includes(typed));
      matches.sort((a, b) => a.label.length - b.label.length);
      replace(
        found,
        matches.slice(0, PARENTS_FOUND).map((concept) => html("option", { value: concept.label })),
      );
    },
    onchange() {
      const parent = tabs.existing.find((concept) => folded(concept.label) === folded(input.value.trim()));
      input.setCustomValidity(parent || !input.value ? "" : "Choose a concept from the list.");
      if (!input.reportValidity() || !parent) return;
      chooseParent(candidate, parent.iri, true);
      drawDetails(candidate);
      byId("list").focus();
    },
  });
  return [input, found];
}

function parentChoices(candidate) {
  const added = chosenParents(candidate).filter(
    (iri) => !candidate.parents.some((parent) => parent.iri === iri),
  );
  const choices = [...added.map((iri) => ({ iri })), ...candidate.parents].map((p) =>
    parentChoice(candidate, p),
  );
  const rest = choices.slice(PARENTS_SHOWN);
  const open = rest.some((choice) => choice.firstChild.checked);
  return html(
    "fieldset",
    { "aria-label": "Parents" },
    choices.slice(0, PARENTS_SHOWN),
    rest.length > 0 && html("details", { open }, html("summary", {}, `${rest.length} more`), rest),
    otherParentField(candidate),
  );
}

function candidateFields(candidate) {
  const named = new Set([...candidate.nearest, ...candidate.parents].map((other) => other.iri));
  const similar = [...named].filter((iri) => existing.has(iri));
  const meanings = [["", "No, it is new"], ...similar.map((iri) => [iri, `Yes, for ${labelOf(iri)}`])];
  return [
    textField(candidate, "Name", "label", candidate.label),
    similar.length > 0 &&
      menuField(candidate, "Is it just another name for an existing concept?", "synonym_of", "", meanings),
    textField(candidate, "Definition", "definition", candidate.definition?.text ?? "", {
      tag: "textarea",
      optional: true,
    }),
  ];
}

const FIELDS = {
  concept: candidateFields,
  synonym: (item) => [
    textField(item, "Name", "label", item.label),
    menuField(
      item,
      `Compared with ${labelOf(item.iri)}, it means`,
      "scope",
      item.scope,
      Object.entries(SCOPES),
    ),
  ],
  relation: (item) => [
    textField(item, "Relation", "label", item.label),
    checkbox(
      editOf(item).reverse === true,
      (on) => edit(item, { reverse: on || undefined }),
      "It goes the other way",
    ),
  ],
  definition: (item) => [
    textField(item, "Definition", "definition", item.definition.text, { tag: "textarea" }),
  ],
};

function corrections(item) {
  const fields = canDecide(item) && FIELDS[item.kind]?.(item);
  return section("Correct it", fields && html("div", { class: "fields" }, fields));
}
