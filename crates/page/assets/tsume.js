// Mating problems and brinkmates: set one up or paste it, then have it solved or try it yourself.
/** @import {Frame, Text} from "./types.js" */
/** @import {Child} from "./dom.js" */

import { Answer } from "./answer.js";
import { ask, latestOnly, listen, orShow, positionLine } from "./api.js";
import { attempt } from "./attempt.js";
import { Board } from "./board.js";
import { fill, h, setTitle, showVerdict } from "./dom.js";
import { Editor } from "./editor.js";
import { recordBox } from "./library.js";
import { remember, settings } from "./settings.js";
import { clamp, flipButton, stepper } from "./stepper.js";
import { button, card, segmented, toast } from "./widgets.js";
import { say } from "./words.js";

const EXAMPLE = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
/** A problem as the address holds it, with "." for "/" and "_" for " ". It may be unfinished. */
const SFEN = /^([1-9.gk]|\+?[plnsbr])+_[bw]_(-|(\d?\d?[rbgsnlp])+)_1$/i;

/** @type {import("./main.js").View} */
export async function tsume(root, [linked], view) {
  setTitle(say("page_nav.tsume"));
  const desk = new Desk(view);
  fill(root, desk.element);
  // Unlike `decodeURIComponent`, this does not throw. It would read a bare + as a space.
  const saved = linked && new URLSearchParams(`=${linked.replaceAll("+", "%2B")}`).get("");
  const sfen = saved && SFEN.test(saved) ? saved.replaceAll("_", " ").replaceAll(".", "/") : null;
  if (linked && !sfen) toast(say("page_tsume.bad_link"));
  desk.editor.load(settings.problem ?? sfen ?? EXAMPLE);
  if (sfen) desk.editor.replace(sfen);
}

class Desk {
  #board = new Board();
  #side = h("div", { class: "side" });
  /** @type {Answer | undefined} */
  #answer;
  /** The last record that was read. Its solution counts while the board is still its own. */
  #record = { sfen: "", moves: /** @type {string[]} */ ([]) };
  #withSolution = h("div", { class: "callout" });
  #latest;
  #view;
  #paste;
  /** @type {Frame[]} The problem, and then the line being stepped through. */
  #frames = [];
  #at = 0;

  /** @param {AbortSignal} view */
  constructor(view) {
    this.#view = view;
    this.#latest = latestOnly(view);
    this.editor = new Editor(this.#board, () => {
      const saved = this.editor.sfen.replaceAll(" ", "_").replaceAll("/", ".");
      history.replaceState(null, "", `#/tsume/${saved}`);
      remember({ problem: this.editor.sfen });
      if (!this.editor.element.isConnected) this.#edit();
      const count = this.#solution.length;
      fill(this.#withSolution, count > 0 && say("page_tsume.with_solution", { count }));
    });
    const form = { label: say("page_tsume.paste"), action: say("page_tsume.load"), rows: 2 };
    this.#paste = recordBox(form, (record) => this.#read(record), view);
    this.#paste.buttons.querySelector(".primary")?.classList.remove("primary");
    const step = (/** @type {number} */ by) => this.#show(this.#frames, this.#at + by);
    this.steps = stepper(step, view, flipButton(this.#board, view));
    const stage = h("div", { class: "stage" }, this.#board.element, this.steps);
    this.element = h("div", { class: "desk", "data-takes-records": true }, stage, this.#side);
    this.element.addEventListener("record", (event) =>
      this.#paste.give(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /** @param {string | Blob} record */
  async #read(record) {
    /** @type {{sfen: string, moves: string[]}} */
    const read = await ask("tsume?task=read", { body: record, signal: this.#view });
    this.#record = read;
    this.editor.replace(read.sfen);
  }

  get #solution() {
    const [own, read] = [this.editor.sfen, this.#record.sfen].map((sfen) =>
      sfen.replace(/\d+$/, ""),
    );
    return own === read ? this.#record.moves : [];
  }

  #edit() {
    this.#latest();
    this.#frames = [];
    this.steps.classList.add("idle");
    this.editor.takeBoard();
    const actions = h(
      "div",
      { class: "row" },
      button(say("page_tsume.solve"), () => this.#solve(), "primary"),
      button(say("page_tsume.try"), () => this.#try()),
    );
    const goals = [
      { id: "mate", name: say("page_tsume.mate") },
      { id: "hisshi", name: say("page_tsume.hisshi") },
    ];
    const choice = segmented(say("page_tsume.goal"), goals, settings.goal, (goal) =>
      remember({ goal }),
    );
    fill(
      this.#side,
      card(say("page_tsume.set_up"), actions, this.#withSolution, this.editor.element, choice),
      card(say("page_tsume.or_paste"), this.#paste.element),
    );
    showVerdict(this.#side);
  }

  /** @type {(title: Text, content: Child, ...actions: Child[]) => void} */
  #leaveEditor(title, content, ...actions) {
    const edit = button(say("page_tsume.edit"), () => this.#edit());
    fill(this.#side, card(title, content, h("div", { class: "row" }, ...actions, edit)));
    showVerdict(this.#side);
  }

  #try() {
    const judge = (/** @type {Frame[]} */ frames, /** @type {AbortSignal} */ signal) =>
      ask(`tsume?task=attempt&goal=${settings.goal}`, { body: positionLine(frames), signal });
    const feedback = attempt(
      this.#board,
      { sfen: this.editor.sfen, check: false },
      judge,
      this.#latest(),
    );
    const rule =
      settings.goal === "hisshi" ? say("page_tsume.try_hisshi") : say("page_tsume.try_help");
    const help = h("p", { class: "muted" }, rule);
    const solve = button(say("page_drills.answer"), () => this.#solve());
    this.#leaveEditor(say("page_tsume.try"), [feedback, help], solve);
  }

  #solve() {
    const problem = { sfen: this.editor.sfen, check: false };
    this.#board.onPress = () => {};
    this.#board.show(problem);
    const answer = new Answer((line, moves) => this.#show([problem, ...line], moves));
    this.#answer = answer;
    this.#leaveEditor(say("page_tsume.answer"), answer.element);
    const complain = (/** @type {Text} */ words) =>
      fill(answer.element, h("div", { class: "callout blunder", role: "alert" }, words));
    const isHisshi = settings.goal === "hisshi";
    const body = positionLine([problem], ...(isHisshi ? [] : this.#solution));
    listen(
      `tsume?task=${isHisshi ? "hisshi" : "check"}`,
      { body, signal: this.#latest() },
      (event) => answer.hear(event),
    )
      .then(() => answer.finish())
      .catch(orShow(complain));
  }

  /** @type {(frames: Frame[], at: number) => void} */
  #show(frames, at) {
    if (frames.length === 0) return;
    const slide = at === this.#at + 1;
    [this.#frames, this.#at] = [frames, clamp(at, frames.length - 1)];
    this.steps.classList.toggle("idle", frames.length === 1);
    this.#board.show(frames[this.#at], slide);
    this.#answer?.draw(frames[this.#at]);
  }
}
