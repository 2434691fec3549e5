// A game against the computer, of shogi or of Ayo. The server holds the game, and saves each move.

/** @import {Changed, Choice, GameInProgress, Lobby, Text} from "./types.js" */
/** @import {Child} from "./dom.js" */

import { ask, orShow } from "./api.js";
import { fill, h } from "./dom.js";
import { MoveList } from "./move-list.js";
import { settings } from "./settings.js";
import { clamp } from "./stepper.js";
import { button, confirmed, dropdown, working } from "./widgets.js";
import { say } from "./words.js";

/** An answer that came at once would hide which move it was. */
const LEAST_THOUGHT_MS = 400;

/**
 * @template F
 * @typedef {object} Table What differs between the two games.
 * @property {"shogi" | "ayo"} kind
 * @property {Text} title
 * @property {Text} lead
 * @property {Record<string, Text>} fields The label of each setting.
 * @property {(state: GameInProgress<F>) => void} seat Hears of each game before its first frame.
 * @property {(frame: F, animate: boolean) => unknown} show May give a promise, to be waited for.
 * @property {(state: GameInProgress<F>) => Child} actions
 */

/** @template {{text?: Text | string}} F */
export class Match {
  /** @type {GameInProgress<F> | null} */
  state = null;
  index = 0;
  busy = false;
  moves = new MoveList((index) => this.seek(index));
  side = h("div", { class: "side" });
  /** A place for a view's own remarks. */
  remarks = h("div", { class: "attempt", role: "status" });
  #status = h("div", { role: "status" });
  #actions = h("div", { class: "row" });
  /** @type {{choices: Record<string, Choice[]>, defaults: Record<string, string>}} */
  #menu = { choices: {}, defaults: {} };
  #table;
  #view;

  /**
   * @param {Table<F>} table
   * @param {AbortSignal} view
   */
  constructor(table, view) {
    this.#table = table;
    this.#view = view;
  }

  /** The player's moves, if the board shows the present position. */
  get legal() {
    const isPresent = this.state && this.index === this.state.frames.length - 1 && !this.busy;
    return isPresent && this.state?.your_turn ? this.state.legal : null;
  }

  async load() {
    /** @type {Lobby<F>} */
    const { choices, defaults, start, game, notice } = await this.request();
    this.#menu = { choices, defaults };
    this.busy = false;
    if (game) return this.#sit(game);
    this.#table.show(start, false);
    this.#offerGame(notice);
  }

  /**
   * @template Answer
   * @param {object} [action]
   * @returns {Promise<Answer>}
   */
  request(action) {
    const body =
      action && JSON.stringify({ moves: (this.state?.frames.length ?? 1) - 1, ...action });
    return ask(`play/${this.#table.kind}?lang=${settings.lang}`, { body, signal: this.#view });
  }

  /** @param {{action: string, move?: string}} action */
  async act(action) {
    if (this.busy) return;
    this.busy = true;
    const wait = action.action === "reply" ? LEAST_THOUGHT_MS : 0;
    const pause = new Promise((resolve) => setTimeout(resolve, wait));
    /** @type {Promise<Changed<F>>} */
    const answer = this.request(action);
    await Promise.all([answer, pause])
      .then(([{ game }]) => this.#update(game))
      .catch(orShow((words) => this.#complain(words)));
  }

  /** @param {number} index */
  seek(index) {
    if (!this.state) return;
    const target = clamp(index, this.state.frames.length - 1);
    const animate = target === this.index + 1;
    this.index = target;
    this.moves.mark(target);
    return this.#table.show(this.state.frames[target], animate);
  }

  /** @param {Text} words */
  #complain(words) {
    const reload = () => this.load().catch(orShow((again) => this.#complain(again)));
    const retry = button(say("page.retry"), reload);
    fill(this.#status, h("div", { class: "callout blunder row apart" }, words, retry));
  }

  /** @param {GameInProgress<F>} state */
  #sit(state) {
    this.#table.seat(state);
    const title = h("p", { class: "muted" }, state.opponent);
    const panel = h(
      "section",
      { class: "card task" },
      this.#status,
      title,
      this.remarks,
      this.#actions,
    );
    fill(this.side, panel, this.moves.element);
    this.index = state.frames.length;
    return this.#update(state);
  }

  /** @param {GameInProgress<F>} state */
  async #update(state) {
    this.state = state;
    fill(this.remarks);
    this.moves.list(state.frames);
    const turn = state.your_turn ? say("page_play.your_turn") : working(say("page_play.thinking"));
    fill(this.#status, h("h1", {}, state.result ?? turn), state.ending && h("p", {}, state.ending));
    this.#drawActions(state);
    await this.seek(Infinity);
    this.busy = false;
    if (!state.result && !state.your_turn) this.act({ action: "reply" });
  }

  /** @param {GameInProgress<F>} state */
  #drawActions(state) {
    const undo = button(say("page_play.undo"), () => this.act({ action: "undo" }));
    const resign = button(say("page_play.resign"), async () => {
      const sure = await confirmed(say("page_play.resign_question"), say("page_play.resign"));
      if (sure) this.act({ action: "resign" });
    });
    [undo.disabled, resign.disabled] = [!state.can_undo, !state.your_turn];
    const another = button(say("page_play.new_game"), () => this.#offerGame(null));
    fill(this.#actions, this.#table.actions(state), undo, !state.result && resign, another);
  }

  /** @param {Text | null | undefined} notice */
  #offerGame(notice) {
    const { state } = this;
    const { choices, defaults } = this.#menu;
    const chosen = { ...defaults, ...state?.settings };
    const fields = Object.entries(this.#table.fields).map(([name, label]) =>
      dropdown(label, choices[name], chosen[name], (id) => (chosen[name] = id)),
    );
    const complaint = h("div", { class: "callout mistake", role: "alert" }, notice);
    const start = async () => {
      const abandons = state && !state.result && state.frames.length > 2;
      if (abandons && !(await confirmed(say("page_play.abandon"), say("page_play.start")))) return;
      await this.request({ action: "new", settings: chosen })
        .then(({ game }) => this.#sit(game))
        .catch(orShow((words) => fill(complaint, words)));
    };
    const form = h(
      "section",
      { class: "card task setup" },
      h("h1", {}, this.#table.title),
      h("p", { class: "muted" }, this.#table.lead),
      h("div", { class: "fields" }, fields),
      complaint,
      h(
        "div",
        { class: "row" },
        button(say("page_play.start"), start, "primary"),
        state && button(say("page.cancel"), () => this.#sit(this.state ?? state)),
      ),
    );
    fill(this.side, form);
  }
}
