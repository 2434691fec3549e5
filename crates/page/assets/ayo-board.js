// An Ayo board: two rows of six pits, and a store for each player. It shows seeds being sown.

/** @import {AyoFrame, Text} from "./types.js" */

import { fill, h, prefersStillness, set, svg } from "./dom.js";
import { chips } from "./move-list.js";
import { shortcuts, toast } from "./widgets.js";
import { say } from "./words.js";

export const LETTERS = "ABCDEFabcdef";
const [WIDTH, HEIGHT] = [660, 440];
const [PIT_RADIUS, PIT_SPACING] = [44, 100];
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** A long sowing goes faster, so that none takes much over a second. */
const [SEED_MS, SOWING_MS, CAPTURE_MS] = [170, 1300, 380];

const SIDES = [say("ayo.south"), say("ayo.north")];
/** A longer name is cut, to fit beside its store. */
const NAME_LETTERS = 11;

/** @type {(frame: AyoFrame) => Text} The side to move. */
export const sideOf = ({ turn }) => SIDES[turn === "south" ? 0 : 1];

/** @type {(frame: AyoFrame | undefined) => string} The letter of the move that led to a frame. */
export const sowing = (frame) => (frame?.move ? LETTERS[frame.move.pit] : "");

/**
 * A line's moves as buttons. A capture is marked with a cross.
 * @type {(frames: AyoFrame[], current: number, seek: (index: number) => unknown) => HTMLElement}
 */
export function lineChips(frames, current, seek) {
  const moves = frames.map((frame) => ({
    text: sowing(frame) + (frame.move?.captured.length ? "×" : ""),
  }));
  return chips(moves, current, seek);
}

export class AyoBoard {
  /** @type {AyoFrame | undefined} What is on show, or on its way. */
  frame;
  /** Whether North's row is the near one. */
  flipped = false;
  /** The seeds in pits 0 to 11, and then in South's and North's stores. */
  #seeds = Array(14).fill(0);
  /** @type {(Text | string | null)[]} */
  #names = [];
  #shown = 0;
  #picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" });
  #buttons;

  /**
   * @param {(letter: string) => unknown} press
   * @param {AbortSignal} view While it lasts, the keys 1 to 6 press the mover's pits.
   */
  constructor(press, view) {
    const own = (/** @type {number} */ place) =>
      LETTERS[place + (this.frame?.turn === "north" ? 6 : 0)];
    shortcuts(
      Object.fromEntries([0, 1, 2, 3, 4, 5].map((n) => [n + 1, () => press(own(n))])),
      view,
    );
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

  flip() {
    this.seat(!this.flipped, this.#names);
  }

  /**
   * Whether a pit can be sown. If not, the reader is told the rule.
   * @param {string} pit
   */
  allows(pit) {
    const { frame } = this;
    if (!frame || frame.legal.includes(pit)) return Boolean(frame);
    const isOwn = LETTERS.indexOf(pit) < 6 === (frame.turn === "south");
    if (frame.legal.length === 0) toast(say("page_ayo.over"));
    else if (!isOwn) toast(say("page_ayo.wrong_row", { side: sideOf(frame), pit }));
    else toast(frame.barred[pit] ?? say("page_ayo.empty_pit", { pit }));
    return false;
  }

  /** @type {(flipped: boolean, names: (Text | string | null)[]) => void} */
  seat(flipped, names) {
    [this.flipped, this.#names] = [flipped, names];
    if (this.frame) this.show(this.frame, false);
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
      button.tabIndex = legal.includes(LETTERS[pit]) || pit >= 6 === this.flipped ? 0 : -1;
      button.classList.toggle("advised", LETTERS[pit] === advised);
    });
  }

  /**
   * Ends when the frame is on show, or another has taken its place.
   * @type {(frame: AyoFrame, animate: boolean) => Promise<void>}
   */
  async show(frame, animate) {
    const [turn, last] = [++this.#shown, this.frame];
    this.frame = frame;
    // A sowing that was cut short has left its seeds half way.
    if (last) this.#seeds = [...last.pits, ...last.stores];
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
    const isNear = (place < 12 ? place >= 6 : place === 13) === this.flipped;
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
    const stores = SIDES.map((seat, side) => {
      const name = shortened(this.#names[side]);
      const [{ x, y }, count] = [this.#centre(12 + side), this.#seeds[12 + side]];
      return svg(
        "g",
        { transform: `translate(${x} ${y})` },
        svg("rect", { class: "pit", x: -150, y: -30, width: 300, height: 60, rx: 30 }),
        heap(count, side, 3.4, 0.55),
        name && svg("text", { class: "owner", x: -168, y: -5 }, name),
        svg("text", { class: "owner", x: -168, y: name ? 20 : 7 }, seat),
        svg("text", { class: "score", x: 168, y: 11 }, count),
      );
    });
    const wood = svg("rect", { class: "wood", width: WIDTH, height: HEIGHT, rx: 56 });
    const hinge = svg("path", { class: "hinge", d: `M24 ${HEIGHT / 2}H${WIDTH - 24}` });
    fill(this.#picture, wood, hinge, pits, stores);
  }
}

/** @param {Text | string | null | undefined} name */
function shortened(name) {
  if (typeof name !== "string" || [...name].length <= NAME_LETTERS) return name;
  return `${[...name].slice(0, NAME_LETTERS - 1).join("")}…`;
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
