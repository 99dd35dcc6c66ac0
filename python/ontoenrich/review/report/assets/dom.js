// Building elements. Text only ever enters the page as a text node or an attribute's value.

const byId = (id) => document.getElementById(id);
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return replace(element, children);
}

function replace(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const faint = (...children) => html("span", { class: "faint" }, children);
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const commaSeparated = (parts) => parts.map((part, at) => [at > 0 && ", ", part]);

/** A titled part of the details, or nothing if it has no content. */
function section(title, ...children) {
  return present(children).length > 0 && html("section", {}, html("h3", {}, title), children);
}

function meter(share) {
  const bar = html("span");
  bar.style.width = `${Math.min(share, 1) * 100}%`;
  return html("span", { class: "meter" }, html("span", { class: "track" }, bar), percent(share));
}

/** The name of an item, which leads to it if the page has it. */
function linkTo(item, text = labelOf(item)) {
  return item.id ? html("a", { href: addressOf(item) }, text) : text;
}

function button(text, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, text);
}

/** The second click of a double click would land on whatever the first one brought up. */
const oncePerDoubleClick = (action) => (event) => event.detail > 1 || action();
