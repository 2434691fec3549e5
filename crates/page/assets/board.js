// A shogi board with hands. A real button lies over each place, for keyboards and screen readers.

/** @import {Frame, Side} from "./types.js" */
/** @import {Players} from "./words.js" */
/** @import {Arrow} from "./board-art.js" */

import * as art from "./board-art.js";
import { fill, h, prefersStillness, set, svg } from "./dom.js";
import { pieceName } from "./pieces.js";
import { FILES, HAND_PLACES, RANKS, inHand, pieceAt, placesOf, readSfen } from "./sfen.js";
import { sideMark } from "./widgets.js";
import { joined, say, sideName } from "./words.js";

const SQUARES = RANKS.flatMap((rank) => FILES.map((file) => file + rank));
const SLIDE_MS = 130;
/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  /** @type {Frame} */
  frame = { sfen: "9/9/9/9/9/9/9/9/9 b - 1", check: false };
  layout = readSfen(this.frame.sfen);
  flipped = false;
  /** @type {string | null} */
  selected = null;
  /** @type {(place: string) => void} Hears a click, a tap, a key, or either end of a drag. */
  onPress = () => {};

  /** @type {Arrow[]} */
  #arrows = [];
  /** @type {string[]} */
  #rings = [];
  /** @type {Players} */
  #names = { black: null, white: null };
  /** @type {Map<string, SVGElement>} */
  #pieces = new Map();
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #layers = { wood: svg("g"), trace: svg("g"), pieces: svg("g"), arrows: svg("g") };
  #players = h("div", { class: "players" });
  #picture = svg(
    "svg",
    { viewBox: `0 0 ${art.WIDTH} ${art.HEIGHT}`, "aria-hidden": "true" },
    Object.values(this.#layers),
  );

  constructor() {
    for (const place of [...SQUARES, ...HAND_PLACES]) {
      const tabindex = place === "5e" ? 0 : -1;
      this.#buttons.set(place, h("button", { type: "button", "data-place": place, tabindex }));
    }
    this.element = h(
      "div",
      { class: "board", role: "group", "aria-label": say("page_board.label") },
      this.#picture,
      this.#players,
      [...this.#buttons.values()],
    );
    this.#listen();
    this.flip(false);
  }

  /** @param {Frame} frame */
  show(frame, slide = false) {
    if (frame === this.frame) return;
    [this.frame, this.layout, this.#arrows, this.#rings] = [frame, readSfen(frame.sfen), [], []];
    this.select(null);
    this.#draw();
    if (slide && frame.move && !prefersStillness()) this.#slide(frame.move);
  }

  /** @type {(arrows: Arrow[], rings?: string[]) => void} */
  point(arrows, rings = []) {
    [this.#arrows, this.#rings] = [arrows, rings];
    fill(
      this.#layers.arrows,
      art.drawRings(rings, this.flipped),
      art.drawArrows(arrows, this.layout.turn, this.flipped),
    );
  }

  /** @param {Players} names */
  name(names) {
    this.#names = names;
    this.#draw();
  }

  flip(flipped = !this.flipped) {
    this.flipped = flipped;
    fill(this.#layers.wood, art.drawWood(flipped));
    for (const [place, { style }] of this.#buttons) {
      const { x, y, width, height } = art.boxOf(place, flipped);
      [style.left, style.width] = [x, width].map((across) => `${(across / art.WIDTH) * 100}%`);
      [style.top, style.height] = [y, height].map((down) => `${(down / art.HEIGHT) * 100}%`);
    }
    this.#draw();
  }

  /** @type {(place: string | null, targets?: string[]) => void} */
  select(place, targets = []) {
    this.selected = place;
    for (const [other, button] of this.#buttons) {
      set(button, { "aria-pressed": other === place && "true" });
      button.classList.toggle("target", targets.includes(other));
    }
  }

  /** @param {string} place */
  rectOf(place) {
    return (this.#buttons.get(place) ?? this.element).getBoundingClientRect();
  }

  #draw() {
    const { frame, layout, flipped } = this;
    this.#pieces.clear();
    fill(this.#layers.trace, art.drawTrace(frame, layout, flipped));
    fill(this.#layers.pieces, art.drawPieces(layout, flipped, this.#pieces));
    this.point(this.#arrows, this.#rings);
    this.#drawPlayers();
    for (const [place, button] of this.#buttons) {
      const piece = pieceAt(layout, place);
      const label = inHand(place)
        ? say("page_board.held", {
            name: pieceName(place[0], this.#names),
            count: layout.hands.get(place) ?? 0,
          })
        : joined(
            [`${place[0]}${RANKS.indexOf(place[1]) + 1}`, piece && pieceName(piece, this.#names)],
            " ",
          );
      set(button, { "aria-label": label, "data-piece": piece });
    }
    this.element.dataset.sfen = frame.sfen;
  }

  #drawPlayers() {
    /** @type {Side[]} */
    const sides = this.flipped ? ["black", "white"] : ["white", "black"];
    const player = (/** @type {Side} */ side) =>
      h(
        "div",
        { class: "player" },
        sideMark(side),
        h("bdi", { title: this.#names[side] }, this.#names[side] ?? sideName(side, this.#names)),
        side === this.layout.turn &&
          !this.frame.over &&
          h("span", { class: "to-move" }, say("page_board.to_move")),
      );
    fill(this.#players, sides.map(player));
  }

  /** @param {string} move */
  #slide(move) {
    const places = placesOf(move, this.layout.turn === "black" ? "white" : "black");
    const [from, to] = places.map((place) => art.centreOf(place, this.flipped));
    const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
    this.#pieces.get(places[1])?.animate({ transform }, { duration: SLIDE_MS, easing: "ease-out" });
  }

  #listen() {
    let byMouse = false;
    this.element.addEventListener("pointerdown", (event) => {
      byMouse = event.pointerType === "mouse";
      const place = placeOf(event.target);
      if (byMouse && place && event.button === 0) this.#drag(place, event);
    });
    this.element.addEventListener("click", (event) => {
      const place = placeOf(event.target);
      if (place && (!byMouse || event.detail === 0)) this.onPress(place);
    });
    // Only the keyboard gives the board the focus, so after a click the arrow keys still step.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.addEventListener("keydown", (event) => {
      const [place, step] = [placeOf(event.target), STEPS[event.key]];
      if (place && step) this.#moveFocus(place, step);
      else if (event.key === "Escape" && this.selected) this.select(null);
      else return;
      event.preventDefault();
    });
  }

  /** @type {(start: string, down: PointerEvent) => void} */
  #drag(start, down) {
    const wasSelected = this.selected === start;
    if (!wasSelected) this.onPress(start);
    const piece = this.#pieces.get(start);
    if (this.selected !== start || !piece) return;
    if (!inHand(start)) this.#layers.pieces.append(piece);
    const [dragging, scale] = [new AbortController(), art.WIDTH / this.element.clientWidth];
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const [dx, dy] = [(clientX - down.clientX) * scale, (clientY - down.clientY) * scale];
      piece.style.transform = `translate(${dx}px, ${dy}px)`;
    };
    const drop = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      dragging.abort();
      piece.style.transform = "";
      const end = placeOf(document.elementFromPoint(clientX, clientY));
      if (end && (end !== start || wasSelected)) this.onPress(end);
    };
    addEventListener("pointermove", follow, { signal: dragging.signal });
    addEventListener("pointerup", drop, { signal: dragging.signal });
  }

  /** @type {(place: string, step: [number, number]) => void} */
  #moveFocus(place, [dx, dy]) {
    const here = art.centreOf(place, this.flipped);
    const ahead = [...this.#buttons].flatMap(([other, button]) => {
      const { x, y } = art.centreOf(other, this.flipped);
      const along = (x - here.x) * dx + (y - here.y) * dy;
      const aside = Math.abs((x - here.x) * dy + (y - here.y) * dx);
      const inLine = dx === 0 || aside === 0;
      return along > 0 && inLine ? [{ button, distance: along + aside }] : [];
    });
    const [nearest] = ahead.sort((a, b) => a.distance - b.distance);
    if (!nearest) return;
    for (const button of this.#buttons.values())
      button.tabIndex = button === nearest.button ? 0 : -1;
    nearest.button.focus();
  }
}

/** @param {EventTarget | null} target */
const placeOf = (target) => (target instanceof HTMLElement ? target.dataset.place : undefined);
