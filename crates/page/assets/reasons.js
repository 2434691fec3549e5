// Draws why a move was bad: the attacking piece, and what it attacks.

/** @import {Frame, ReasonView} from "./types.js" */
/** @import {Arrow} from "./board-art.js" */

/**
 * Gives a reason's squares to the frame that they belong to.
 * @type {<F extends Frame>(frames: F[], reasons: ReasonView[]) => (F & {marks?: string[]})[]}
 */
export const marked = (frames, reasons) =>
  frames.map((frame) => ({ ...frame, marks: marksOn(frame, reasons) }));

/** @type {(frame: Frame, reasons: ReasonView[]) => string[] | undefined} */
export const marksOn = ({ sfen }, reasons) =>
  reasons.find(({ line, shown_after, squares }) => {
    return squares.length > 0 && line[shown_after - 1]?.sfen === sfen;
  })?.squares;

/** @type {(marks: string[]) => Arrow[]} */
export const attacks = ([attacker, ...targets]) =>
  targets.map((target) => ({ move: attacker + target, style: "danger", weight: 0.2 }));

/** @param {ReasonView} reason */
export const isMissed = ({ kind }) => kind.startsWith("missed_");
