// Ayo against the computer, with hints and a review.

/** @import {AyoFrame, AyoHint, AyoVerdicts, GameInProgress} from "./types.js" */

import { orShow } from "./api.js";
import { AyoBoard, LETTERS } from "./ayo-board.js";
import { fill, h, setTitle } from "./dom.js";
import { Match } from "./match.js";
import { stepper } from "./stepper.js";
import { button, shortcuts, working } from "./widgets.js";
import { say } from "./words.js";

/** @type {import("./main.js").View} */
export async function ayo(root, _, view) {
  setTitle(say("page_nav.ayo"));
  const board = new AyoBoard(sow);
  /** @type {(AyoVerdicts & {of: GameInProgress<AyoFrame>}) | null} */
  let review = null;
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
      seat({ settings }) {
        const names = [say("web.you"), say("page_ayo.computer")];
        board.seat(
          settings.side === "north",
          settings.side === "north" ? names.toReversed() : names,
        );
      },
      show,
      actions: ({ your_turn, result, frames, record }) => [
        !result && Object.assign(button(say("page_ayo.hint"), hint), { disabled: !your_turn }),
        frames.length > 1 && button(say("page_play.review"), judge, result ? "primary" : ""),
        result &&
          h(
            "a",
            {
              class: "button",
              download: "ayo.ogn",
              href: `data:text/plain,${encodeURIComponent(record)}`,
            },
            say("page_ayo.save"),
          ),
      ],
    },
    view,
  );
  const complain = orShow((words) =>
    fill(match.remarks, h("div", { class: "callout blunder" }, words)),
  );

  /** @param {string} move */
  function sow(move) {
    if (match.legal?.includes(move)) match.act({ action: "move", move });
  }

  /** @type {(frame: AyoFrame, animate: boolean) => Promise<void>} */
  async function show(frame, animate) {
    const judged = review?.of === match.state ? review.moves[match.index] : undefined;
    const told = review?.of === match.state && (judged?.sentence ?? review.summary);
    fill(
      match.remarks,
      told && h("div", { class: `callout ${judged?.loss ? "mistake" : "good"}` }, told),
    );
    board.offer([], judged?.best);
    await board.show(frame, animate);
    if (frame === match.state?.frames.at(-1) && frame === match.state.frames[match.index]) {
      board.offer(match.state.legal);
    }
  }

  async function hint() {
    const { state } = match;
    await match.seek(Infinity);
    fill(match.remarks, working(say("page_play.thinking")));
    /** @type {AyoHint | void} */
    const advice = await match.request({ action: "hint" }).catch(complain);
    if (!advice || !state || state !== match.state) return;
    board.offer(state.legal, advice.move);
    fill(match.remarks, h("div", { class: "callout good" }, advice.sentence));
  }

  async function judge() {
    const { state } = match;
    fill(match.remarks, working(say("page_study.analysing")));
    /** @type {AyoVerdicts | void} */
    const answer = await match.request({ action: "review" }).catch(complain);
    if (!answer || !state || state !== match.state) return;
    review = { of: state, ...answer };
    review?.moves.forEach(({ loss }, index) => {
      const label = say("page_ayo.loss", { seeds: loss });
      match.moves.remark(index + 1, loss > 0 && h("span", { class: "badge mistake" }, label));
    });
    match.seek(Infinity);
  }

  const own = (/** @type {number} */ place) =>
    LETTERS[place + (match.state?.settings.side === "north" ? 6 : 0)];
  shortcuts(Object.fromEntries([0, 1, 2, 3, 4, 5].map((n) => [n + 1, () => sow(own(n))])), view);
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
