// A game laid out for study: board, chart, commentary and moves. The review, the live page and
// the offline file all show one. Stepping uses only what has already arrived.

/** @import {ReviewView, EntryView, Frame, GameView, MomentView, TrialReport, Text} from "./types.js" */
/** @import {Child} from "./dom.js" */

import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { fill, h, keepingFocus, reveal, set, setTitle, showVerdict } from "./dom.js";
import { aboutPosition, aboutVariation, arrowsOf } from "./insight.js";
import { MoveList, hasMore } from "./move-list.js";
import { attacks, marksOn } from "./reasons.js";
import { remember, settings } from "./settings.js";
import { clamp, flipButton, momentButtons, stepper } from "./stepper.js";
import { story } from "./story.js";
import { badge, iconButton, shortcuts } from "./widgets.js";
import { cost, joined, say, versus } from "./words.js";

/** While figures arrive, the chart is drawn only this often, which leaves a phone to its searches. */
const PLOT_MS = 250;

/**
 * @typedef {Frame & {verdict?: TrialReport | null, black?: number, ahead?: Frame[], marks?: string[]}} Tried
 * Its verdict is `null` while that is awaited. Where the engine has an opinion, it has Black's win
 * rate and the best play. Where a reason can be seen, it has that reason's squares.
 * @typedef {{frames: Tried[], at: number}} Variation Moves that leave the game at `Study.index`.
 */

export class Study {
  /** @type {(EntryView | undefined)[]} By the number of moves played. */
  entries = [];
  /** @type {MomentView[]} */
  moments = [];
  /** @type {Text[]} */
  method = [];
  /** @type {Pick<ReviewView, "story" | "advice" | "assessments">} */
  summary = { story: [], advice: [], assessments: [] };
  level = settings.level;
  analysing = false;
  index = 0;
  /** @type {Variation | null} */
  variation = null;
  /** @type {((move: string) => unknown) | null} Set where there is a server to judge moves. */
  tryMove = null;
  /** Hears each change of what is on the board. */
  onDraw = () => {};

  board = new Board();
  #chart = new Chart((index) => this.seek(index));
  #moves = new MoveList((index) => this.seek(index));
  #heading = h("div", { class: "heading" });
  #insight = h("section", { class: "card insight", tabindex: -1, "data-focus": true });
  #toMoments = momentButtons((way) => this.#toMoment(way));
  #story = h("div", { class: "scroll" });
  #announcer = h("p", { class: "unseen", role: "status" });
  #plotting = 0;

