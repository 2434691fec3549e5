// Turns presses on a board into moves, from the server's list of the legal ones.

/** @import {Board} from "./board.js" */

import { frameAfter, orToast } from "./api.js";
import { h } from "./dom.js";
import { lonePiece } from "./pieces.js";
import { inHand, owner, pieceAt, placesOf } from "./sfen.js";
import { dialog } from "./widgets.js";
import { say } from "./words.js";

/**
 * @param {Board} board
 * @param {() => Promise<string[]> | string[] | null} legal Gives `null` while no move may be made.
 * @param {(move: string) => unknown} play
 */
export function allowMoves(board, legal, play) {
  /** @type {Promise<string[]>} Those of the selected piece. */
  let moves = Promise.resolve([]);

  /** @param {string} place */
  async function pickUp(place) {
    const [all, { frame, layout }] = [legal(), board];
    if (!all) return;
    board.select(place);
    const isOwn = (/** @type {string} */ move) => placesOf(move, layout.turn)[0] === place;
    moves = Promise.resolve(all).then((list) => list.filter(isOwn));
    const targets = (await moves).map((move) => move.slice(2, 4));
    if (board.frame === frame && board.selected === place) board.select(place, targets);
  }

  /** @type {(from: string, to: string) => Promise<void>} */
  async function putDown(from, to) {
    const { frame } = board;
    board.select(null);
    const ways = (await moves).filter((move) => move.slice(2, 4) === to);
    // The server's refusal says why it cannot be played.
    if (ways.length === 0)
      await frameAfter([frame], (inHand(from) ? from.toUpperCase() : from) + to);
    const move = ways.length > 1 ? await askPromotion(board, from, to) : ways[0];
    if (move && board.frame === frame) play(move);
  }

  board.onPress = (place) => {
    const piece = pieceAt(board.layout, place);
    if (place === board.selected) board.select(null);
    else if (piece && owner(piece) === board.layout.turn) pickUp(place).catch(orToast);
    else if (board.selected) putDown(board.selected, place).catch(orToast);
  };
}

/** @type {(board: Board, from: string, to: string) => Promise<string>} */
function askPromotion(board, from, to) {
  const piece = pieceAt(board.layout, from) ?? "";
  const choices = [
    { mark: "+", label: say("page_board.promote") },
    { mark: "", label: say("page_board.stay") },
  ].map(({ mark, label }) =>
    h(
      "button",
      { class: "button", value: from + to + mark },
      lonePiece(mark + piece, false),
      label,
    ),
  );
  return dialog(say("page_board.promotion"), choices, (element) => {
    // Clear of the square, so that a double tap on it answers nothing.
    const { x, width, top, bottom } = board.rectOf(to);
    const isAbove = top > innerHeight - bottom;
    element.className = `promotion ${isAbove ? "above" : ""}`;
    element.style.setProperty("--x", `${x + width / 2}px`);
    element.style.setProperty("--y", `${isAbove ? top : bottom}px`);
  });
}
