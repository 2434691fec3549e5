// A game against the computer, of shogi or of Ayo. The server holds the game, and saves each move.

/** @import {Changed, Choice, GameInProgress, Lobby, Text} from "./types.js" */
/** @import {Child} from "./dom.js" */

import { Failure, ask, orShow } from "./api.js";
import { fill, h, keepingFocus, showVerdict } from "./dom.js";
import { MoveList } from "./move-list.js";
import { settings } from "./settings.js";
import { clamp } from "./stepper.js";
import { button, confirmed, dropdown, toast, working } from "./widgets.js";
import { joined, say } from "./words.js";

/** An answer that came at once would hide which move it was. */
const LEAST_THOUGHT_MS = 400;
/** The server's game is not the one on this page. */
const CONFLICT = 409;

/**
 * @template F
 * @typedef {object} Table What differs between the two games.
 * @property {"shogi" | "ayo"} kind
 * @property {Text} title
 * @property {Text} lead
 * @property {Record<string, Text>} fields The label of each setting.
 * @property {string[]} shown The settings that are named during a game, unless they are the default.
 * @property {HTMLElement} [links] To the other screens of this game.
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
  #status = h("div", { role: "status", tabindex: -1, "data-focus": true });
  /** The action in hand. */
  #work = Promise.resolve();
  #wantsUndo = false;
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
    if (game) return this.#sit(game);
    this.state = null;
    this.#table.show(start, false);
    this.#offerGame(notice);
  }

  /**
   * @template Answer
   * @param {object} [action]
   * @returns {Promise<Answer>}
   */
  request(action) {
    const body = action && JSON.stringify({ version: this.state?.version ?? "", ...action });
    return ask(`play/${this.#table.kind}?lang=${settings.lang}`, { body, signal: this.#view });
  }

  /** @param {{action: string, move?: string}} action */
  act(action) {
    if (this.busy) this.#wantsUndo ||= action.action === "undo";
    else this.#work = this.#perform(action);
  }

  /** @param {{action: string, move?: string}} action */
  async #perform(action) {
    this.busy = true;
    const wait = action.action === "reply" ? LEAST_THOUGHT_MS : 0;
    const pause = new Promise((resolve) => setTimeout(resolve, wait));
    /** @type {Promise<Changed<F>>} */
    const answer = this.request(action);
    await Promise.all([answer, pause])
      .then(([{ game }]) => this.#update(game))
      .catch((error) => {
        this.busy = this.#wantsUndo = false;
        this.#recover(error, (words) => this.#complain(words));
      });
  }

  /**
   * Waits for the action in hand, and for the reply that follows it.
   * @returns {Promise<void>}
   */
  #settled() {
    return this.#work.then(() => (this.busy ? this.#settled() : undefined));
  }

  /**
   * If another window has changed the game, shows it as it now stands.
   * @type {(error: Error, show: (words: Text) => unknown) => void}
   */
  #recover(error, show) {
    if (!(error instanceof Failure && error.status === CONFLICT)) return orShow(show)(error);
    toast(error.words);
    this.load().catch(orShow(show));
  }

  /** @param {number} index */
  async seek(index) {
    if (!this.state) return;
    const target = clamp(index, this.state.frames.length - 1);
    const animate = target === this.index + 1;
    this.index = target;
    this.moves.mark(target);
    const shown = this.#table.show(this.state.frames[target], animate);
    // Nobody's turn has come, and nobody has won, until the seeds have fallen.
    if (animate && shown instanceof Promise) {
      keepingFocus(this.side, () => fill(this.#status, h("h1", {}, say("page_ayo.sowing"))));
      await shown;
    }
    if (this.index === target) this.#drawStatus(this.state);
  }

  /** @param {Text} words */
  #complain(words) {
    const reload = () => this.load().catch(orShow((again) => this.#complain(again)));
    const retry = button(say("page.retry"), reload);
    fill(this.#status, h("div", { class: "callout blunder row apart" }, words, retry));
    showVerdict(this.side);
  }

  /** @param {GameInProgress<F>} state */
  #drawStatus({ frames, result, ending, your_turn }) {
    const isPast = this.index < frames.length - 1;
    const turn = your_turn ? say("page_play.your_turn") : working(say("page_play.thinking"));
    const past = say("page_play.past", { ply: this.index });
    const back = button(say("page_play.present"), () => this.seek(Infinity), "link");
    const status = [
      h("h1", {}, result ?? (isPast ? past : turn)),
      ending && h("p", {}, ending),
      isPast && h("p", { class: "row" }, result && past, back),
    ];
    keepingFocus(this.side, () => fill(this.#status, status));
  }

  /** @param {GameInProgress<F>} state */
  #sit(state) {
    this.#table.seat(state);
    const { choices, defaults } = this.#menu;
    const asked = this.#table.shown
      .filter((name) => state.settings[name] !== defaults[name])
      .map((name) => {
        const choice = choices[name].find(({ id }) => id === state.settings[name]);
        return joined([this.#table.fields[name], choice?.name], ": ");
      });
    const title = h("p", { class: "muted" }, joined([state.opponent, ...asked]));
    const panel = h(
      "section",
      { class: "card task" },
      this.#status,
      title,
      this.remarks,
      this.#actions,
    );
    keepingFocus(this.side, () => fill(this.side, panel, this.#table.links, this.moves.element));
    scrollTo(0, 0);
    this.index = state.frames.length;
    return this.#update(state);
  }

  /** @param {GameInProgress<F>} state */
  async #update(state) {
    this.state = state;
    fill(this.remarks);
    this.moves.list(state.frames);
    if (state.result) Object.assign(state.frames[state.frames.length - 1], { over: true });
    keepingFocus(this.side, () => this.#drawActions(state));
    showVerdict(this.side);
    await this.seek(Infinity);
    const undoes = this.#wantsUndo && state.can_undo;
    this.busy = this.#wantsUndo = false;
    if (undoes) this.act({ action: "undo" });
    else if (!state.result && !state.your_turn) this.act({ action: "reply" });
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
      const abandons = this.state && !this.state.result && this.state.frames.length > 1;
      if (abandons && !(await confirmed(say("page_play.abandon"), say("page_play.start")))) return;
      await this.#settled();
      try {
        /** @type {Changed<F>} */
        const started = await this.request({ action: "new", settings: chosen });
        if (started.notice) toast(started.notice);
        await this.#sit(started.game);
      } catch (error) {
        this.#recover(/** @type {Error} */ (error), (words) => fill(complaint, words));
      }
    };
    const form = h(
      "section",
      { class: "card task setup", tabindex: -1, "data-focus": true },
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
    keepingFocus(this.side, () => fill(this.side, form, this.#table.links));
  }
}
