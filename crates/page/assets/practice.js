// A list of drills. Each is tried until the move is found, and again when it is due.
/** @import {Child} from "./dom.js" */
/** @import {Exercise} from "./drill-kinds.js" */
import { ask, latestOnly, orToast } from "./api.js";
import { fill, h, keepingFocus, reveal, showVerdict } from "./dom.js";
import { icon } from "./icons.js";
import { remember, settings } from "./settings.js";
import { button, dropdown } from "./widgets.js";
import { inBoth, say } from "./words.js";

/** @param {Exercise["drill"]} drill */
const isDue = ({ solved, due }) => !solved || (due ?? 0) * 1000 <= Date.now();

/** @param {Exercise["drill"]} drill */
function statusOf(drill) {
  if (!drill.solved) return drill.tries > 0 && say("page_drills.tries", { tries: drill.tries });
  if (isDue(drill)) return say("page_drills.due");
  const due = new Date((drill.due ?? 0) * 1000);
  const date = inBoth((lang) => due.toLocaleDateString(lang, { month: "short", day: "numeric" }));
  return [icon("check"), say("page_drills.back_on", { date })];
}

export class Practice {
  #stage = h("div", { class: "stage" });
  #task = h("section", { class: "card task" });
  #tally = h("div", { class: "progress" });
  #rest = h("p", { class: "muted told" });
  #list = h("ol", { class: "scroll" });
  #reasons = h("div");
  #all;
  #reason;
  #latest;
  #hinted = false;
  /** @type {Exercise | undefined} */
  #current;

  /**
   * @param {Exercise[]} all
   * @param {string} reason The only kind of mistake to drill, or "".
   * @param {AbortSignal} view
   * @param {{filters?: Child, more: Child}} extras Filters in place of its own, and where to find more.
   */
  constructor(all, reason, view, extras) {
    this.#all = all;
    this.#reason = reason;
    this.#latest = latestOnly(view);
    const names = [...new Set(all.map(({ player }) => player))].filter(Boolean).sort();
    const choices = [
      { id: "", name: say("page_drills.everyone") },
      ...names.map((id) => ({ id, name: inBoth(() => id) })),
    ];
    const whose = dropdown(say("page_drills.whose"), choices, settings.player ?? "", (player) => {
      remember({ player });
      this.#offerReasons();
      this.#next();
    });
    const filters = h("div", { class: "fields" }, extras.filters ?? [whose, this.#reasons]);
    this.element = h(
      "div",
      { class: "desk" },
      this.#stage,
      h(
        "div",
        { class: "side" },
        this.#task,
        h(
          "section",
          { class: "card drills" },
          filters,
          this.#tally,
          this.#rest,
          this.#list,
          extras.more,
        ),
      ),
    );
    this.#offerReasons();
    this.#next();
  }

  #offerReasons() {
    const named = this.#own.flatMap(({ drill: { reason, reason_name } }) =>
      reason && reason_name ? [{ id: reason, name: reason_name }] : [],
    );
    const kinds = [...new Map(named.map((kind) => [kind.id, kind])).values()];
    if (!kinds.some(({ id }) => id === this.#reason)) this.#reason = "";
    const choices = [{ id: "", name: say("page_drills.any_reason") }, ...kinds];
    const choose = (/** @type {string} */ reason) => {
      this.#reason = reason;
      history.replaceState(null, "", `#/drills/${reason}`);
      this.#next();
    };
    fill(this.#reasons, dropdown(say("page_drills.reason"), choices, this.#reason, choose));
  }

  get #chosen() {
    return this.#own.filter(({ drill }) => !this.#reason || drill.reason === this.#reason);
  }

  get #own() {
    const own = this.#all.filter(({ player }) => settings.player && player === settings.player);
    return own.length > 0 ? own : this.#all;
  }

  /** Opens the next drill that is due, or else simply the next. */
  #next() {
    const chosen = this.#chosen;
    const after = chosen.findIndex((exercise) => exercise === this.#current) + 1;
    const ahead = [...chosen.slice(after), ...chosen.slice(0, after)];
    this.#open(ahead.find(({ drill }) => isDue(drill)) ?? ahead[0]);
  }

  /** @param {Exercise} exercise */
  #open(exercise, wantsHint = false) {
    const { goal, source } = exercise;
    const [signal, feedback, reopen] = [this.#latest(), h("div"), () => this.#open(exercise)];
    /** @type {import("./drill-kinds.js").Desk["send"]} */
    const send = (moves, stop = signal) => this.#send(exercise, moves, stop);
    const { board, showAnswer, hint } = exercise.open({ feedback, send, reopen, signal });
    if (exercise !== this.#current) this.#hinted = false;
    if (wantsHint) hint?.();
    const giveHint = () => {
      this.#hinted = true;
      this.#open(exercise, true);
    };
    this.#current = exercise;
    this.element.classList.toggle("wide", board.matches(".ayo"));
    fill(this.#stage, board);
    const failed = (/** @type {Error} */ error) => {
      if (error.name !== "AbortError") reopen();
      orToast(error);
    };
    const giveUp = () => showAnswer().catch(failed);
    const task = [
      h("h1", {}, goal),
      h("p", { class: "muted" }, ...source),
      feedback,
      h(
        "div",
        { class: "row" },
        hint && button(say("page_drills.hint"), giveHint),
        button(say("page_drills.answer"), giveUp),
        button([say("page_drills.next"), icon("next")], () => this.#next()),
      ),
    ];
    keepingFocus(this.#task, () => fill(this.#task, task));
    showVerdict(this.#task);
    this.#drawList();
  }

  /** @type {(exercise: Exercise, moves: string[], signal: AbortSignal) => Promise<any>} */
  async #send({ drill, route }, moves, signal) {
    const body = JSON.stringify({ moves, hinted: this.#hinted });
    /** @type {{tries: number, solved: boolean, due: number | null}} */
    const answer = await ask(`${route}/${drill.id}`, { body, signal });
    [drill.tries, drill.solved, drill.due] = [answer.tries, answer.solved, answer.due];
    this.#drawList();
    return answer;
  }

  #drawList() {
    const chosen = this.#chosen;
    const solved = chosen.filter(({ drill }) => !isDue(drill)).length;
    const label = say("page_drills.tally", { solved, all: chosen.length });
    const bar = h("progress", { max: chosen.length, value: solved, "aria-label": label });
    fill(this.#tally, bar, h("span", {}, label));
    fill(this.#rest, solved === chosen.length && say("page_drills.all_done"));
    fill(
      this.#list,
      chosen.map((exercise) => h("li", {}, this.#row(exercise))),
    );
    const current = this.#list.querySelector("[aria-current]");
    if (current) reveal(this.#list, current);
  }

  /** @param {Exercise} exercise */
  #row(exercise) {
    const [{ drill, title, marks }, onclick] = [exercise, () => this.#open(exercise)];
    const status = h("span", { class: "row status" }, statusOf(drill));
    return h(
      "button",
      { type: "button", "aria-current": exercise === this.#current && "true", onclick },
      h("span", { class: "number" }, marks[0]),
      h("span", { class: "move" }, title),
      h("span", { class: "remark" }, status, marks[1]),
    );
  }
}
