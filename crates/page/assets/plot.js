// What every chart of a game has: an axis of moves, a cursor, markers, and seeking by pointer.
/** @import {Text} from "./types.js" */
import { fill, h, set, svg } from "./dom.js";
import { clamp } from "./stepper.js";
import { say } from "./words.js";

const MARGIN = { left: 40, right: 36, top: 12, bottom: 22 };

/** Heights run from 0 at the bottom to 1 at the top. */
export class Plot {
  moves = 0;
  #size = { width: 0, height: 0 };
  #picture = svg("svg", { "aria-hidden": "true" });
  #cursor = svg("g", { class: "cursor" });

  /**
   * @param {Text} label
   * @param {(index: number) => unknown} seek
   * @param {() => unknown} redraw Hears that the size has changed.
   */
  constructor(label, seek, redraw) {
    const attributes = { class: "plot", role: "slider", tabindex: 0, "aria-label": label };
    this.element = h("div", attributes, this.#picture);
    const follow = (/** @type {PointerEvent} */ event) => {
      const across = event.clientX - this.element.getBoundingClientRect().left - MARGIN.left;
      const share = across / (this.right - MARGIN.left);
      seek(clamp(Math.round(share * this.moves), this.moves));
    };
    this.element.addEventListener("pointerup", follow);
    this.element.addEventListener("pointermove", (event) => event.buttons === 1 && follow(event));
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      redraw();
    }).observe(this.element);
  }

  get right() {
    return this.#size.width - MARGIN.right;
  }

  /** @param {number} index */
  x(index) {
    return MARGIN.left + (index / Math.max(1, this.moves)) * (this.right - MARGIN.left);
  }

  /** @param {number} height */
  y(height) {
    return MARGIN.top + (1 - height) * (this.#size.height - MARGIN.top - MARGIN.bottom);
  }

  /**
   * @param {{levels: string[], sides: Text[]}} axis Its three labels and its two sides, from the top.
   * @param {SVGElement[]} series
   * @param {{index: number, height: number, kind: string, glyph: string}[]} markers
   */
  draw({ levels, sides }, series, markers) {
    if (this.#size.width === 0) return;
    const { left } = MARGIN;
    const rules = [1, 0.5, 0].flatMap((height, place) => [
      svg("path", { class: "rule", d: `M${left} ${this.y(height)}H${this.right}` }),
      svg("text", { class: "level", x: left - 7, y: this.y(height) + 4 }, levels[place]),
    ]);
    const every = [5, 10, 20, 50, 100].find((n) => this.x(n) - left > 44) ?? 200;
    const ticks = Array.from({ length: Math.floor(this.moves / every) + 1 }, (_, n) =>
      svg("text", { x: this.x(n * every), y: this.#size.height - 5 }, n * every),
    );
    const ahead = [this.y(1) + 14, this.y(0) - 7].map((y, place) =>
      svg(
        "text",
        { class: "ahead", x: left + 4, y },
        say("page_chart.ahead", { side: sides[place] }),
      ),
    );
    const marks = markers.map(({ index, height, kind, glyph }) => {
      const transform = `translate(${this.x(index)} ${this.y(height)})`;
      const parts = [svg("circle", { r: 8.5 }), svg("text", { y: 3.5 }, glyph)];
      return svg("g", { class: `marker ${kind}`, transform }, parts);
    });
    fill(this.#picture, rules, ticks, ahead, series, this.#cursor, marks);
  }

  /** @param {number[][]} points Each an index and a height. */
  line(points) {
    return points.map(([index, height]) => `${this.x(index)} ${this.y(height)}`).join("L");
  }

  /**
   * The shading between a line and the middle.
   * @param {number[][]} points
   */
  area(points) {
    const [first, last] = [points[0][0], points[points.length - 1][0]];
    return svg("path", {
      class: "area",
      d: `M${this.line([[first, 0.5], ...points, [last, 0.5]])}Z`,
    });
  }

  /** @type {(index: number, height?: number) => void} */
  mark(index, height) {
    const x = this.x(index);
    set(this.element, { "aria-valuemax": this.moves, "aria-valuenow": index });
    fill(
      this.#cursor,
      svg("path", { d: `M${x} ${this.y(1)}V${this.y(0)}` }),
      height !== undefined && svg("circle", { cx: x, cy: this.y(height), r: 4 }),
    );
  }
}
