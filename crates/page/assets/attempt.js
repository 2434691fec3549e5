// Finding a move, or playing out a mate against the server's defence. Drills and tsume share it.

/** @import {Attempt, AttemptOutcome, Frame, Text} from "./types.js" */
/** @import {Board} from "./board.js" */

import { frameAfter, latestOnly, legalMoves, orToast } from "./api.js";
import { fill, h, showVerdict } from "./dom.js";
import { icon } from "./icons.js";
import { chips } from "./move-list.js";
import { allowMoves } from "./mover.js";
import { button, paragraphs, working } from "./widgets.js";
import { say } from "./words.js";

/** Long enough to see one's own move before the answer to it. */
const REPLY_DELAY_MS = 350;

/** @type {(outcome: AttemptOutcome, sentences: Text[]) => HTMLElement} */
export function outcomeCallout(outcome, sentences) {
  const { style, title } = {
    right: { style: "good", title: [icon("check"), say("page_attempt.right")] },
    continue: { style: "good", title: [say("page_attempt.continue")] },
    wrong: { style: "blunder", title: [icon("close"), say("page_attempt.wrong")] },
    unknown: { style: "slip", title: [say("page_attempt.unknown")] },
  }[outcome];
  return h(
    "div",
    { class: `callout ${style}` },
    h("strong", { class: "row" }, title),
    paragraphs(sentences),
  );
}

/**
 * @param {Board} board
 * @param {Frame} start
 * @param {(frames: Frame[], signal: AbortSignal) => Promise<Attempt>} judge
 * @param {AbortSignal} view
 */
export function attempt(board, start, judge, view) {
  const element = h("div", { class: "attempt", role: "status" });
  const latest = latestOnly(view);
  let [frames, open] = [[start], true];

  /** @param {Frame[]} kept The moves to go on from. */
  function resume(kept) {
    latest();
    [frames, open] = [kept, true];
    board.show(kept[kept.length - 1]);
    board.point([]);
    fill(element);
  }

  /** @param {string} move */
  async function play(move) {
    const signal = latest();
    open = false;
    const tried = [...frames, await frameAfter(frames, move, signal)];
    board.show(tried[tried.length - 1], true);
    fill(element, working(say("page_study.judging")));
    const pause = new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
    const [answer] = await Promise.all([judge(tried, signal), pause]);
    signal.throwIfAborted();
    frames = [...tried, ...answer.reply];
    open = answer.outcome === "continue";
    if (open) board.show(frames[frames.length - 1], true);
    tell(answer, tried.length - 2);
    showVerdict(element);
  }

  /** @type {(answer: Attempt, at: number) => void} */
  function tell(answer, at) {
    const seek = (/** @type {number} */ index) => {
      board.show(frames[index + 1], index === at + 1);
      tell(answer, index);
    };
    fill(
      element,
      outcomeCallout(answer.outcome, answer.sentences),
      !open && chips(frames.slice(1), at, seek),
      !open &&
        answer.outcome !== "right" &&
        button(say("page.retry"), () => resume([start]), "primary"),
    );
  }

  const failed = (/** @type {Error} */ error) => {
    if (error.name !== "AbortError") resume(frames);
    orToast(error);
  };
  allowMoves(
    board,
    () => (open && !view.aborted ? legalMoves(frames) : null),
    (move) => play(move).catch(failed),
  );
  resume([start]);
  return element;
}
