// One chart of the engine's win rate, the practical win rate, the risk and the time used. Its legend
// gives their values at the position shown.

/** @import {EntryView, MomentView, Text} from "./types.js" */
import { fill, h, svg } from "./dom.js";
import { Plot } from "./plot.js";
import { chance, percent, say, sideName } from "./words.js";

const LEVELS = [1, 0.5, 0];
/** Risks are mostly small, so they have a scale of their own, which ends here. */
const TOP_RISK = 0.4;
/** The longest think hangs this far down from the top. */
const TIME_HEIGHT = 0.25;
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
  #index = 0;
  /** @type {{black?: number} | undefined} */
  #elsewhere;
  /** @type {{handicap?: unknown, seconds?: (number | null)[]}} */
  game = {};
  #legend = h("dl", { class: "figures" });
  #plot;

  /** @param {(index: number) => void} seek */
  constructor(seek) {
    this.#plot = new Plot(say("page_chart.label"), seek, () => this.#draw());
    this.element = h("section", { class: "card chart" }, this.#legend, this.#plot.element);
  }

  /** @type {(moves: number, entries: (EntryView | undefined)[], moments: MomentView[]) => void} */
  plot(moves, entries, moments) {
    [this.#plot.moves, this.#entries, this.#moments] = [moves, entries, moments];
    this.#draw();
  }

  /**
   * @param {number} index
   * @param {{black?: number}} [elsewhere] For a board that has left the game: Black's win rate, if known.
   */
  mark(index, elsewhere) {
    [this.#index, this.#elsewhere] = [index, elsewhere];
    const entry = this.#entries[index];
    this.#plot.mark(index, entry && forBlack(entry, entry.win_rate));
    const shown = elsewhere ? undefined : entry;
    const engine = shown ? forBlack(shown, shown.win_rate) : elsewhere?.black;
    const practical = shown && percent(forBlack(shown, shown.practical_win_rate));
    const black = sideName("black", this.game);
    const spent = elsewhere ? null : this.game.seconds?.[index];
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
        "hardness",
        say("page_chart.hardness"),
        say("page_chart.hardness_help"),
        shown?.forecast ? chance(shown.forecast.hardness) : undefined,
      ),
      figure(
        "risk",
        say("page_chart.risk"),
        say("page_chart.risk_help"),
        shown && chance(shown.risk),
      ),
      this.game.seconds?.some(Boolean) &&
        figure("time", say("page_chart.time"), say("page_chart.time_help"), clock(spent)),
    );
  }

  #draw() {
    const plot = this.#plot;
    const sides = [sideName("black", this.game), sideName("white", this.game)];
    const riskScale = LEVELS.map((height) =>
      svg(
        "text",
        { class: "risk", x: plot.right + 8, y: plot.y(height) + 4 },
        percent(height * TOP_RISK),
      ),
    );
    plot.draw(
      { levels: LEVELS.map(percent), sides },
      [...riskScale, ...this.#series()],
      this.#markers(),
    );
    this.mark(this.#index, this.#elsewhere);
  }

  #series() {
    const [plot, known] = [this.#plot, this.#entries.filter((entry) => entry !== undefined)];
    if (known.length === 0) return [];
    const points = (/** @type {(entry: EntryView) => number} */ rate) =>
      known.map((entry) => [entry.ply - 1, forBlack(entry, rate(entry))]);
    const engine = points((entry) => entry.win_rate);
    const practical = points((entry) => entry.practical_win_rate);
    const bars = known.map(
      ({ ply, risk }) => `M${plot.x(ply - 1)} ${plot.y(0)}V${plot.y(Math.min(1, risk / TOP_RISK))}`,
    );
    const barWidth = Math.min(10, Math.max(1, (plot.x(1) - plot.x(0)) * 0.7));
    const seconds = (this.game.seconds ?? []).map((spent) => spent ?? 0);
    const longest = Math.max(1, ...seconds);
    const times = seconds.map(
      (spent, at) => `M${plot.x(at)} ${plot.y(1)}V${plot.y(1 - (TIME_HEIGHT * spent) / longest)}`,
    );
    return [
      plot.area(engine),
      svg("path", { class: "time", d: times.join(""), "stroke-width": barWidth }),
      svg("path", { class: "risk", d: bars.join(""), "stroke-width": barWidth }),
      svg("path", { class: "practical", d: `M${plot.line(practical)}` }),
      svg("path", { class: "engine", d: `M${plot.line(engine)}` }),
    ];
  }

  #markers() {
    return this.#moments.flatMap(({ ply, kind }) => {
      const entry = this.#entries[ply - 1];
      if (!entry) return [];
      return { index: ply - 1, height: forBlack(entry, entry.win_rate), kind, glyph: GLYPHS[kind] };
    });
  }
}

/** @param {number | null} [seconds] */
const clock = (seconds) =>
  typeof seconds === "number"
    ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`
    : undefined;

/** @type {(series: string, name: Text, help: Text, value?: string) => HTMLElement} */
const figure = (series, name, help, value) =>
  h(
    "div",
    { class: series, title: help },
    h("dt", {}, h("i", { class: "swatch" }), name),
    h("dd", {}, value ?? "–"),
  );
