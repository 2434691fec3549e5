// Lets the reader try moves on a study's board, and has the server judge each.

/** @import {TrialReport} from "./types.js" */
/** @import {Study, Tried} from "./study.js" */

import { ask, frameAfter, latestOnly, legalMoves, orToast, positionLine } from "./api.js";
import { allowMoves } from "./mover.js";

/** @type {(study: Study, view: AbortSignal) => void} */
export function allowTrials(study, view) {
  const latest = latestOnly(view);

  /** @param {string} move */
  async function tryMove(move) {
    if (!study.variation && move === study.game.frames[study.index + 1]?.move) return study.step(1);
    const [signal, path, shown] = [latest(), study.path, study.board.frame];
    /** @type {Tried} */
    const tried = { ...(await frameAfter(path, move, signal)), verdict: null };
    if (study.board.frame !== shown) return;
    const frames = [...study.explored, tried];
    study.explore(frames, frames.length - 1);
    try {
      const body = positionLine(path, move);
      /** @type {TrialReport} */
      const verdict = await ask(`verdict?level=${study.level}`, { body, signal });
      tried.verdict = verdict;
      frames.push(...verdict.reply);
    } finally {
      tried.verdict ??= undefined;
      study.draw();
    }
  }

  study.tryMove = (move) => tryMove(move).catch(orToast);
  allowMoves(study.board, () => legalMoves(study.path), study.tryMove);
}
