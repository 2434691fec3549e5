// Sets up a problem: choose a piece, then press the squares where it should stand.

/** @import {Board} from "./board.js" */
/** @import {Layout} from "./sfen.js" */

import { fill, h, set } from "./dom.js";
import { icon } from "./icons.js";
import { hasBack, lonePiece, pieceName } from "./pieces.js";
import { HELD, inHand, readSfen, writeSfen } from "./sfen.js";
import { button, toast } from "./widgets.js";
import { say } from "./words.js";

const ERASER = "";
const LONE_KING = "4k4/9/9/9/9/9/9/9/9 b - 1";
/** @type {Record<string, number>} What the box holds. The server checks the position itself. */
const BOX = { K: 2, R: 2, B: 2, G: 4, S: 4, N: 4, L: 4, P: 18 };

/** @type {(layout: Layout, kind: string) => number} */
function spare({ board, hands }, kind) {
  const onBoard = [...board.values()].filter((piece) => piece.toUpperCase().endsWith(kind)).length;
  const held = (hands.get(`${kind}*`) ?? 0) + (hands.get(`${kind.toLowerCase()}*`) ?? 0);
  return BOX[kind] - onBoard - held;
}

export class Editor {
  #layout = readSfen(LONE_KING);
  #tool = "G";
  #palette = h("div", { class: "palette" });
  #promoted = h("input", { type: "checkbox", onchange: () => this.#drawPalette() });
  #rest = h("input", { type: "checkbox", checked: true, onchange: () => this.#changed() });
  #board;
  #onChange;
  /** The problem that was last cleared away or replaced. */
  #replaced = "";
  #restore = button(say("page_tsume.restore"), () => this.replace(this.#replaced), "link");
  element = h(
    "div",
    { class: "editor" },
    this.#palette,
    h("p", { class: "muted" }, say("page_tsume.editor_help")),
    h(
      "div",
      { class: "row" },
      h("label", { class: "check" }, this.#promoted, say("page_tsume.promoted")),
      h("label", { class: "check" }, this.#rest, say("page_tsume.rest")),
      button(say("page_tsume.clear"), () => this.replace(LONE_KING, true), "link"),
      set(this.#restore, { hidden: true }),
    ),
  );

  /**
   * @param {Board} board
   * @param {() => void} onChange
   */
  constructor(board, onChange) {
    this.#board = board;
    this.#onChange = onChange;
    this.#drawPalette();
  }

  get sfen() {
    const hands = new Map(this.#layout.hands);
    for (const kind of this.#rest.checked ? HELD : []) {
      const place = `${kind.toLowerCase()}*`;
      hands.set(place, Math.max(0, (hands.get(place) ?? 0) + spare(this.#layout, kind)));
    }
    return writeSfen({ ...this.#layout, hands });
  }

  /**
   * @param {string} sfen
   * @param {boolean} [rest] Whether White holds every spare piece; by default, if that is so now.
   */
  load(sfen, rest) {
    this.#layout = readSfen(sfen);
    const { board, turn } = this.#layout;
    const isComposed = turn === "black" && ![...board.values()].includes("K");
    this.#rest.checked = rest ?? (isComposed && HELD.every((kind) => !spare(this.#layout, kind)));
    for (const kind of this.#rest.checked ? HELD : []) {
      this.#layout.hands.delete(`${kind.toLowerCase()}*`);
    }
    this.#changed();
  }

  /**
   * The same, with a way back to the problem that is there now.
   * @type {(sfen: string, rest?: boolean) => void}
   */
  replace(sfen, rest) {
    const before = this.sfen;
    this.load(sfen, rest);
    if (this.sfen !== before) [this.#replaced, this.#restore.hidden] = [before, false];
  }

  /** Shows the problem, and makes presses on the board change it. */
  takeBoard() {
    this.#board.show({ sfen: this.sfen, check: false });
    this.#board.onPress = (place) => {
      if (inHand(place)) this.#pressHand(place);
      else this.#pressSquare(place);
      this.#changed();
    };
  }

  #changed() {
    this.takeBoard();
    this.#onChange();
  }

  /** @param {string} place */
  #pressHand(place) {
    const count = this.#layout.hands.get(place) ?? 0;
    const more = spare(this.#layout, place[0].toUpperCase()) > 0 ? count + 1 : 0;
    this.#layout.hands.set(place, this.#tool === ERASER ? Math.max(0, count - 1) : more);
  }

  /** @param {string} square */
  #pressSquare(square) {
    const [{ board }, piece] = [this.#layout, this.#face(this.#tool)];
    const removes = piece === ERASER || board.get(square) === piece;
    // A side has one king, so placing it moves it.
    const leaves = [...board].filter(([, other]) => other === piece && /k/i.test(piece));
    const left = new Map(
      [...board].filter(([other]) => other !== square && other !== leaves[0]?.[0]),
    );
    if (!removes && spare({ ...this.#layout, board: left }, piece.slice(-1).toUpperCase()) <= 0) {
      return toast(say("page_tsume.none_left"));
    }
    this.#layout.board = removes ? left : left.set(square, piece);
  }

  /** @param {string} tool */
  #face(tool) {
    return tool !== ERASER && this.#promoted.checked && hasBack(tool) ? `+${tool}` : tool;
  }

  #drawPalette() {
    const tools = [..."KRBGSNLP", ERASER, ..."krbgsnlp"].map((tool) => {
      const name = tool === ERASER ? say("page_tsume.eraser") : pieceName(this.#face(tool));
      const input = h("input", {
        type: "radio",
        name: "tool",
        "aria-label": name,
        checked: tool === this.#tool,
        onchange: () => (this.#tool = tool),
      });
      const face = tool === ERASER ? icon("remove") : lonePiece(this.#face(tool), tool >= "a");
      return h("label", { title: name }, input, h("span", {}, face));
    });
    fill(this.#palette, tools);
  }
}
