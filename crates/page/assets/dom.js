// Builds elements. Text only ever becomes a text node or an attribute, so no name can be markup.

/** @import {Text} from "./types.js" */

import { settings } from "./settings.js";

/**
 * @typedef {Node | Text | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[]} Child
 * @typedef {Record<string, Text | string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/** @type {WeakMap<Node, Text>} The text nodes and attributes that follow the language. */
const spoken = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * A function listens for the event `onNAME`; `false` and nothing remove an attribute.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
    } else if (value === false || value === null || value === undefined) {
      element.removeAttribute(name);
    } else if (typeof value === "object") {
      element.setAttributeNode(speak(document.createAttribute(name), value));
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const nodes = children.flat().flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    if (child instanceof Node) return [child];
    const node = document.createTextNode(typeof child === "object" ? "" : String(child));
    return [typeof child === "object" ? speak(node, child) : node];
  });
  element.replaceChildren(...nodes);
  return element;
}

/**
 * @template {Node} N
 * @param {N} node
 * @param {Text} words
 */
function speak(node, words) {
  spoken.set(node, words);
  node.nodeValue = words[settings.lang];
  return node;
}

/**
 * Puts all that is under `node` into the current language.
 * @param {Node} node
 */
export function translate(node) {
  const words = spoken.get(node);
  if (words && node.nodeValue !== words[settings.lang]) speak(node, words);
  if (node instanceof Element) Array.from(node.attributes).forEach(translate);
  node.childNodes.forEach(translate);
}

/** @param {Text} title */
export function setTitle(title) {
  document.querySelector("title")?.replaceWith(h("title", {}, title, " – Kansosen"));
}

/**
 * Scrolls a list, and never the page, so that one of its rows is in view.
 * @param {HTMLElement} list
 * @param {Element} row
 */
export function reveal(list, row) {
  const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
  const margin = Math.min(inner.height * 2, Math.max(0, (outer.height - inner.height) / 2));
  const below = Math.max(0, inner.bottom + margin - outer.bottom);
  list.scrollTop += Math.min(below, inner.top - margin - outer.top);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * On a small screen the panels scroll beside the board. This brings their top, where the verdict
 * is, back into view.
 * @param {Element} inside
 */
export const showVerdict = (inside) => inside.closest(".panels, .side")?.scrollTo(0, 0);

/**
 * Redraws part of `container`. If that removes the control with the focus, the focus goes to the new
 * one of the same name, or else to the element marked `data-focus`.
 * @type {(container: HTMLElement, redraw: () => unknown) => void}
 */
export function keepingFocus(container, redraw) {
  const before = document.activeElement;
  const wasInside = container.contains(before);
  redraw();
  if (!wasInside || container.contains(document.activeElement)) return;
  const buttons = [...container.querySelectorAll("button")].filter(({ disabled }) => !disabled);
  const same = buttons.find(({ textContent }) => textContent === before?.textContent);
  const heir = same ?? container.querySelector("[data-focus]");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
