// The buttons and keys that step through a game.

/** @import {Child} from "./dom.js" */

import { h } from "./dom.js";
import { iconButton, shortcuts } from "./widgets.js";
import { say } from "./words.js";

/**
 * @param {(moves: number) => unknown} step Hears ±1, or ±Infinity for an end.
 * @param {AbortSignal} signal
 * @param {Child} [left]
 * @param {Child} [right]
 */
export function stepper(step, signal, left, right) {
  const [first, back, next, last] = [-Infinity, -1, 1, Infinity].map((by) => () => step(by));
  shortcuts({ Home: first, ArrowLeft: back, ArrowRight: next, End: last }, signal);
  const steps = [
    iconButton("first", say("page_board.first"), first),
    iconButton("back", say("page_board.back"), back),
    iconButton("next", say("page_board.next"), next),
    iconButton("last", say("page_board.last"), last),
  ];
  return h(
    "div",
    { class: "stepper" },
    h("div", {}, left),
    h("div", { class: "steps" }, steps),
    h("div", {}, right),
  );
}

/** @type {(board: {flip: () => void}, signal: AbortSignal) => HTMLElement} */
export function flipButton(board, signal) {
  shortcuts({ f: () => board.flip() }, signal);
  return iconButton("flip", say("page_board.flip"), () => board.flip());
}

/**
 * To the key moment before, and to the one after.
 * @param {(way: number) => unknown} go
 */
export const momentButtons = (go) => [
  iconButton("earlier", say("page_study.earlier"), () => go(-1)),
  iconButton("later", say("page_study.later"), () => go(1)),
];

/** @type {(value: number, most: number) => number} */
export const clamp = (value, most) => Math.max(0, Math.min(most, value));
