// One chart of the engine's win rate, the practical win rate and the risk. Its legend gives their
// values at the position shown.

/** @import {EntryView, MomentView, Side, Text} from "./types.js" */

import { fill, h, set, svg } from "./dom.js";
import { clamp } from "./stepper.js";
import { chance, percent, say, sideName } from "./words.js";

const MARGIN = { left: 40, right: 36, top: 12, bottom: 22 };
/** Risks are mostly small, so they have a scale of their own, which ends here. */
const TOP_RISK = 0.4;
const GLYPHS = {
  avoidable_mistake: "?",
  hard_mistake: "?!",
  good_move: "!",
  found_mate: "#",
  missed_mate: "#?",
  early_resignation: "×",
};

/** @type {(entry: EntryView, rate: number) => number} */
export const forBlack = (entry, rate) => (entry.mover === "black" ? rate : 1 - rate);

export class Chart {
  /** @type {(EntryView | undefined)[]} */
  #entries = [];
  /** @type {MomentView[]} */
  #moments = [];
  #moves = 0;
  #index = 0;
  /** @type {{black?: number} | undefined} */
  #elsewhere;
  /** @type {{handicap?: unknown}} */
  game = {};
  #size = { width: 0, height: 0 };
  #picture = svg("svg", { "aria-hidden": "true" });
  #cursor = svg("g", { class: "cursor" });
  #legend = h("dl", { class: "figures" });
  #plot = h(
    "div",
    { class: "plot", role: "slider", tabindex: 0, "aria-label": say("page_chart.label") },
    this.#picture,
  );
  element = h("section", { class: "card chart" }, this.#legend, this.#plot);

  /** @param {(index: number) => void} seek */
  constructor(seek) {
    const follow = (/** @type {PointerEvent} */ event) => {
      const across = event.clientX - this.#plot.getBoundingClientRect().left - MARGIN.left;
      const share = across / (this.#size.width - MARGIN.left - MARGIN.right);
      seek(clamp(Math.round(share * this.#moves), this.#moves));
    };
    this.#plot.addEventListener("pointerup", follow);
    this.#plot.addEventListener("pointermove", (event) => event.buttons === 1 && follow(event));
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#draw();
    }).observe(this.#plot);
  }

  /** @type {(moves: number, entries: (EntryView | undefined)[], moments: MomentView[]) => void} */
  plot(moves, entries, moments) {
    [this.#moves, this.#entries, this.#moments] = [moves, entries, moments];
    this.#draw();
  }

  /**
   * @param {number} index
   * @param {{black?: number}} [elsewhere] For a board that has left the game: Black's win rate, if known.
   */
  mark(index, elsewhere) {
    [this.#index, this.#elsewhere] = [index, elsewhere];
    const [entry, x] = [this.#entries[index], this.#x(index)];
    set(this.#plot, { "aria-valuemax": this.#moves, "aria-valuenow": index });
    fill(
      this.#cursor,
      svg("path", { d: `M${x} ${this.#y(1)}V${this.#y(0)}` }),
      entry && svg("circle", { cx: x, cy: this.#y(forBlack(entry, entry.win_rate)), r: 4 }),
    );
    const shown = elsewhere ? undefined : entry;
    const engine = shown ? forBlack(shown, shown.win_rate) : elsewhere?.black;
    const practical = shown && percent(forBlack(shown, shown.practical_win_rate));
    const black = sideName("black", this.game);
    fill(
      this.#legend,
      figure(
        "engine",
        say("page_chart.engine", { black }),
        say("page_chart.engine_help", { black }),
        engine === undefined ? undefined : percent(engine),
      ),
      figure(
        "practical",
        say("page_chart.practical", { black }),
        say("page_chart.practical_help", { black }),
        practical,
      ),
      figure(
        "risk",
        say("page_chart.risk"),
        say("page_chart.risk_help"),
        shown && chance(shown.risk),
      ),
    );
  }

  /** @param {number} index */
  #x(index) {
    const width = this.#size.width - MARGIN.left - MARGIN.right;
    return MARGIN.left + (index / Math.max(1, this.#moves)) * width;
  }

  /** @param {number} rate */
  #y(rate) {
    return MARGIN.top + (1 - rate) * (this.#size.height - MARGIN.top - MARGIN.bottom);
  }

  #draw() {
    if (this.#size.width > 0) {
      fill(this.#picture, this.#axes(), this.#series(), this.#cursor, this.#markers());
    }
    this.mark(this.#index, this.#elsewhere);
  }

  #axes() {
    const [left, right] = [MARGIN.left, this.#size.width - MARGIN.right];
    const levels = [1, 0.5, 0].flatMap((rate) => [
      svg("path", { class: "rule", d: `M${left} ${this.#y(rate)}H${right}` }),
      svg("text", { class: "level", x: left - 7, y: this.#y(rate) + 4 }, percent(rate)),
      svg("text", { class: "risk", x: right + 8, y: this.#y(rate) + 4 }, percent(rate * TOP_RISK)),
    ]);
    const every = [5, 10, 20, 50, 100].find((n) => this.#x(n) - left > 44) ?? 200;
    const ticks = Array.from({ length: Math.floor(this.#moves / every) + 1 }, (_, n) =>
      svg("text", { x: this.#x(n * every), y: this.#size.height - 5 }, n * every),
    );
    const leads = (/** @type {Side} */ side) =>
      say("page_chart.ahead", { side: sideName(side, this.game) });
    const ahead = [
      svg("text", { class: "ahead", x: left + 4, y: this.#y(1) + 14 }, leads("black")),
      svg("text", { class: "ahead", x: left + 4, y: this.#y(0) - 7 }, leads("white")),
    ];
    return [...levels, ...ticks, ...ahead];
  }

  #series() {
    const known = this.#entries.filter((entry) => entry !== undefined);
    if (known.length === 0) return [];
    const path = (/** @type {(entry: EntryView) => number} */ rate) =>
      known.map((entry) => `${this.#x(entry.ply - 1)} ${this.#y(forBlack(entry, rate(entry)))}`);
    const engine = path((entry) => entry.win_rate).join("L");
    const practical = path((entry) => entry.practical_win_rate).join("L");
    const [first, last] = [known[0], known[known.length - 1]].map(({ ply }) => this.#x(ply - 1));
    const bars = known.map(
      ({ ply, risk }) =>
        `M${this.#x(ply - 1)} ${this.#y(0)}V${this.#y(Math.min(1, risk / TOP_RISK))}`,
    );
    const barWidth = Math.min(10, Math.max(1, (this.#x(1) - this.#x(0)) * 0.7));
    return [
      svg("path", {
        class: "area",
        d: `M${first} ${this.#y(0.5)}L${engine}L${last} ${this.#y(0.5)}Z`,
      }),
      svg("path", { class: "risk", d: bars.join(""), "stroke-width": barWidth }),
      svg("path", { class: "practical", d: `M${practical}` }),
      svg("path", { class: "engine", d: `M${engine}` }),
    ];
  }

  #markers() {
    return this.#moments.flatMap(({ ply, kind }) => {
      const entry = this.#entries[ply - 1];
      if (!entry) return [];
      const [x, y] = [this.#x(ply - 1), this.#y(forBlack(entry, entry.win_rate))];
      const attributes = { class: `marker ${kind}`, transform: `translate(${x} ${y})` };
      return svg("g", attributes, svg("circle", { r: 8.5 }), svg("text", { y: 3.5 }, GLYPHS[kind]));
    });
  }
}

/** @type {(series: string, name: Text, help: Text, value?: string) => HTMLElement} */
const figure = (series, name, help, value) =>
  h(
    "div",
    { class: series, title: help },
    h("dt", {}, h("i", { class: "swatch" }), name),
    h("dd", {}, value ?? "–"),
  );
