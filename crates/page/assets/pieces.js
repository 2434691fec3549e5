// Draws a piece. It carries both a kanji and a letter, and the style sheet shows one.

/** @import {Text} from "./types.js" */

import { svg } from "./dom.js";
import { owner } from "./sfen.js";
import { say, sideName } from "./words.js";

const OUTLINE = "M0-28L19.5-20.5L25.5 27H-25.5L-19.5-20.5Z";

/** @type {Record<string, {kanji: string, promoted?: string, size: number, name: Text}>} */
const KINDS = {
  K: { kanji: "玉", size: 1, name: say("page_piece.king") },
  R: { kanji: "飛", promoted: "龍", size: 0.98, name: say("page_piece.rook") },
  B: { kanji: "角", promoted: "馬", size: 0.98, name: say("page_piece.bishop") },
  G: { kanji: "金", size: 0.95, name: say("page_piece.gold") },
  S: { kanji: "銀", promoted: "全", size: 0.95, name: say("page_piece.silver") },
  N: { kanji: "桂", promoted: "圭", size: 0.92, name: say("page_piece.knight") },
  L: { kanji: "香", promoted: "杏", size: 0.9, name: say("page_piece.lance") },
  P: { kanji: "歩", promoted: "と", size: 0.86, name: say("page_piece.pawn") },
};

/** @param {string} piece */
const kindOf = (piece) => KINDS[piece.slice(-1).toUpperCase()];

/** @param {string} piece */
export const hasBack = (piece) => kindOf(piece).promoted !== undefined;

/** @type {(piece: string, game?: {handicap?: unknown}) => Text} */
export function pieceName(piece, game) {
  const { name } = kindOf(piece);
  const kind = piece.startsWith("+") ? say("page_piece.promoted", { name }) : name;
  return say("page_piece.owned", { side: sideName(owner(piece), game), name: kind });
}

/**
 * A piece centred on the origin, about 56 units tall.
 * @param {string} piece
 * @param {boolean} facingDown
 */
export function drawPiece(piece, facingDown) {
  const [kind, promoted] = [kindOf(piece), piece.startsWith("+")];
  const face = piece === "k" ? "王" : promoted ? kind.promoted : kind.kanji;
  return svg(
    "g",
    {
      class: `piece ${owner(piece)}${promoted ? " promoted" : ""}`,
      transform: `scale(${kind.size})`,
    },
    svg("path", {
      class: "edge",
      d: OUTLINE,
      transform: `translate(0 2) rotate(${facingDown ? 180 : 0})`,
    }),
    svg(
      "g",
      { transform: facingDown && "rotate(180)" },
      svg("path", { class: "face", d: OUTLINE }),
      svg("text", { class: "kanji", y: 15, lang: "ja" }, face),
      svg("text", { class: "letter", y: 14 }, piece.toUpperCase()),
    ),
  );
}

/** @type {(piece: string, facingDown: boolean) => SVGElement} */
export const lonePiece = (piece, facingDown) =>
  svg("svg", { viewBox: "-32 -32 64 64", "aria-hidden": "true" }, drawPiece(piece, facingDown));
