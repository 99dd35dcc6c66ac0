// The corrections that a reader can make before accepting.

const PARENTS_SHOWN = 5;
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
    { onchange: () => edit(item, { [field]: menu.value === suggested ? undefined : menu.value }) },
    options.map(([value, text]) => html("option", { value }, text)),
  );
  menu.value = editOf(item)[field] ?? suggested;
  return html("label", { class: "field" }, title, menu);
}

function checkbox(checked, onchange, ...label) {
  const box = html("input", { type: "checkbox", checked, onchange: () => onchange(box.checked) });
  return html("label", { class: "choice" }, box, label);
}

function parentChoices(candidate) {
  const choices = candidate.parents.map(({ iri, confidence, reason }) =>
    checkbox(
      chosenParents(candidate).includes(iri),
      (checked) => {
        const others = chosenParents(candidate).filter((other) => other !== iri);
        edit(candidate, { parents: checked ? [...others, iri] : others, synonym_of: undefined });
        byId("detail").querySelector("select").value = "";
      },
      html("span", { class: "grow" }, labelOf(iri), reason && html("small", {}, reason)),
      meter(confidence),
    ),
  );
  const rest = choices.slice(PARENTS_SHOWN);
  const open = rest.some((choice) => choice.firstChild.checked);
  return html(
    "fieldset",
    { "aria-label": "Parents" },
    choices.slice(0, PARENTS_SHOWN),
    rest.length > 0 && html("details", { open }, html("summary", {}, `${rest.length} more`), rest),
  );
}

function candidateFields(candidate) {
  const similar = new Set([...candidate.nearest, ...candidate.parents].map((other) => other.iri));
  const meanings = [["", "No, it is new"], ...[...similar].map((iri) => [iri, `Yes, for ${labelOf(iri)}`])];
  return [
    textField(candidate, "Name", "label", candidate.label),
    similar.size > 0 && menuField(candidate, "Is it just another name for an existing concept?", "synonym_of", "", meanings),
    textField(candidate, "Definition", "definition", candidate.definition?.text ?? "", { tag: "textarea", optional: true }),
  ];
}

const FIELDS = {
  concept: candidateFields,
  synonym: (item) => [
    textField(item, "Name", "label", item.label),
    menuField(item, `Compared with ${labelOf(item.iri)}, it means`, "scope", item.scope, Object.entries(SCOPES)),
  ],
  relation: (item) => [
    textField(item, "Relation", "label", item.label),
    checkbox(editOf(item).reverse === true, (on) => edit(item, { reverse: on || undefined }), "It goes the other way"),
  ],
  definition: (item) => [textField(item, "Definition", "definition", item.definition.text, { tag: "textarea" })],
};

function corrections(item) {
  const fields = canDecide(item) && FIELDS[item.kind]?.(item);
  return section("Correct it", fields && html("div", { class: "fields" }, fields));
}
