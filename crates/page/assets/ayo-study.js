// A game of Ayo laid out for study, or one position: any move can be tried, and any line played over.
/** @import {AyoFrame, AyoInspection, AyoLine, AyoPositionView, AyoReviewView} from "./types.js" */
/** @import {Child} from "./dom.js" */
import { ask, latestOnly, orShow } from "./api.js";
import { AyoBoard, lineChips, sideOf, sowing } from "./ayo-board.js";
import { AyoChart } from "./ayo-chart.js";
import { fill, h, keepingFocus, set, showVerdict } from "./dom.js";
import { MoveList, hasMore } from "./move-list.js";
import { clamp, flipButton, momentButtons, stepper } from "./stepper.js";
import { badge, button, paragraphs, shortcuts, toast, working } from "./widgets.js";
import { say } from "./words.js";

/**
 * @typedef {{rules: string, start: string, game?: string, frames: AyoFrame[]}} Subject
 * `game` is its id in the library.
 * @typedef {{line: AyoLine, from: number, at: number}} Replay
 * A line being played over. It leaves the path after `from` moves.
 */

export class AyoStudy {
  /** @type {AyoPositionView[]} By the number of moves played. */
  positions = [];
  analysing = true;
  index = 0;
  /** Hears each change of what is on the board. */
  onDraw = () => {};
  /** @type {{frame: AyoFrame, position?: AyoPositionView}[]} The moves tried from the game's position at `index`. */
  #tried = [];
  /** @type {Replay | null} */
  #replay = null;
  #isJudging = false;
  #moves = new MoveList((index) => this.seek(index));
  #insight = h("section", { class: "card insight", tabindex: -1, "data-focus": true });
  #story = h("div", { class: "scroll" });
  #toMoments = momentButtons((way) => this.#toMoment(way));
  #subject;
  #chart;
  #latest;

