// Ayo against the computer, with hints.
/** @import {AyoFrame, AyoHint} from "./types.js" */
import { orShow, orToast } from "./api.js";
import { AyoBoard } from "./ayo-board.js";
import { ayoLinks, saveLink } from "./ayo-links.js";
import { fill, h, setTitle } from "./dom.js";
import { openRecord } from "./library.js";
import { Match } from "./match.js";
import { stepper } from "./stepper.js";
import { button, toast, working } from "./widgets.js";
import { say } from "./words.js";

/** @type {import("./main.js").View} */
export async function ayoPlay(root, _, view) {
  setTitle(say("page_nav.ayo"));
  const board = new AyoBoard(sow, view);
  /** @type {Match<AyoFrame>} */
  const match = new Match(
    {
      kind: "ayo",
      title: say("page_ayo.title"),
      lead: say("page_ayo.lead"),
      fields: {
        level: say("page_play.strength"),
        side: say("page_play.side"),
        rules: say("page_ayo.rules"),
      },
      shown: ["rules"],
      links: ayoLinks("play"),
      seat({ settings }) {
        const [names, isNorth] = [
          [say("web.you"), say("page_ayo.computer")],
          settings.side === "north",
        ];
        board.seat(isNorth, isNorth ? names.toReversed() : names);
      },
      show,
      actions({ your_turn, result, frames, record, settings }) {
        const review = () => openRecord(record, settings.side === "north").catch(orToast);
        return [
          !result && Object.assign(button(say("page_ayo.hint"), hint), { disabled: !your_turn }),
          frames.length > 1 && button(say("page_play.review"), review, result ? "primary" : ""),
          result && saveLink(record),
        ];
      },
    },
    view,
  );

  /** @type {(move: string) => unknown} */
  function sow(move) {
    if (match.state?.result) toast(say("page_ayo.over"));
    else if (match.legal) return board.allows(move) && match.act({ action: "move", move });
    else if (match.state && !match.busy) toast(say("page_ayo.not_now"));
  }

  /** @type {(frame: AyoFrame, animate: boolean) => Promise<void>} */
  async function show(frame, animate) {
    fill(match.remarks);
    board.offer([]);
    await board.show(frame, animate);
    if (frame === match.state?.frames.at(-1) && frame === board.frame)
      board.offer(match.state.legal);
  }

  async function hint() {
    const { state } = match;
    await match.seek(Infinity);
    fill(match.remarks, working(say("page_play.thinking")));
    const complain = orShow((words) =>
      fill(match.remarks, h("div", { class: "callout blunder" }, words)),
    );
    /** @type {AyoHint | void} */
    const advice = await match.request({ action: "hint" }).catch(complain);
    if (!advice || !state || state !== match.state) return;
    board.offer(state.legal, advice.move);
    fill(match.remarks, h("div", { class: "callout good" }, advice.sentence));
  }

  const steps = stepper((by) => match.seek(match.index + by), view);
  fill(
    root,
    h(
      "div",
      { class: "desk wide" },
      h("div", { class: "stage" }, board.element, steps),
      match.side,
    ),
  );
  await match.load();
}
