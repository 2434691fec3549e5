// Replays avoidable mistakes and missed mates until the move is found.

/** @import {Drill, DrillList, DrillReport, Frame} from "./types.js" */

import { ask, latestOnly, orToast } from "./api.js";
import { attempt } from "./attempt.js";
import { Board } from "./board.js";
import { fill, h, keepingFocus, reveal, setTitle, showVerdict } from "./dom.js";
import { icon } from "./icons.js";
import { chips } from "./move-list.js";
import { remember, settings } from "./settings.js";
import { badge, button, dropdown, toast } from "./widgets.js";
import { inBoth, say, sideName, versus } from "./words.js";

/** @type {import("./main.js").View} */
export async function drills(root, _, view) {
  setTitle(say("page_nav.drills"));
  /** @type {DrillList} */
  const { drills: all, notes } = await ask("drills", { signal: view });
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

/** @param {Drill} drill */
const playerOf = (drill) => drill[drill.side] ?? "";

class Practice {
  #board = new Board();
  #task = h("section", { class: "card task" });
  #tally = h("div", { class: "progress" });
  #list = h("ol", { class: "scroll" });
  #all;
  #latest;
  /** @type {Drill | undefined} */
  #current;

  /**
   * @param {Drill[]} all
   * @param {AbortSignal} view
   */
  constructor(all, view) {
    this.#all = all;
    this.#latest = latestOnly(view);
    const names = [...new Set(all.map(playerOf))].filter(Boolean).sort();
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
      h("div", { class: "stage" }, this.#board.element),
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
    const own = this.#all.filter((drill) => settings.player && playerOf(drill) === settings.player);
    return own.length > 0 ? own : this.#all;
  }

  /** Opens the next drill that is not solved, or else simply the next. */
  #next() {
    const chosen = this.#chosen;
    const after = chosen.findIndex((drill) => drill === this.#current) + 1;
    const ahead = [...chosen.slice(after), ...chosen.slice(0, after)];
    this.#open(ahead.find((drill) => !drill.solved) ?? ahead[0]);
  }

  /** @param {Drill} drill */
  #open(drill) {
    const [signal, board] = [this.#latest(), this.#board];
    this.#current = drill;
    board.name(drill);
    board.flip(drill.side === "white");
    const judge = (/** @type {Frame[]} */ frames, /** @type {AbortSignal} */ stop) =>
      this.#send(drill, { moves: frames.slice(1).map(({ move }) => move) }, stop);
    const side = sideName(drill.side, drill);
    const goal =
      drill.kind === "missed_mate"
        ? say("page_drills.find_mate", { side })
        : say("page_drills.find_move", { side });
    const feedback = h("div", {}, attempt(board, drill.frame, judge, signal));
    const source = h(
      "a",
      { href: `#/review/${drill.game}/${drill.ply - 1}/${drill.side}` },
      versus(drill),
    );
    const failed = (/** @type {Error} */ error) => {
      if (error.name !== "AbortError") this.#open(drill);
      orToast(error);
    };
    const giveUp = () => this.#showAnswer(drill, feedback).catch(failed);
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

  /** @type {(drill: Drill, request: object, signal: AbortSignal) => Promise<DrillReport>} */
  async #send(drill, request, signal) {
    /** @type {DrillReport} */
    const answer = await ask(`drills/${drill.id}`, { body: JSON.stringify(request), signal });
    [drill.tries, drill.solved] = [answer.tries, answer.solved];
    this.#drawList();
    return answer;
  }

  /** @type {(drill: Drill, feedback: HTMLElement) => Promise<void>} */
  async #showAnswer(drill, feedback) {
    const { reply } = await this.#send(drill, { moves: [] }, this.#latest());
    const again = button(say("page.retry"), () => this.#open(drill), "primary");
    const seek = (/** @type {number} */ at) => {
      this.#board.show(reply[at] ?? drill.frame, at >= 0);
      fill(feedback, h("div", { class: "attempt" }, chips(reply, at, seek), again));
    };
    seek(-1);
    showVerdict(feedback);
    this.#board.point([{ move: reply[0].move ?? "", style: "engine" }]);
  }

  #drawList() {
    const chosen = this.#chosen;
    const solved = chosen.filter((drill) => drill.solved).length;
    const label = say("page_drills.tally", { solved, all: chosen.length });
    const bar = h("progress", { max: chosen.length, value: solved, "aria-label": label });
    fill(this.#tally, bar, h("span", {}, label));
    fill(
      this.#list,
      chosen.map((drill) => h("li", {}, this.#row(drill))),
    );
    const current = this.#list.querySelector("[aria-current]");
    if (current) reveal(this.#list, current);
  }

  /** @param {Drill} drill */
  #row(drill) {
    const onclick = () => this.#open(drill);
    const status = drill.solved
      ? [icon("check"), say("page_drills.solved")]
      : drill.tries > 0 && say("page_drills.tries", { tries: drill.tries });
    return h(
      "button",
      { type: "button", "aria-current": drill === this.#current && "true", onclick },
      h("span", { class: "number" }, drill.ply),
      h("span", { class: "move" }, versus(drill)),
      h("span", { class: "remark" }, h("span", { class: "row status" }, status), badge(drill.kind)),
    );
  }
}
