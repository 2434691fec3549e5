// One drill of shogi or of Ayo: its board, what it asks, and how a try is judged.
/** @import {AyoDrill, AyoDrillReport, Drill, DrillReport, Frame, ReasonKind, StockDrill, Text} from "./types.js" */
/** @import {Child} from "./dom.js" */
import { orToast } from "./api.js";
import { attempt, outcomeCallout } from "./attempt.js";
import { AyoBoard, lineChips, sideOf } from "./ayo-board.js";
import { Board } from "./board.js";
import { fill, h, showVerdict } from "./dom.js";
import { chips } from "./move-list.js";
import { placesOf } from "./sfen.js";
import { badge, button, paragraphs, working } from "./widgets.js";
import { ayoVersus, say, sideName, versus } from "./words.js";

/**
 * @typedef {object} Desk What the page gives a drill.
 * @property {HTMLElement} feedback
 * @property {<Answer>(moves: string[], signal?: AbortSignal) => Promise<Answer>} send With no moves, it asks for the answer.
 * @property {() => void} reopen
 * @property {AbortSignal} signal
 *
 * @typedef {object} Exercise
 * @property {{id: string, tries: number, solved: boolean, due: number | null, reason?: ReasonKind | null, reason_name?: Text | null}} drill
 * @property {string} route
 * @property {string} player
 * @property {Text} title
 * @property {Text} goal
 * @property {Child[]} source Where it comes from.
 * @property {[Child, Child]} marks What a list shows before its title, and after.
 * @property {(desk: Desk) => {board: HTMLElement, showAnswer: () => Promise<void>, hint?: () => void}} open
 */

/** @type {(drill: Drill | AyoDrill, title: Text, href: string) => Pick<Exercise, "title" | "source" | "marks">} */
const fromAGame = ({ ply, played, kind }, title, href) => ({
  title,
  source: [h("a", { href }, title), " · ", say("page_drills.was", { ply, played })],
  marks: [ply, badge(kind)],
});

/** @param {Drill} drill */
function goalOf(drill) {
  const [side, plies] = [sideName(drill.side, drill), drill.mate_plies];
  if (drill.hisshi) return say("page_drills.find_hisshi", { side });
  if (drill.kind !== "missed_mate") return say("page_drills.find_move", { side });
  return plies
    ? say("page_drills.find_mate_in", { side, plies })
    : say("page_drills.find_mate", { side });
}

/** @type {(drill: Drill) => Exercise} */
export const shogiExercise = (drill) => ({
  ...onTheBoard(drill, drill),
  ...fromAGame(drill, versus(drill), `#/review/${drill.game}/${drill.ply - 1}/${drill.side}`),
  player: drill[drill.side] ?? "",
  goal: goalOf(drill),
});

/** @type {(drill: StockDrill, index: number) => Exercise} */
export function stockExercise(drill, index) {
  const [side, plies] = [sideName(drill.side), drill.mate_plies];
  return {
    ...onTheBoard(drill, { black: null, white: null }),
    player: "",
    title: plies ? say("page_drills.mate_in", { plies }) : say("page_drills.next_move"),
    goal: plies
      ? say("page_drills.find_mate_in", { side, plies })
      : say("page_drills.find_best", { side }),
    source: [say("page_drills.graded", { rank: drill.rank })],
    marks: [index + 1, h("span", { class: "badge" }, drill.rank)],
  };
}

/** @type {(drill: Drill | StockDrill, players: import("./words.js").Players) => Pick<Exercise, "drill" | "route" | "open">} */
function onTheBoard(drill, players) {
  return {
    drill,
    route: "drills",
    open({ feedback, send, reopen, signal }) {
      const [board, tries] = [new Board(), new AbortController()];
      board.name(players);
      board.flip(drill.side === "white");
      /** @type {(frames: Frame[], stop: AbortSignal) => Promise<DrillReport>} */
      const judge = (frames, stop) =>
        send(
          frames.slice(1).map(({ move }) => move ?? ""),
          stop,
        );
      signal.addEventListener("abort", () => tries.abort());
      fill(feedback, attempt(board, drill.frame, judge, tries.signal));
      async function showAnswer() {
        tries.abort();
        /** @type {DrillReport} */
        const { reply, sentences } = await send([]);
        const told = h("div", { class: "callout" }, paragraphs(sentences));
        const again = button(say("page.retry"), reopen, "primary");
        const seek = (/** @type {number} */ at) => {
          board.show(reply[at] ?? drill.frame, at >= 0);
          fill(feedback, h("div", { class: "attempt" }, chips(reply, at, seek), told, again));
        };
        seek(-1);
        showVerdict(feedback);
        board.point([{ move: reply[0].move ?? "", style: "engine" }]);
      }
      const hint = () => board.point([], [placesOf(drill.hint, drill.side)[0]]);
      return { board: board.element, showAnswer, hint };
    },
  };
}

/** @type {(drill: AyoDrill) => Exercise} */
export function ayoExercise(drill) {
  const { turn } = drill.frame;
  return {
    drill,
    route: "ayo/drills",
    player: drill[turn] ?? "",
    goal: say("page_drills.find_move", { side: sideOf(drill.frame) }),
    ...fromAGame(drill, ayoVersus(drill), `#/ayo/review/${drill.game}/${drill.ply}/${turn}`),
    open({ feedback, send, reopen, signal }) {
      const failed = (/** @type {Error} */ error) => {
        if (error.name !== "AbortError") reopen();
        orToast(error);
      };
      const board = new AyoBoard((letter) => {
        if (board.frame !== drill.frame) reopen();
        else if (board.allows(letter)) judge([letter]).catch(failed);
      }, signal);
      board.seat(turn === "north", [drill.south, drill.north]);
      board.show(drill.frame, false);
      board.offer(drill.frame.legal);
      /** @param {string[]} moves */
      async function judge(moves) {
        board.offer([]);
        fill(feedback, working(say("page_study.judging")));
        /** @type {AyoDrillReport} */
        const { right, sentences, line } = await send(moves);
        const isTry = moves.length > 0;
        const told = isTry
          ? outcomeCallout(right ? "right" : "wrong", sentences)
          : h("div", { class: "callout" }, paragraphs(sentences));
        const again = !(isTry && right) && button(say("page.retry"), reopen, "primary");
        const seek = (/** @type {number} */ at) => {
          board.show(line[at], board.frame === (line[at - 1] ?? drill.frame));
          fill(
            feedback,
            h("div", { class: "attempt", role: "status" }, told, lineChips(line, at, seek), again),
          );
        };
        seek(0);
        showVerdict(feedback);
      }
      return { board: board.element, showAnswer: () => judge([]) };
    },
  };
}
