// Reads and writes where the pieces stand. What they may do is for the server to say.

/** @import {Side} from "./types.js" */

/**
 * A piece is its SFEN letters, such as "+p". A place is a square, such as "7g", or a kind in a
 * hand, such as "P*" for Black's pawns and "p*" for White's.
 * @typedef {{board: Map<string, string>, hands: Map<string, number>, turn: Side}} Layout
 */

export const RANKS = [..."abcdefghi"];
export const FILES = [..."987654321"];
export const HELD = [..."RBGSNLP"];
export const HAND_PLACES = [...HELD, ...HELD.map((kind) => kind.toLowerCase())].map((k) => `${k}*`);

/** @type {(piece: string) => Side} */
export const owner = (piece) => (piece === piece.toUpperCase() ? "black" : "white");

/** @type {(place: string) => boolean} */
export const inHand = (place) => place.endsWith("*");

/** @type {(sfen: string) => Side} */
export const turnOf = (sfen) => (sfen.split(" ")[1] === "w" ? "white" : "black");

/** @type {(layout: Layout, place: string) => string | undefined} */
export const pieceAt = (layout, place) =>
  layout.hands.get(place) ? place[0] : layout.board.get(place);

/** @type {(move: string, mover: Side) => [string, string]} */
export function placesOf(move, mover) {
  const from = move.slice(0, 2);
  return [mover === "white" ? from.toLowerCase() : from, move.slice(2, 4)];
}

/** @type {(sfen: string) => Layout} */
export function readSfen(sfen) {
  const [rows, , held = ""] = sfen.split(" ");
  const board = new Map();
  rows.split("/").forEach((row, rank) => {
    let file = 0;
    for (const [token] of row.matchAll(/\d|\+?[a-z]/gi)) {
      if (!Number(token)) board.set(FILES[file] + RANKS[rank], token);
      file += Number(token) || 1;
    }
  });
  const counts = [...held.matchAll(/(\d*)([a-z])/gi)];
  const hands = new Map(counts.map(([, count, kind]) => [`${kind}*`, Number(count || 1)]));
  return { board, hands, turn: turnOf(sfen) };
}

/** @type {(layout: Layout) => string} */
export function writeSfen({ board, hands, turn }) {
  const row = (/** @type {string} */ rank) =>
    FILES.map((file) => board.get(file + rank) ?? ".")
      .join("")
      .replace(/\.+/g, (gap) => String(gap.length));
  const held = HAND_PLACES.map((place) => {
    const count = hands.get(place) ?? 0;
    return count ? `${count > 1 ? count : ""}${place[0]}` : "";
  });
  return `${RANKS.map(row).join("/")} ${turn[0]} ${held.join("") || "-"} 1`;
}
