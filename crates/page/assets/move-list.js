// A game's moves, one to a row.

/** @import {Frame, Text} from "./types.js" */
/** @import {Child} from "./dom.js" */

import { fill, h, reveal, set } from "./dom.js";
import { say } from "./words.js";

export class MoveList {
  /** @type {HTMLButtonElement[]} */
  #rows = [];
  #list = h("ol", { class: "scroll" });
  #seek;
  element = h("section", { class: "card moves" }, h("h2", {}, say("page.moves")), this.#list);

  /** @param {(index: number) => void} seek */
  constructor(seek) {
    this.#seek = seek;
  }

  /** @param {{text?: Text | string}[]} frames The start, and then each move. */
  list(frames) {
    this.#rows = frames.map(({ text }, index) =>
      h(
        "button",
        { type: "button", tabindex: -1, onclick: () => this.#seek(index) },
        h("span", { class: "number" }, index || ""),
        h("span", { class: "move" }, index ? text : say("page.start")),
        h("span", { class: "remark" }),
      ),
    );
    fill(
      this.#list,
      this.#rows.map((row) => h("li", {}, row)),
    );
  }

  /** @type {(index: number, ...remark: Child[]) => void} */
  remark(index, ...remark) {
    const cell = this.#rows[index]?.lastElementChild;
    if (cell) fill(cell, ...remark);
  }

  /** @param {number} index */
  mark(index) {
    const [old, row] = [this.#list.querySelector("[aria-current]"), this.#rows[index]];
    if (old) set(old, { "aria-current": false, tabindex: -1 });
    set(row, { "aria-current": "step", tabindex: 0 });
    if (old === document.activeElement) row.focus({ preventScroll: true });
    reveal(this.#list, row);
  }
}

/** @typedef {Pick<Frame, "comments" | "branches"> & {text?: Text | string}} Listed */

/** @type {(frame: Listed) => boolean} Whether the record has a comment or a branch there. */
export const hasMore = ({ comments, branches }) => Boolean(comments ?? branches);

/**
 * Moves in a row, each a button.
 * @type {(frames: Listed[], current: number, seek: (index: number) => unknown) => HTMLElement}
 */
export const chips = (frames, current, seek) =>
  h(
    "div",
    { class: "chips" },
    frames.map((frame, index) =>
      h(
        "button",
        {
          type: "button",
          class: hasMore(frame) && "more",
          "aria-current": index === current && "step",
          onclick: () => seek(index),
        },
        frame.text,
      ),
    ),
  );
