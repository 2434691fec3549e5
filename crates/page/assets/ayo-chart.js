// The lead that a game of Ayo should end with, move by move.
/** @import {AyoPositionView} from "./types.js" */
import { h, svg } from "./dom.js";
import { Plot } from "./plot.js";
import { say } from "./words.js";

/** A lead beyond this is drawn at the edge, since the game is then long decided. */
const TOP_LEAD = 12;
const GLYPHS = { mistake: "?", blunder: "??" };

/** @type {(margin: number) => number} */
export const heightOf = (margin) => 0.5 + Math.max(-1, Math.min(1, margin / TOP_LEAD)) / 2;

export class AyoChart {
  /** @type {AyoPositionView[]} */
  #positions = [];
  #index = 0;
  #plot;

  /**
   * @param {number} moves
   * @param {(index: number) => unknown} seek
   */
  constructor(moves, seek) {
    this.#plot = new Plot(say("page_ayo.chart"), seek, () => this.plot(this.#positions));
    this.#plot.moves = moves;
    const title = h("p", { class: "muted" }, say("page_ayo.chart"));
    this.element = h("section", { class: "card chart" }, title, this.#plot.element);
  }

  /** @param {AyoPositionView[]} positions */
  plot(positions) {
    this.#positions = positions;
    const [plot, points] = [
      this.#plot,
      positions.map(({ margin }, index) => [index, heightOf(margin)]),
    ];
    const markers = positions.flatMap(({ margin, verdict }, index) => {
      const kind = verdict?.severity;
      return kind && kind !== "slip"
        ? { index, height: heightOf(margin), kind, glyph: GLYPHS[kind] }
        : [];
    });
    plot.draw(
      {
        levels: [`${TOP_LEAD}+`, "0", `${TOP_LEAD}+`],
        sides: [say("ayo.south"), say("ayo.north")],
      },
      points.length > 0
        ? [plot.area(points), svg("path", { class: "engine", d: `M${plot.line(points)}` })]
        : [],
      markers,
    );
    this.mark(this.#index);
  }

  /** @param {number} index */
  mark(index) {
    const position = this.#positions[index];
    this.#index = index;
    this.#plot.mark(index, position && heightOf(position.margin));
  }
}
