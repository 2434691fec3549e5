// A problem's answer as it arrives: the line, what a check found, and the tree of other lines.
/** @import {BranchView, CheckView, Frame, SolutionView, Text, TreeView, TsumeEvent} from "./types.js" */
/** @import {Child} from "./dom.js" */
import { fill, h, keepingFocus } from "./dom.js";
import { chips } from "./move-list.js";
import { settings } from "./settings.js";
import { button, paragraphs, working } from "./widgets.js";
import { say } from "./words.js";

export class Answer {
  element = h("div", { class: "attempt" }, working(say("page_tsume.solving")));
  /** @type {{solution?: SolutionView, check?: CheckView, tree?: TreeView}} */
  #parts = {};
  /** @type {Frame | undefined} What is on the board. */
  #current;
  /** The lists of branches that are unfolded, by their place in the tree. */
  #open = new Set();
  #isFinished = false;
  #show;

  /** @param {(line: Frame[], moves: number) => void} show Puts a line on the board, after so many of its moves. */
  constructor(show) {
    this.#show = show;
  }

  /** @param {TsumeEvent} event */
  hear(event) {
    const moves = (/** @type {SolutionView | undefined} */ it) =>
      it?.line.map(({ move }) => move).join();
    const isSame = "solution" in event && moves(event.solution) === moves(this.#parts.solution);
    if (!isSame) Object.assign(this.#parts, event);
    if ("solution" in event && !isSame) this.#show(event.solution.line, 0);
    else this.draw(this.#current);
  }

  finish() {
    this.#isFinished = true;
    this.draw(this.#current);
  }

  /** @param {Frame | undefined} current */
  draw(current) {
    const { solution, check, tree } = this.#parts;
    this.#current = current;
    if (!solution) return;
    const { result, sentences, line } = solution;
    const tone = check?.sound === false ? "blunder" : result === "mate" ? "good" : "slip";
    const told = paragraphs([...sentences, ...(check?.sentences ?? [])]);
    const parts = [
      h("div", { class: `callout ${tone}`, role: "status" }, told),
      this.#row([], line),
      check?.findings.map((finding, index) => this.#branch([], line, finding, `f${index}`)),
      !this.#isFinished && working(say("page_tsume.seeking_duals")),
      tree &&
        this.#fold(
          say("page_tsume.defences", { count: tree.defences.length }),
          [],
          line,
          tree.defences,
          "d",
        ),
      tree &&
        this.#fold(
          say("page_tsume.tries", { count: tree.tries.length }),
          [],
          line,
          tree.tries,
          "t",
        ),
      tree?.note && h("p", { class: "muted" }, tree.note),
      tree && line.length > 0 && button(say("page_tsume.save"), () => save(tree.kif)),
    ];
    keepingFocus(this.element, () => fill(this.element, ...parts));
  }

  /** @type {(before: Frame[], moves: Frame[]) => HTMLElement} */
  #row(before, moves) {
    const at = moves.findIndex((frame) => frame === this.#current);
    return chips(moves, at, (index) =>
      this.#show([...before, ...moves], before.length + index + 1),
    );
  }

  /** @type {(before: Frame[], parent: Frame[], branch: BranchView, place: string) => HTMLElement} */
  #branch(before, parent, { after, name, line, branches }, place) {
    const lead = [...before, ...parent.slice(0, after)];
    const title = say("page_tsume.defences", { count: branches.length });
    return h(
      "div",
      { class: "line" },
      h("h3", {}, name),
      this.#row(lead, line),
      this.#fold(title, lead, line, branches, place),
    );
  }

  /** @type {(title: Text, before: Frame[], parent: Frame[], branches: BranchView[], place: string) => HTMLElement | false} */
  #fold(title, before, parent, branches, place) {
    const open = this.#open.has(place);
    const onclick = () => {
      if (!this.#open.delete(place)) this.#open.add(place);
      this.draw(this.#current);
    };
    const toggle = h("button", { type: "button", "aria-expanded": String(open), onclick }, title);
    /** @type {Child} */
    const inside =
      open &&
      branches.map((branch, index) => this.#branch(before, parent, branch, `${place}.${index}`));
    return branches.length > 0 && h("div", { class: "fold" }, toggle, inside);
  }
}

/** @param {Text} kif */
function save(kif) {
  h("a", {
    href: URL.createObjectURL(new Blob([kif[settings.lang]])),
    download: "answer.kifu",
  }).click();
}
