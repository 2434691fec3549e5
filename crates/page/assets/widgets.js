// The small controls that every view uses.

/** @import {Choice, Side, Text} from "./types.js" */
/** @import {Kind} from "./words.js" */
/** @import {Child} from "./dom.js" */
/** @import {Icon} from "./icons.js" */

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { kindName, say } from "./words.js";

const TOAST_MS = 8000;
/** The second tap of a double tap comes within this time, and must not dismiss what the first opened. */
const DOUBLE_TAP_MS = 500;
const toasts = h("div", { class: "toasts" });
let groups = 0;

/** @type {(label: Child, onclick: () => unknown, style?: string) => HTMLButtonElement} */
export const button = (label, onclick, style = "") =>
  h("button", { type: "button", class: `button ${style}`, onclick }, label);

/** @type {(name: Icon, label: Text, onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  h(
    "button",
    { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
    icon(name),
  );

/** @param {Kind} kind */
export const badge = (kind) => h("span", { class: `badge ${kind}` }, kindName(kind));

/** @param {Side} side */
export const sideMark = (side) => h("span", { class: `side-mark ${side}`, "aria-hidden": "true" });

/** @param {Text} label */
export const working = (label) => h("p", { class: "working" }, label);

/** @param {Text[]} sentences */
export const paragraphs = (sentences) => sentences.map((sentence) => h("p", {}, sentence));

/** @type {(title: Text, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  h("section", { class: "card" }, h("h2", {}, title), ...children);

/**
 * Radio buttons drawn as one strip.
 * @param {Text} legend
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {(id: any) => unknown} choose
 */
export function segmented(legend, choices, chosen, choose) {
  const name = `group-${++groups}`;
  const option = (/** @type {Choice} */ { id, name: label }) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, checked: id === chosen, onchange: () => choose(id) }),
      h("span", {}, label),
    );
  return h(
    "fieldset",
    { class: "segmented" },
    h("legend", {}, legend),
    // After a click, the arrow keys should step through the game and not through these.
    h("div", { onclick: (event) => event.detail && event.target.blur() }, choices.map(option)),
  );
}

/** @type {(...same: Parameters<typeof segmented>) => HTMLElement} */
export function dropdown(label, choices, chosen, choose) {
  const select = h(
    "select",
    { onchange: (event) => choose(event.target.value) },
    choices.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name)),
  );
  return h("label", { class: "field" }, h("span", {}, label), select);
}

/**
 * Shows a modal dialog, and gives the `value` of the button that closed it, or "".
 * @param {Text} title
 * @param {Child[]} content
 * @param {(dialog: HTMLDialogElement) => void} [arrange]
 * @returns {Promise<string>}
 */
export function dialog(title, content, arrange) {
  const form = h("form", { method: "dialog" }, h("h2", {}, title), ...content);
  const element = h("dialog", { "aria-label": title }, form);
  const opened = performance.now();
  element.addEventListener("pointerdown", ({ target }) => {
    if (target === element && performance.now() - opened > DOUBLE_TAP_MS) element.close();
  });
  document.body.append(element);
  arrange?.(element);
  element.showModal();
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    }),
  );
}

/** @type {(question: Text, action: Text) => Promise<boolean>} */
export async function confirmed(question, action) {
  const buttons = [
    h("button", { class: "button" }, say("page.cancel")),
    h("button", { class: "button primary", value: "yes" }, action),
  ];
  return (await dialog(question, [h("div", { class: "row end" }, buttons)])) === "yes";
}

/** Where notices float above the page. */
export const tray = () => (toasts.isConnected ? toasts : document.body.appendChild(toasts));

/** @param {Text[]} sentences */
export function toast(...sentences) {
  if (sentences.length === 0) return;
  const [element, key] = [h("div", { class: "toast", role: "alert" }), JSON.stringify(sentences)];
  element.dataset.key = key;
  for (const other of toasts.querySelectorAll("div")) if (other.dataset.key === key) other.remove();
  tray().append(element);
  const close = iconButton("close", say("page.close"), () => element.remove());
  fill(element, h("div", {}, paragraphs(sentences)), close);
  setTimeout(() => element.remove(), TOAST_MS * sentences.length);
}

/**
 * Keys that work anywhere in a view, except where the reader is typing or choosing.
 * @param {Record<string, () => unknown>} actions
 * @param {AbortSignal} signal
 */
export function shortcuts(actions, signal) {
  const listen = (/** @type {KeyboardEvent} */ event) => {
    const action = actions[event.key];
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    const typing = /** @type {Element} */ (event.target).closest("input, textarea, select");
    if (!action || taken || typing || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listen, { signal });
}
