// The board's geometry, and the layers of its picture.

/** @import {Frame, Side} from "./types.js" */
/** @import {Layout} from "./sfen.js" */

import { svg } from "./dom.js";
import { drawPiece } from "./pieces.js";
import { FILES, HAND_PLACES, HELD, RANKS, inHand, owner, placesOf } from "./sfen.js";

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{move: string, style: "engine" | "human" | "played" | "danger", weight?: number, label?: string}} Arrow
 */

export const [WIDTH, HEIGHT] = [576, 732];
const CELL = { width: 60, height: 64 };
const SLOT = { width: 52, height: 54 };
const [RIM, TOP] = [18, 60];
const TRAY_X = WIDTH - 7 * SLOT.width - 8;

/** @type {(side: Side, flipped: boolean) => boolean} */
const isFar = (side, flipped) => (side === "white") !== flipped;

/** @type {(place: string, flipped: boolean) => Box} */
export function boxOf(place, flipped) {
  if (inHand(place)) {
    const x = TRAY_X + 4 + HELD.indexOf(place[0].toUpperCase()) * SLOT.width;
    return { x, y: isFar(owner(place), flipped) ? 0 : HEIGHT - SLOT.height, ...SLOT };
  }
  const turned = (/** @type {number} */ index) => (flipped ? 8 - index : index);
  const [column, row] = [turned(FILES.indexOf(place[0])), turned(RANKS.indexOf(place[1]))];
  return { x: RIM + column * CELL.width, y: TOP + RIM + row * CELL.height, ...CELL };
}

/** @type {(place: string, flipped: boolean) => {x: number, y: number}} */
export function centreOf(place, flipped) {
  const { x, y, width, height } = boxOf(place, flipped);
  return { x: x + width / 2, y: y + height / 2 };
}

/** @param {boolean} flipped */
export function drawWood(flipped) {
  const [left, top, width, height] = [RIM, TOP + RIM, 9 * CELL.width, 9 * CELL.height];
  const lines = [1, 2, 3, 4, 5, 6, 7, 8].map(
    (n) => `M${left + n * CELL.width} ${top}v${height}M${left} ${top + n * CELL.height}h${width}`,
  );
  const star = (/** @type {number} */ column, /** @type {number} */ row) =>
    svg("circle", { cx: left + column * CELL.width, cy: top + row * CELL.height, r: 3 });
  const tray = (/** @type {number} */ y) =>
    svg("rect", { class: "tray", x: TRAY_X, y, width: WIDTH - TRAY_X, height: SLOT.height, rx: 6 });
  const files = FILES.map((file) =>
    svg("text", { x: centreOf(`${file}a`, flipped).x, y: top - 4.5 }, file),
  );
  const ranks = RANKS.map((rank, index) =>
    svg(
      "text",
      { x: left + width + RIM / 2, y: centreOf(`1${rank}`, flipped).y + 4 },
      { en: String(index + 1), ja: "一二三四五六七八九"[index] },
    ),
  );
  return [
    tray(0),
    tray(HEIGHT - SLOT.height),
    svg("rect", { class: "wood", y: TOP, width: WIDTH, height: height + 2 * RIM, rx: 6 }),
    svg("path", { class: "lines", d: lines.join("") }),
    svg("rect", { class: "lines rim", x: left, y: top, width, height }),
    svg("g", { class: "marks" }, star(3, 3), star(3, 6), star(6, 3), star(6, 6), files, ranks),
  ];
}

/**
 * Where the last move came from and went, and a king in check.
 * @type {(frame: Frame, layout: Layout, flipped: boolean) => SVGElement[]}
 */
export function drawTrace(frame, layout, flipped) {
  const trace = [];
  if (frame.move) {
    const [from, to] = placesOf(frame.move, "black");
    if (!inHand(from)) trace.push(svg("rect", { class: "came-from", ...boxOf(from, flipped) }));
    trace.push(svg("rect", { class: "went-to", ...boxOf(to, flipped) }));
  }
  for (const [square, piece] of frame.check ? layout.board : []) {
    if (piece !== (layout.turn === "black" ? "K" : "k")) continue;
    const { x, y } = centreOf(square, flipped);
    trace.push(svg("circle", { class: "in-check", cx: x, cy: y, r: 31 }));
  }
  return trace;
}

/**
 * Every piece and hand. `movable` gets each piece's group, which has no transform of its own.
 * @type {(layout: Layout, flipped: boolean, movable: Map<string, SVGElement>) => SVGElement[]}
 */
export function drawPieces(layout, flipped, movable) {
  const placed = (/** @type {string} */ place, /** @type {string} */ piece) => {
    const { x, y } = centreOf(place, flipped);
    const transform = `translate(${x} ${y})${inHand(place) ? " scale(.84)" : ""}`;
    const drawn = svg("g", { transform }, drawPiece(piece, isFar(owner(piece), flipped)));
    const group = svg("g", {}, drawn);
    movable.set(place, group);
    return group;
  };
  const held = HAND_PLACES.map((place) => {
    const [count, { x, y }] = [layout.hands.get(place) ?? 0, centreOf(place, flipped)];
    const tally = svg(
      "g",
      { class: "count", transform: `translate(${x + 16} ${y + 15})` },
      svg("circle", { r: 11 }),
      svg("text", { y: 5 }, count),
    );
    return svg("g", { class: !count && "absent" }, placed(place, place[0]), count > 1 && tally);
  });
  return [...held, ...[...layout.board].map(([square, piece]) => placed(square, piece))];
}

/** @type {(places: string[], flipped: boolean) => SVGElement[]} */
export const drawRings = (places, flipped) =>
  places.map((place) => svg("rect", { class: "ring", rx: 10, ...boxOf(place, flipped) }));

/** @type {(arrows: Arrow[], mover: Side, flipped: boolean) => SVGElement[]} */
export function drawArrows(arrows, mover, flipped) {
  /** @type {string[]} */
  const labelled = [];
  const drawn = arrows.map(({ move, style, weight = 0.5, label }) => {
    const [from, to] = placesOf(move, mover);
    const [start, end] = [centreOf(from, flipped), centreOf(to, flipped)];
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const [thickness, tip] = [4 + 7 * weight, Math.hypot(dx, dy) - 8];
    const [neck, barb] = [tip - 13 - thickness, 6 + thickness * 0.8];
    const angle = (Math.atan2(dy, dx) * 180) / Math.PI;
    const shape = svg(
      "g",
      { class: `arrow ${style}`, transform: `translate(${start.x} ${start.y}) rotate(${angle})` },
      svg("path", { class: "shaft", d: `M${neck} 0H17`, "stroke-width": thickness }),
      svg("path", { class: "head", d: `M${tip} 0L${neck} ${barb}V${-barb}Z` }),
    );
    if (!label) return { shape };
    // The label keeps to the side of the square that the arrow does not cross.
    const [way, edge] = dy > 0 ? [1, `${to} below`] : [-1, `${to} above`];
    const drop = way * (27 + 20 * labelled.filter((other) => other === edge).length);
    labelled.push(edge);
    const tag = svg(
      "g",
      { class: `arrow-label ${style}`, transform: `translate(${end.x} ${end.y + drop})` },
      svg("rect", { x: -21, y: -9.5, width: 42, height: 19, rx: 9.5 }),
      svg("text", { y: 5 }, label),
    );
    return { shape, tag };
  });
  return [...drawn.map(({ shape }) => shape), ...drawn.flatMap(({ tag }) => tag ?? [])];
}