  /**
   * @param {GameView} game
   * @param {AbortSignal} signal
   * @param {{tools?: Child, banner?: Child, live?: boolean}} [extras] A live game has no key moments yet.
   */
  constructor(game, signal, { tools, banner, live = false } = {}) {
    this.game = game;
    this.live = live;
    const steps = stepper(
      (by) => this.step(by),
      signal,
      [flipButton(this.board, signal), !live && this.#toMoments[0]],
      [!live && this.#toMoments[1], this.#arrowsButton(signal)],
    );
    const keyMoments = h(
      "section",
      { class: "card story" },
      h("h2", {}, live ? say("page_study.formations") : say("page_study.moments")),
      this.#story,
    );
    this.element = h(
      "div",
      { class: "study" },
      h("div", { class: "stage" }, this.board.element, steps, this.#announcer),
      h(
        "div",
        { class: "panels" },
        h("header", {}, this.#heading, h("div", { class: "row tools" }, tools), banner),
        this.#chart.element,
        this.#insight,
        keyMoments,
        this.#moves.element,
      ),
    );
    const [n, p] = [1, -1].map((way) => () => this.#toMoment(way));
    shortcuts({ n, p, Escape: () => this.seek(this.index) }, signal);
    this.setGame(game, 0);
  }

  /**
   * Shows a game, whose first `kept` positions are those of the game before.
   * @type {(game: GameView, kept: number) => void}
   */
  setGame(game, kept) {
    this.game = game;
    this.entries = this.entries.slice(0, kept);
    if (this.index >= kept) this.variation = null;
    this.index = clamp(this.index, game.frames.length - 1);
    setTitle(versus(game));
    game.frames[game.frames.length - 1].over ||= game.over;
    const details = joined([game.handicap, game.result, game.event, game.date]);
    fill(
      this.#heading,
      h("h1", {}, versus(game)),
      h("p", { class: "muted" }, details),
      game.omitted && h("div", { class: "callout mistake" }, game.omitted),
    );
    this.#chart.game = game;
    this.board.name(game);
    this.#moves.list(game.frames);
    this.#refresh();
  }

  /** @param {Text[]} sentences */
  setOpening(sentences) {
    this.game.opening = sentences;
    keepingFocus(this.element, () => fill(this.#story, ...story(this)));
    this.draw();
  }

  /**
   * Clears the figures for new ones.
   * @param {string} level
   */
  begin(level) {
    [this.level, this.entries, this.moments, this.method] = [level, [], [], []];
    this.summary = { story: [], advice: [], assessments: [] };
    this.setAnalysing(true);
  }

  /** @param {boolean} analysing */
  setAnalysing(analysing) {
    this.analysing = analysing;
    this.#refresh();
  }

  /** @param {EntryView} entry */
  addEntry(entry) {
    this.#revise(() => (this.entries[entry.ply - 1] = entry));
    this.#remark(entry.ply);
    if (!this.variation && [this.index, this.index + 1].includes(entry.ply)) this.draw();
    if (!this.#plotting) this.#plotting = setTimeout(() => this.#plot(), PLOT_MS);
  }

  /** @param {ReviewView} analysis */
  finish({ entries, moments, method, ...summary }) {
    [this.moments, this.method, this.summary] = [moments, method, summary];
    this.#revise(() => (this.entries = entries));
    this.setAnalysing(false);
  }

  /**
   * Changes the figures. A variation that rests on the old ones is judged again.
   * @param {() => unknown} change
   */
  #revise(change) {
    const basis = () =>
      `${this.entries[this.index]?.win_rate} ${this.entries[this.index]?.line[0]?.move}`;
    const [before, [first]] = [basis(), this.explored];
    change();
    const wasTried = first?.verdict !== undefined;
    if (basis() === before || (!wasTried && first?.black === undefined)) return;
    this.seek(this.index);
    if (wasTried && first.move) this.tryMove?.(first.move);
  }

  /** @param {number} index */
  seek(index) {
    const target = clamp(index, this.game.frames.length - 1);
    const slide = target === this.index + 1 && !this.variation;
    [this.index, this.variation] = [target, null];
    this.draw(slide);
  }

  /**
   * Seeks, and brings what is said of that position into view.
   * @param {number} index
   */
  visit(index) {
    this.seek(index);
    showVerdict(this.#insight);
  }

  /** @param {number} by */
  step(by) {
    if (!this.variation) return this.seek(this.index + by);
    const { frames, at } = this.variation;
    if (at + by < 0) return this.seek(this.index);
    this.explore(frames, clamp(at + by, frames.length - 1));
  }

  /** @type {(frames: Tried[], at: number) => void} */
  explore(frames, at) {
    const slide = at === (this.variation?.at ?? -1) + 1;
    if (frames !== this.variation?.frames) showVerdict(this.#insight);
    this.variation = { frames, at };
    this.draw(slide);
  }

  /** The moves of the variation that are on the board. */
  get explored() {
    return this.variation?.frames.slice(0, this.variation.at + 1) ?? [];
  }

  /** Every frame from the start to the one on the board. */
  get path() {
    return [...this.game.frames.slice(0, this.index + 1), ...this.explored];
  }

  draw(slide = false) {
    const { variation, index } = this;
    const frame = variation ? variation.frames[variation.at] : this.game.frames[index];
    if (frame !== this.board.frame) fill(this.#announcer, frame.text);
    this.board.show(frame, slide);
    const marks = variation
      ? variation.frames[variation.at].marks
      : marksOn(frame, this.entries[index - 1]?.played?.reasons ?? []);
    if (!settings.arrows) this.board.point([]);
    else if (marks) this.board.point(attacks(marks), marks);
    else this.board.point(this.#arrows());
    this.element.classList.toggle("exploring", variation !== null);
    const said = variation ? aboutVariation(this, variation) : aboutPosition(this);
    keepingFocus(this.element, () => fill(this.#insight, ...said));
    this.#chart.mark(index, variation?.frames[variation.at]);
    [-1, 1].forEach((way, place) =>
      set(this.#toMoments[place], { "aria-disabled": String(!this.#moment(way)) }),
    );
    this.onDraw();
    this.#moves.mark(index);
    for (const item of this.#story.querySelectorAll(".moment")) {
      const current = item.getAttribute("data-ply") === String(index + 1);
      set(item, { "aria-current": current && "true" });
      if (current) reveal(this.#story, item);
    }
  }

  /** @returns {import("./board-art.js").Arrow[]} */
  #arrows() {
    const entry = this.entries[this.index];
    if (!this.variation) return entry ? arrowsOf(entry) : [];
    const move = this.variation.frames[this.variation.at].ahead?.[0]?.move;
    return move ? [{ move, style: "engine" }] : [];
  }

  /** @param {AbortSignal} signal */
  #arrowsButton(signal) {
    const toggle = () => {
      remember({ arrows: !settings.arrows });
      set(element, { "aria-pressed": String(settings.arrows) });
      this.draw();
    };
    const element = iconButton("arrows", say("page_board.arrows"), toggle);
    shortcuts({ a: toggle }, signal);
    return set(element, { "aria-pressed": String(settings.arrows) });
  }

  #refresh() {
    this.game.frames.forEach((_, index) => this.#remark(index));
    fill(this.#story, ...story(this));
    this.#plot();
    this.draw();
  }

  #plot() {
    this.#plotting = 0;
    this.#chart.plot(this.game.frames.length - 1, this.entries, this.moments);
  }

  /** @param {number} ply */
  #remark(ply) {
    const entry = this.entries[ply - 1];
    const played = entry?.played;
    const lesson = this.moments.find((moment) => moment.ply === ply)?.kind;
    const kind = lesson?.endsWith("mistake") ? played?.severity : (lesson ?? played?.severity);
    const built =
      played?.tesuji ?? this.game.formations.findLast((formation) => formation.ply === ply)?.name;
    this.#moves.remark(
      ply,
      kind ? badge(kind) : built && h("span", { class: "formation", title: built }, built),
      entry && played?.severity && h("span", { class: "number" }, cost(entry)),
      hasMore(this.game.frames[ply] ?? {}) &&
        h("span", { class: "more", title: say("page_study.more") }),
    );
  }

  /** @param {number} way */
  #moment(way) {
    const ahead = this.moments.filter(({ ply }) => (ply - 1 - this.index) * way > 0);
    return ahead.at(way > 0 ? 0 : -1);
  }

  /** @param {number} way */
  #toMoment(way) {
    const moment = this.#moment(way);
    if (moment) this.visit(moment.ply - 1);
  }
}
