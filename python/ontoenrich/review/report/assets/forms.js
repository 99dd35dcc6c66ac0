// The corrections that a reader can make, drawn from the fields of review/fields.py.

const PARENTS_SHOWN = 4;
const IRI = /^[A-Za-z][\w+.-]*:[^\s<>"{}|\\^`]+$/;
const LANGUAGE_TAG = /^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*$/;

const joined = (parts) => parts.map((part) => part.replaceAll("|", "\\|")).join(" | ");
const split = (text) => present(text.split(/(?<!\\)\|/).map((part) => part.replaceAll("\\|", "|").trim()));

function readTranslations(text, item, field) {
  const translations = Object.fromEntries(Object.keys(item.values.translations).map((tag) => [tag, ""]));
  for (const part of split(text)) {
    const [, tag = "", label] = part.match(/^(.*?)\s*:\s*(.*)$/) ?? [];
    if (!LANGUAGE_TAG.test(tag)) throw new RangeError(`Write translations as “${field.hint}”.`);
    if (tag.toLowerCase().split("-")[0] === item.language)
      throw new RangeError(`The name is in ${tag} already.`);
    translations[tag] = label;
  }
  return translations;
}

/** For each kind of field that is typed: its value as text, and the way back. */
const SPELLINGS = {
  text: [String, (text, item, field) => text || item.values[field.name]],
  paragraph: [String, (text, item, field) => text || (isTerm(item) ? "" : item.values[field.name])],
  names: [joined, split],
  translations: [
    (value) => joined(Object.entries(value).flatMap(([tag, text]) => (text ? [`${tag}: ${text}`] : []))),
    readTranslations,
  ],
  iri: [
    String,
    (text) => {
      if (text && !IRI.test(text)) throw new RangeError("This is not an IRI.");
      return text;
    },
  ],
};

function edit(item, values, topic) {
  correct(item, values, topic);
  refresh();
}

function textControl(item, field) {
  const [write, read] = SPELLINGS[field.kind];
  const input = html(field.kind === "paragraph" ? "textarea" : "input", {
    lang: item.language || run.language,
    placeholder: field.hint || write(item.values[field.name]),
    oninput() {
      try {
        const value = read(input.value.replace(/\s+/g, " ").trim(), item, field);
        input.setCustomValidity("");
        edit(item, { [field.name]: value }, `${item.id} ${field.name}`);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        input.setCustomValidity(error.message);
      }
    },
  });
  keepCurrent(() => {
    if (input !== document.activeElement && input.validity.valid)
      input.value = write(valuesOf(item)[field.name]);
  });
  return html("label", { class: `field ${field.kind}` }, field.title, input);
}

function choiceControl(item, field) {
  const menu = html(
    "select",
    { onchange: () => edit(item, { [field.name]: menu.value }) },
    field.choices.map(({ value, label }) => html("option", { value }, label)),
  );
  keepCurrent(() => (menu.value = valuesOf(item)[field.name]));
  return html("label", { class: "field" }, field.title, menu);
}

function checkbox(onchange, ...label) {
  const box = html("input", { type: "checkbox", onchange: () => onchange(box.checked) });
  return html("label", { class: "choice" }, box, label);
}

function toggleControl(item, field) {
  const choice = checkbox((isOn) => edit(item, { [field.name]: isOn }), field.hint);
  keepCurrent(() => (choice.control.checked = valuesOf(item)[field.name]));
  return choice;
}

/** One concept of the ontology. For a new term it may be none. */
function conceptControl(item, field) {
  const choose = (key) => edit(item, { [field.name]: key });
  const current = live(() => {
    const concept = items.get(valuesOf(item)[field.name]);
    const clear = isTerm(item) && button("No, it is a new concept", () => choose(""));
    return (
      concept &&
      html(
        "p",
        { class: "chosen" },
        html("span", { class: "grow" }, `${field.title} `, linkTo(concept)),
        clear,
      )
    );
  });
  const finder = picker({
    title: isTerm(item) ? `Or a ${field.title.toLowerCase()}` : "Another concept",
    admits: (concept) =>
      canBeParent(concept, []) && !isTerm(concept) && (item.kind !== "is_a" || concept.id !== item.iri),
    onpick: (concept) => choose(concept.id),
    likely: present(item.nearest?.map((key) => items.get(key)) ?? []),
  });
  return html("div", {}, current, finder);
}

function parentChoice(item, { key, confidence, reason }) {
  const parent = items.get(key);
  const name = html("span");
  const tick = (isOn) => {
    const others = valuesOf(item).parents.filter((other) => other !== key);
    edit(item, { parents: isOn ? [...others, key] : others });
  };
  const choice = checkbox(
    tick,
    html("span", { class: "grow", title: reason }, name, reason && html("small", {}, reason)),
    confidence > 0 && meter(confidence),
  );
  keepCurrent(() => {
    choice.control.checked = valuesOf(item).parents.includes(key);
    choice.hidden = !choice.control.checked && !canBeParent(parent, [item]);
    replace(name, labelOf(parent), isTerm(parent) && faint(" new"));
  });
  return choice;
}

/** The run's candidates, and any other concept, new term or name, which takes the place of those ticked. */
function conceptsControl(item, field) {
  const ticked = valuesOf(item).parents;
  const isShown = ({ key }, at) => at < PARENTS_SHOWN || ticked.includes(key);
  const choices = (listed) => listed.map((candidate) => parentChoice(item, candidate));
  const first = html("div", {}, choices(item.candidates.filter(isShown)));
  const rest = choices(item.candidates.filter((candidate, at) => !isShown(candidate, at)));
  const listed = new Set(item.candidates.map(({ key }) => key));
  keepCurrent(() => {
    for (const key of valuesOf(item).parents.filter((one) => !listed.has(one))) {
      listed.add(key);
      first.prepend(parentChoice(item, { key }));
    }
  });
  const finder = picker({
    title: "Another parent",
    creates: true,
    admits: (concept) => canBeParent(concept, [item]),
    onpick(parent) {
      moveUnder([item], parent);
      refresh();
    },
  });
  const more = rest.length > 0 && html("details", {}, html("summary", {}, `${rest.length} more`), rest);
  return html("fieldset", { "aria-label": field.title, title: field.hint }, first, more, finder);
}

const CONTROLS = {
  choice: choiceControl,
  toggle: toggleControl,
  concept: conceptControl,
  concepts: conceptsControl,
};

function applies(field, item) {
  const values = valuesOf(item);
  if (field.name === "distinct" && !values.distinct && !namesakesOf(item).length) return false;
  return field.only !== (values.synonym_of ? "new" : "synonym");
}

/** The controls of the fields that name concepts, or of the others. */
function controls(item, areConcepts) {
  const fields = canDecide(item) ? run.fields[item.kind] : [];
  return fields
    .filter((field) => field.kind.startsWith("concept") === areConcepts)
    .map((field) => {
      const control = (CONTROLS[field.kind] ?? textControl)(item, field);
      keepCurrent(() => (control.hidden = !applies(field, item)));
      return control;
    });
}

/** False, pointing at the field, while something typed there is not part of what the page shows. */
function formIsSettled() {
  const invalid = [...byId("detail").querySelectorAll("input:invalid")].find((input) => input.offsetParent);
  return !invalid || invalid.reportValidity();
}
