// A field that finds any concept by name. Text that is left in it is an error until it is chosen or cleared.

const OPTIONS_SHOWN = 8;
let pickers = 0;

const fixedNames = remembering((concept) => [concept.label, ...concept.names].map(folded));
const termNames = derived((term) => [labelOf(term), term.label, ...term.variants].map(folded));
const namesOf = (concept) => (isTerm(concept) ? termNames : fixedNames)(concept);

/** Those with just this name first, then those whose name starts so, each shortest first. */
function conceptsMatching(text) {
  const typed = folded(text);
  const rank = (names) =>
    (names.includes(typed) ? 0 : names[0].startsWith(typed) ? 1e3 : 2e3) + names[0].length;
  return [...existing.values(), ...suggestions.filter(isTerm)]
    .filter((concept) => namesOf(concept).some((name) => name.includes(typed)))
    .map((concept) => [rank(namesOf(concept)), concept])
    .sort((a, b) => a[0] - b[0])
    .map(([, concept]) => concept);
}

function optionLabel(option) {
  if (typeof option === "string") return `Create the new concept “${option}”`;
  const above = subjectsOf(option).map(labelOf).join(", ");
  return [
    labelOf(option),
    " ",
    faint(present([isTerm(option) && "new", above && `under ${above}`]).join(", ")),
  ];
}

/** `onpick` gets a concept that `admits` allows or, if it `creates`, a name that nothing has yet. */
function picker({ title, admits, onpick, creates = false, likely = [] }) {
  const menu = html("div", { id: `options-${++pickers}`, class: "options", role: "listbox", hidden: true });
  let [options, active] = [[], 0];
  const typed = () => input.value.replace(/\s+/g, " ").trim();
  const called = (found) => found.filter((concept) => namesOf(concept).includes(folded(typed())));

  function draw(isShown) {
    menu.hidden = !isShown || !options.length;
    const drawn = options.map((option, at) => {
      const attributes = { id: `${menu.id}-${at}`, role: "option", "aria-selected": String(at === active) };
      return html("div", { ...attributes, onclick: () => pick(option) }, optionLabel(option));
    });
    replace(menu, drawn);
    input.setAttribute("aria-expanded", !menu.hidden);
    input.setAttribute("aria-activedescendant", (!menu.hidden && drawn[active]?.id) || "");
    const advice = options.length
      ? "Choose one from the list"
      : "Nothing of this name can go here. Change it";
    input.setCustomValidity(typed() && `${advice}, or clear the field.`);
  }

  function search() {
    const found = typed() ? conceptsMatching(typed()) : likely;
    options = [];
    for (const concept of found) if (options.length < OPTIONS_SHOWN && admits(concept)) options.push(concept);
    if (creates && typed() && !called(found).length) options.push(typed());
    active = typed() ? 0 : -1;
    draw(true);
  }

  function pick(option) {
    input.value = "";
    draw(false);
    onpick(option);
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Escape" && typed()) input.value = "";
    else if (event.key === "Enter" && !menu.hidden && active >= 0) pick(options[active]);
    else if (step) active = Math.min(Math.max(active + step, 0), options.length - 1);
    else return;
    draw(Boolean(step));
    event.preventDefault();
    event.stopPropagation();
  }

  function onblur() {
    const exact = typed() ? called(options.filter((option) => option.id)) : [];
    if (exact.length === 1 && document.hasFocus() && !input.closest("dialog")) pick(exact[0]);
    else draw(false);
  }

  const input = html("input", {
    role: "combobox",
    autocomplete: "off",
    placeholder: `${title}…`,
    "aria-label": title,
    "aria-controls": menu.id,
    "aria-expanded": "false",
    oninput: search,
    onfocus: search,
    onkeydown,
    onblur,
  });
  menu.addEventListener("mousedown", (event) => event.preventDefault()); // The input keeps the focus.
  return html("div", { class: "picker" }, input, menu);
}
