// Small parts that several screens use.
import { h } from "/table/dom.js";

const TOAST_MS = 10_000;

export const count = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

/** An estimate of points, such as "≈0.84", or a dash where there is none. */
export const estimate = (points, digits = 2) => (points === null ? "–" : `≈${points.toFixed(digits)}`);

const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
export const day = (iso) => (iso ? dates.format(new Date(iso)) : "No date");

export const rulesName = (id) => (id === "bga" ? "Board Game Arena" : id[0].toUpperCase() + id.slice(1));

/** A game's rules and target, in words. */
export const terms = ({ rules, target }) => `${rulesName(rules)} rules${target ? `, to ${target}` : ""}`;

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

export const linkButton = (href, label, kind = "") => h("a", { class: `button ${kind}`, href }, label);

/** A link to one of the reports, which are whole pages. */
export const reportLink = (href, label, kind = "") => h("a", { class: kind, href, target: "_blank" }, label, " ↗");

export const waiting = (text) => h("p", { class: "waiting" }, text);

export const titleBar = (title, subtitle, ...actions) =>
  h("header", { class: "title-bar" },
    h("div", {}, h("h1", {}, title), subtitle && h("p", { class: "soft" }, subtitle)),
    h("div", { class: "buttons" }, actions));

export const emptyState = (title, text, ...actions) =>
  h("section", { class: "panel empty-state" }, h("h2", {}, title), h("p", { class: "soft" }, text), h("div", { class: "buttons" }, actions));

/** A labelled row of radio buttons. `options` are [value, label] pairs. */
export const radios = (legend, name, options, chosen) =>
  h("fieldset", { class: "radios" },
    h("legend", {}, legend),
    options.map(([value, label]) =>
      h("label", {}, h("input", { type: "radio", name, value, checked: String(value) === String(chosen) }), label)));

/** Sets an element's text only if it differs, so that a screen reader does not repeat it. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Shows a message for a while, in place of the last one. With `undo`, it stays longer. */
export function toast(message, { undo, error } = {}) {
  const close = () => element.remove();
  const element = h("div", { class: error ? "toast failure" : "toast" },
    h("span", {}, message),
    undo && button("Undo", () => (close(), undo())),
    button("✕", close, { "aria-label": "Close the message" }));
  document.getElementById("toasts").replaceChildren(element);
  setTimeout(close, undo ? 3 * TOAST_MS : TOAST_MS);
}

/** Asks in a dialog. Resolves to the form's data, or to null if the user cancels. */
export function ask(title, body, confirmation) {
  const form = h("form", { method: "dialog" },
    h("h2", {}, title),
    body,
    h("div", { class: "buttons" },
      button("Cancel", () => dialog.close()),
      h("button", { class: "primary", value: "yes" }, confirmation)));
  const dialog = h("dialog", { class: "question", "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue ? new FormData(form) : null);
    };
  });
}
