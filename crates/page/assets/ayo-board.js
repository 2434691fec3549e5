// An Ayo board: two rows of six pits, and a store for each player. It shows seeds being sown.

/** @import {AyoFrame, Text} from "./types.js" */

import { fill, h, prefersStillness, set, svg } from "./dom.js";
import { say } from "./words.js";

export const LETTERS = "ABCDEFabcdef";
const [WIDTH, HEIGHT] = [660, 440];
const [PIT_RADIUS, PIT_SPACING] = [44, 100];
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** A long sowing goes faster, so that none takes much over a second. */
const [SEED_MS, SOWING_MS, CAPTURE_MS] = [170, 1300, 380];

export class AyoBoard {
  /** The seeds in pits 0 to 11, and then in South's and North's stores. */
  #seeds = Array(14).fill(0);
  #northNear = false;
  /** @type {Text[]} */
  #names = [say("ayo.south"), say("ayo.north")];
  #shown = 0;
  #picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" });
  #buttons;

  /** @param {(letter: string) => unknown} press */
  constructor(press) {
    this.#buttons = [...LETTERS].map((letter) =>
      h("button", { type: "button", "data-pit": letter, onclick: () => press(letter) }),
    );
    const label = say("page_ayo.board");
    this.element = h(
      "div",
      { class: "ayo", role: "group", "aria-label": label },
      this.#picture,
      this.#buttons,
    );
    this.seat(false, this.#names);
    this.offer([]);
  }

  /** @type {(northNear: boolean, names: Text[]) => void} */
  seat(northNear, names) {
    [this.#northNear, this.#names] = [northNear, names];
    this.#buttons.forEach(({ style }, pit) => {
      const { x, y } = this.#centre(pit);
      [style.left, style.top] = [`${(x / WIDTH) * 100}%`, `${(y / HEIGHT) * 100}%`];
    });
  }

  /** @type {(legal: string[], advised?: string) => void} */
  offer(legal, advised) {
    this.#buttons.forEach((button, pit) => {
      // A disabled button would drop the keyboard's focus at every move.
      set(button, { "aria-disabled": String(!legal.includes(LETTERS[pit])) });
      button.tabIndex = pit >= 6 === this.#northNear ? 0 : -1;
      button.classList.toggle("advised", LETTERS[pit] === advised);
    });
  }

  /**
   * Ends when the frame is on show, or another has taken its place.
   * @type {(frame: AyoFrame, animate: boolean) => Promise<void>}
   */
  async show(frame, animate) {
    const turn = ++this.#shown;
    if (animate && frame.move && !prefersStillness()) {
      for (const pause of this.#sow(frame.move)) {
        await new Promise((resolve) => setTimeout(resolve, pause));
        if (turn !== this.#shown) return;
      }
    }
    this.#seeds = [...frame.pits, ...frame.stores];
    this.#draw({ from: frame.move?.pit, taken: frame.move?.captured });
  }

  /**
   * Draws each step of a move, and yields how long it should stay.
   * @param {NonNullable<AyoFrame["move"]>} move
   */
  *#sow({ pit: from, sown, captured }) {
    const beat = Math.min(SEED_MS, SOWING_MS / sown.length);
    this.#seeds[from] = 0;
    for (const pit of sown) {
      this.#seeds[pit] += 1;
      this.#draw({ from, falling: pit });
      yield beat;
    }
    for (const [index, pit] of captured.entries()) {
      this.#draw({ from, taken: captured.slice(0, index + 1) });
      yield CAPTURE_MS;
      this.#seeds[from < 6 ? 12 : 13] += this.#seeds[pit];
      this.#seeds[pit] = 0;
    }
  }

  /** @param {number} place */
  #centre(place) {
    const isNear = (place < 12 ? place >= 6 : place === 13) === this.#northNear;
    const [across, down] = place < 12 ? [((place % 6) - 2.5) * PIT_SPACING, 52] : [0, 174];
    const sign = isNear ? 1 : -1;
    return { x: WIDTH / 2 + sign * across, y: HEIGHT / 2 + sign * down, sign };
  }

  /** @param {{from?: number, falling?: number, taken?: number[]}} marks */
  #draw({ from, falling, taken = [] }) {
    const pits = [...LETTERS].map((letter, pit) => {
      const [{ x, y, sign }, count] = [this.#centre(pit), this.#seeds[pit]];
      const mark = taken.includes(pit)
        ? "taken"
        : pit === falling
          ? "falling"
          : pit === from && "from";
      set(this.#buttons[pit], { "aria-label": say("page_ayo.pit", { letter, count }) });
      return svg(
        "g",
        { class: mark, transform: `translate(${x} ${y})` },
        svg("circle", { class: "pit", r: PIT_RADIUS }),
        heap(count, pit, 1, 1),
        svg("text", { y: sign * 64 + 7 }, svg("tspan", { class: "letter" }, `${letter} `), count),
      );
    });
    const stores = this.#names.map((name, side) => {
      const [{ x, y }, count] = [this.#centre(12 + side), this.#seeds[12 + side]];
      return svg(
        "g",
        { transform: `translate(${x} ${y})` },
        svg("rect", { class: "pit", x: -150, y: -30, width: 300, height: 60, rx: 30 }),
        heap(count, side, 3.4, 0.55),
        svg("text", { class: "owner", x: -168, y: 7 }, name),
        svg("text", { class: "score", x: 168, y: 11 }, count),
      );
    });
    const wood = svg("rect", { class: "wood", width: WIDTH, height: HEIGHT, rx: 56 });
    const hinge = svg("path", { class: "hinge", d: `M24 ${HEIGHT / 2}H${WIDTH - 24}` });
    fill(this.#picture, wood, hinge, pits, stores);
  }
}

/**
 * Seeds on a sunflower's spiral, so that adding one seldom moves the rest.
 * @type {(count: number, twist: number, wide: number, tall: number) => SVGElement[]}
 */
function heap(count, twist, wide, tall) {
  const spread = Math.min(10.5, 33 / Math.sqrt(count));
  return Array.from({ length: count }, (_, index) => {
    const [angle, radius] = [index * GOLDEN_ANGLE + twist, spread * Math.sqrt(index + 0.35)];
    const [x, y] = [Math.cos(angle) * radius * wide, Math.sin(angle) * radius * tall];
    const transform = `translate(${x} ${y}) rotate(${angle * 90})`;
    return svg("ellipse", { class: `seed tone-${index % 3}`, rx: 9.5, ry: 8, transform });
  });
}
