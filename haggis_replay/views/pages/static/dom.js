// Builds elements. Strings only ever become text nodes, so users' text stays text.

/** An element. `on…` attributes are listeners, `style` is an object, and null or false is left out. */
export function h(tag, attributes = {}, ...children) {
  return withContent(document.createElement(tag), attributes, children);
}

/** As `h`, for SVG. */
export function svg(tag, attributes = {}, ...children) {
  return withContent(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces an element's children. If the focus was in it, the child with the same `data-focus` gets it. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.focus;
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  if (focused) element.querySelector(`[data-focus="${focused}"]`)?.focus({ preventScroll: true });
}

/** A paragraph for each text. */
export const paragraphs = (texts, className) => texts.map((text) => h("p", { class: className }, text));

const SAID_WHEN_FALSE = ["aria-pressed", "aria-expanded", "aria-selected", "aria-checked"];
const isPresent = (value) => value !== null && value !== undefined && value !== false;

function withContent(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (SAID_WHEN_FALSE.includes(name) && value === false) element.setAttribute(name, "false");
    else if (!isPresent(value)) continue;
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach(([property, to]) => element.style.setProperty(property, to));
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(isPresent));
  return element;
}
