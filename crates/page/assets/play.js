// Shogi against the human-like opponent.

/** @import {Frame} from "./types.js" */

import { orToast } from "./api.js";
import { Board } from "./board.js";
import { fill, h, setTitle } from "./dom.js";
import { openRecord } from "./library.js";
import { Match } from "./match.js";
import { allowMoves } from "./mover.js";
import { flipButton, stepper } from "./stepper.js";
import { button } from "./widgets.js";
import { say } from "./words.js";

/** @type {import("./main.js").View} */
export async function play(root, _, view) {
  setTitle(say("page_nav.play"));
  const board = new Board();
  /** @type {Match<Frame>} */
  const match = new Match(
    {
      kind: "shogi",
      title: say("page_play.title"),
      lead: say("page_play.lead"),
      fields: {
        strength: say("page_play.strength"),
        level: say("page_play.habits"),
        side: say("page_play.side"),
        handicap: say("page_play.handicap"),
        opening: say("page_play.opening"),
        castle: say("page_play.castle"),
      },
      shown: ["handicap", "opening", "castle"],
      seat({ settings }) {
        const [you, it, isWhite] = [say("web.you"), "Kansosen", settings.side === "white"];
        board.flip(isWhite);
        const [black, white] = isWhite ? [it, you] : [you, it];
        board.name({ black, white, handicap: settings.handicap !== "even" });
      },
      show: (frame, animate) => board.show(frame, animate),
      actions({ record, result, can_declare, frames, settings }) {
        const review = () => openRecord(record, settings.side === "white").catch(orToast);
        const declare = () => match.act({ action: "declare" });
        return [
          can_declare && button(say("page_play.declare"), declare, "primary"),
          frames.length > 1 && button(say("page_play.review"), review, result ? "primary" : ""),
        ];
      },
    },
    view,
  );
  allowMoves(
    board,
    () => match.legal,
    (move) => match.act({ action: "move", move }),
  );
  const steps = stepper((by) => match.seek(match.index + by), view, flipButton(board, view));
  const stage = h("div", { class: "stage" }, board.element, steps);
  fill(root, h("div", { class: "desk" }, stage, match.side));
  await match.load();
}