  /**
   * @param {Subject} subject
   * @param {Child} header
   * @param {AbortSignal} view
   */
  constructor(subject, header, view) {
    const hasMoves = subject.frames.length > 1;
    this.#subject = subject;
    this.#latest = latestOnly(view);
    this.#chart = new AyoChart(subject.frames.length - 1, (index) => this.seek(index));
    /** @type {AyoBoard} */
    this.board = new AyoBoard((letter) => this.board.allows(letter) && this.#try(letter), view);
    const [earlier, later] = hasMoves ? this.#toMoments : [];
    const steps = stepper(
      (by) => this.#step(by),
      view,
      [flipButton(this.board, view), earlier],
      later,
    );
    const story = h(
      "section",
      { class: "card story" },
      h("h2", {}, say("page_study.moments")),
      this.#story,
    );
    const panels = hasMoves
      ? [this.#chart.element, this.#insight, story, this.#moves.element]
      : [this.#insight];
    this.element = h(
      "div",
      { class: "study wide" },
      h("div", { class: "stage" }, this.board.element, steps),
      h("div", { class: "panels" }, h("header", {}, header), panels),
    );
    const [n, p] = [1, -1].map((way) => () => this.#toMoment(way));
    shortcuts({ n, p, Escape: () => this.seek(this.index) }, view);
    this.#moves.list(subject.frames);
    this.finish({ positions: [], summary: [] });
  }

  /** @param {AyoReviewView} review */
  finish({ positions, summary }) {
    this.positions = positions;
    this.#chart.plot(positions);
    this.#subject.frames.forEach((frame, index) => {
      const severity = positions[index]?.verdict?.severity;
      const more = hasMore(frame) && h("span", { class: "more", title: say("page_study.more") });
      this.#moves.remark(index, severity && badge(severity), more);
    });
    const item = (/** @type {number} */ ply) => {
      const [{ verdict, determined }, { text }] = [positions[ply], this.#subject.frames[ply]];
      const isMistake = verdict?.severity && verdict.severity !== "slip";
      const title = [
        h("span", { class: "number" }, ply),
        h("strong", {}, text),
        verdict?.severity && badge(verdict.severity),
      ];
      const gist = h("span", { class: "muted" }, (isMistake ? verdict : determined)?.sentence);
      const attributes = { type: "button", class: "moment", onclick: () => this.#visit(ply) };
      return h("button", attributes, h("span", { class: "row" }, title), gist);
    };
    fill(this.#story, h("div", { class: "prose" }, paragraphs(summary)), this.#moments.map(item));
    this.seek(this.index);
  }

  /** @param {number} index */
  seek(index) {
    const target = clamp(index, this.#subject.frames.length - 1);
    const sows = target === this.index + 1 && !this.#isExploring;
    this.#latest();
    [this.index, this.#tried, this.#replay, this.#isJudging] = [target, [], null, false];
    this.#draw(sows);
  }

  get #isExploring() {
    return this.#tried.length > 0 || this.#replay !== null;
  }

  /** The game up to `index`, and the moves tried from there. */
  get #trunk() {
    return [
      ...this.#subject.frames.slice(0, this.index + 1),
      ...this.#tried.map(({ frame }) => frame),
    ];
  }

  /** Every frame from the start to the one on the board. */
  get #path() {
    if (!this.#replay) return this.#trunk;
    const { line, from, at } = this.#replay;
    return [...this.#trunk.slice(0, from + 1), ...line.frames.slice(0, at + 1)];
  }

  /** The moves after which the result changed, or a determined game came in reach. */
  get #moments() {
    return this.positions.flatMap(({ verdict, determined }, ply, all) => {
      const isMistake = verdict?.severity && verdict.severity !== "slip";
      return isMistake || (determined && !all[ply - 1]?.determined) ? ply : [];
    });
  }

  /** @param {number} way */
  #moment(way) {
    return this.#moments.filter((ply) => (ply - this.index) * way > 0).at(way > 0 ? 0 : -1);
  }

  /** @param {number} way */
  #toMoment(way) {
    const ply = this.#moment(way);
    if (ply !== undefined) this.#visit(ply);
  }

  /** @param {number} ply */
  #visit(ply) {
    this.seek(ply);
    showVerdict(this.#insight);
  }

  /** @param {number} by */
  #step(by) {
    if (this.#replay) {
      const { line, from, at } = this.#replay;
      return this.#playOver(
        at + by < -1 ? null : { line, from, at: Math.min(at + by, line.frames.length - 1) },
      );
    }
    if (this.#tried.length === 0) return this.seek(this.index + by);
    if (by < 0) this.#tried.splice(Math.max(0, this.#tried.length + by));
    this.#draw(false);
  }

  /** @param {Replay | null} replay */
  #playOver(replay) {
    const before = this.#path.length;
    const isSameLine = replay?.line === this.#replay?.line;
    this.#replay = replay;
    this.#draw(isSameLine && this.#path.length === before + 1);
  }

  /** @param {string} letter */
  async #try(letter) {
    const { rules, start, game, frames } = this.#subject;
    const path = this.#path;
    if (
      path.length === this.index + 1 &&
      path.at(-1) === frames[this.index] &&
      sowing(frames[this.index + 1]) === letter
    ) {
      [this.#tried, this.#replay] = [[], null];
      return this.seek(this.index + 1);
    }
    const body = JSON.stringify({
      rules,
      start,
      game,
      moves: path.slice(1).map(sowing).join("") + letter,
    });
    const signal = this.#latest();
    this.#isJudging = true;
    this.#draw(false);
    /** @type {AyoInspection | void} */
    const found = await ask("ayo/position", { body, signal }).catch(orShow(toast));
    if (signal.aborted) return;
    this.#isJudging = false;
    if (found) this.#adopt(path, found);
    this.#draw(Boolean(found));
    showVerdict(this.#insight);
  }

  /**
   * Makes `path`, and the move found after it, the moves tried.
   * @type {(path: AyoFrame[], found: AyoInspection) => void}
   */
  #adopt(path, found) {
    const from = Math.min(this.index, this.#replay?.from ?? Infinity);
    const known = (/** @type {AyoFrame} */ frame) =>
      this.#tried.find((one) => one.frame === frame) ?? { frame };
    [this.index, this.#tried, this.#replay] = [
      from,
      [...path.slice(from + 1).map(known), found],
      null,
    ];
  }

  /** @param {boolean} sows */
  #draw(sows) {
    const path = this.#path;
    const frame = path[path.length - 1];
    const position =
      this.#tried.length > 0 ? this.#tried.at(-1)?.position : this.positions[this.index];
    this.board.show(frame, sows);
    this.board.offer(frame.legal, this.#replay ? undefined : position?.choices[0]?.move);
    this.element.classList.toggle("exploring", this.#isExploring);
    keepingFocus(this.element, () => fill(this.#insight, ...this.#about(position)));
    this.#chart.mark(this.index);
    this.#moves.mark(this.index);
    this.#toMoments.forEach((element, place) =>
      set(element, { "aria-disabled": String(this.#moment(2 * place - 1) === undefined) }),
    );
    this.onDraw();
  }

  /** @type {(position: AyoPositionView | undefined) => Child[]} */
  #about(position) {
    const trunk = this.#trunk;
    const [ply, frame] = [trunk.length - 1, trunk[trunk.length - 1]];
    const { verdict, determined, choices = [] } = position ?? {};
    const side = sideOf(frame);
    const title = frame.text
      ? say("page_ayo.after_move", { ply, move: frame.text })
      : say("page_ayo.to_sow", { side });
    const shown = (/** @type {AyoLine} */ line, /** @type {number} */ from) => {
      const at = this.#replay?.line === line ? this.#replay.at : -1;
      const seek = (/** @type {number} */ index) => this.#playOver({ line, from, at: index });
      return h(
        "div",
        { class: "line" },
        h("p", {}, line.sentence),
        lineChips(line.frames, at, seek),
      );
    };
    const choice = (
      /** @type {AyoPositionView["choices"][0]} */ { move, prospect, severity },
      /** @type {number} */ place,
    ) =>
      h(
        "button",
        { type: "button", class: "choice", onclick: () => this.#try(move) },
        h("strong", {}, move),
        h("span", {}, prospect),
        severity
          ? badge(severity)
          : place === 0 && h("span", { class: "badge best" }, say("page_study.best")),
      );
    return [
      h(
        "h2",
        { class: "row apart" },
        title,
        this.#isExploring && button(say("page_study.leave"), () => this.seek(this.index), "link"),
      ),
      this.#isJudging && working(say("page_study.judging")),
      !position && this.analysing && !this.#isExploring && working(say("page_study.analysing")),
      verdict &&
        h(
          "div",
          { class: `callout ${verdict.severity ?? "good"}` },
          h("p", {}, verdict.sentence),
          verdict.reasons.map((reason) => shown(reason, ply - 1)),
        ),
      !this.#replay &&
        frame.ending &&
        h("div", { class: "callout ending" }, h("p", {}, frame.ending)),
      frame.comments?.map((comment) => h("p", { class: "comment" }, comment)),
      determined && h("div", { class: "callout determined" }, shown(determined, ply)),
      verdict?.revised && h("p", { class: "muted" }, say("page_ayo.revised")),
      !this.#replay &&
        choices.length > 0 && [
          h("h3", {}, say("page_ayo.choices", { side })),
          ...choices.map(choice),
        ],
      choices.length > 0 && h("p", { class: "muted" }, say("page_ayo.method")),
    ];
  }
}
