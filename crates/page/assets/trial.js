// Lets the reader try moves on a study's board, and has the server judge each.

/** @import {TrialReport} from "./types.js" */
/** @import {Study, Tried} from "./study.js" */

import { ask, frameAfter, latestOnly, legalMoves, orToast, positionLine } from "./api.js";
import { rated } from "./insight.js";
import { allowMoves } from "./mover.js";
import { marked, marksOn } from "./reasons.js";
import { turnOf } from "./sfen.js";

/**
 * The figures that the page shows for the position on the board. The server judges against them.
 * @type {(study: Study) => Record<string, string>}
 */
function baseline(study) {
  const [frame, entry] = [study.explored.at(-1), study.entries[study.index]];
  const black = frame?.black ?? NaN;
  const rate = frame ? (turnOf(frame.sfen) === "black" ? black : 1 - black) : entry?.win_rate;
  const line = (frame ? frame.ahead : entry?.line) ?? [];
  return line.length > 0
    ? { win_rate: String(rate), line: line.map(({ move }) => move).join(" ") }
    : {};
}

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
    const query = new URLSearchParams({ level: study.level, ...baseline(study) });
    const frames = [...study.explored, tried];
    study.explore(frames, frames.length - 1);
    try {
      const body = positionLine(path, move);
      /** @type {TrialReport} */
      const verdict = await ask(`verdict?${query}`, { body, signal });
      const black = turnOf(shown.sfen) === "black" ? verdict.win_rate : 1 - verdict.win_rate;
      const marks = marksOn(tried, verdict.reasons);
      Object.assign(tried, { verdict, black, ahead: verdict.reply, marks });
      frames.push(...marked(rated(verdict.reply, black), verdict.reasons));
    } finally {
      tried.verdict ??= undefined;
      study.draw();
    }
  }

  study.tryMove = (move) => tryMove(move).catch(orToast);
  allowMoves(study.board, () => legalMoves(study.path), study.tryMove);
}
