// Replays a library's mistakes and missed mates until the move is found.
/** @import {DrillList} from "./types.js" */
/** @import {Exercise} from "./drill-kinds.js" */
import { ask, latestOnly, orToast } from "./api.js";
import { fill, h, keepingFocus, reveal, setTitle, showVerdict } from "./dom.js";
import { ayoExercise, shogiExercise } from "./drill-kinds.js";
import { icon } from "./icons.js";
import { remember, settings } from "./settings.js";
import { badge, button, dropdown, toast } from "./widgets.js";
import { inBoth, say } from "./words.js";

/** @type {import("./main.js").View} */
export async function drills(root, _, view) {
  setTitle(say("page_nav.drills"));
  /** @type {DrillList} */
  const { drills: shogi, ayo_drills, notes } = await ask("drills", { signal: view });
  const all = [...shogi.map(shogiExercise), ...ayo_drills.map(ayoExercise)];
  toast(...notes);
  fill(root, all.length > 0 ? new Practice(all, view).element : nothingYet());
}

const nothingYet = () =>
  h(
    "div",
    { class: "narrow hero" },
    h("h1", {}, say("page_drills.none")),
    h("p", {}, say("page_drills.none_help")),
    h("a", { class: "button primary", href: "#/" }, say("page_drills.review_a_game")),
  );

class Practice {
  #stage = h("div", { class: "stage" });
  #task = h("section", { class: "card task" });
  #tally = h("div", { class: "progress" });
  #list = h("ol", { class: "scroll" });
  #all;
  #latest;
  /** @type {Exercise | undefined} */
  #current;

  /**
   * @param {Exercise[]} all
   * @param {AbortSignal} view
   */
  constructor(all, view) {
    this.#all = all;
    this.#latest = latestOnly(view);
    const names = [...new Set(all.map(({ player }) => player))].filter(Boolean).sort();
    const choices = [
      { id: "", name: say("page_drills.everyone") },
      ...names.map((id) => ({ id, name: inBoth(() => id) })),
    ];
    const whose = dropdown(say("page_drills.whose"), choices, settings.player ?? "", (player) => {
      remember({ player });
      this.#next();
    });
    this.element = h(
      "div",
      { class: "desk" },
      this.#stage,
      h(
        "div",
        { class: "side" },
        this.#task,
        h("section", { class: "card drills" }, whose, this.#tally, this.#list),
      ),
    );
    this.#next();
  }

  get #chosen() {
    const own = this.#all.filter(({ player }) => settings.player && player === settings.player);
    return own.length > 0 ? own : this.#all;
  }

  /** Opens the next drill that is not solved, or else simply the next. */
  #next() {
    const chosen = this.#chosen;
    const after = chosen.findIndex((exercise) => exercise === this.#current) + 1;
    const ahead = [...chosen.slice(after), ...chosen.slice(0, after)];
    this.#open(ahead.find(({ drill }) => !drill.solved) ?? ahead[0]);
  }

  /** @param {Exercise} exercise */
  #open(exercise) {
    const { drill, goal, href, title } = exercise;
    const [signal, feedback, reopen] = [this.#latest(), h("div"), () => this.#open(exercise)];
    /** @type {import("./drill-kinds.js").Desk["send"]} */
    const send = (moves, stop = signal) => this.#send(exercise, moves, stop);
    const { board, showAnswer } = exercise.open({ feedback, send, reopen, signal });
    this.#current = exercise;
    this.element.classList.toggle("wide", board.matches(".ayo"));
    fill(this.#stage, board);
    const source = h("a", { href }, title);
    const failed = (/** @type {Error} */ error) => {
      if (error.name !== "AbortError") reopen();
      orToast(error);
    };
    const giveUp = () => showAnswer().catch(failed);
    const task = [
      h("h1", {}, goal),
      h(
        "p",
        { class: "muted" },
        source,
        " · ",
        say("page_drills.was", { ply: drill.ply, played: drill.played }),
      ),
      feedback,
      h(
        "div",
        { class: "row" },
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
    /** @type {{tries: number, solved: boolean}} */
    const answer = await ask(`${route}/${drill.id}`, { body: JSON.stringify({ moves }), signal });
    [drill.tries, drill.solved] = [answer.tries, answer.solved];
    this.#drawList();
    return answer;
  }

  #drawList() {
    const chosen = this.#chosen;
    const solved = chosen.filter(({ drill }) => drill.solved).length;
    const label = say("page_drills.tally", { solved, all: chosen.length });
    const bar = h("progress", { max: chosen.length, value: solved, "aria-label": label });
    fill(this.#tally, bar, h("span", {}, label));
    fill(
      this.#list,
      chosen.map((exercise) => h("li", {}, this.#row(exercise))),
    );
    const current = this.#list.querySelector("[aria-current]");
    if (current) reveal(this.#list, current);
  }

  /** @param {Exercise} exercise */
  #row(exercise) {
    const [{ drill, title }, onclick] = [exercise, () => this.#open(exercise)];
    const status = drill.solved
      ? [icon("check"), say("page_drills.solved")]
      : drill.tries > 0 && say("page_drills.tries", { tries: drill.tries });
    return h(
      "button",
      { type: "button", "aria-current": exercise === this.#current && "true", onclick },
      h("span", { class: "number" }, drill.ply),
      h("span", { class: "move" }, title),
      h("span", { class: "remark" }, h("span", { class: "row status" }, status), badge(drill.kind)),
    );
  }
}
