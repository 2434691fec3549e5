// The list beside the board: the game's key moments, its openings and castles, and how it was analysed.

/** @import {MomentView, ReasonView, Text} from "./types.js" */
/** @import {Child} from "./dom.js" */
/** @import {Study} from "./study.js" */

import { h } from "./dom.js";
import { badge, paragraphs, working } from "./widgets.js";
import { joined, say, sideName } from "./words.js";

/**
 * A mistake's first sentence is its cost, which says less than a concrete reason does.
 * @type {(reason: ReasonView | undefined, sentences: Text[]) => Text}
 */
const gist = (reason, [first, ...rest]) =>
  reason && reason.kind !== "positional" ? joined([reason.name, ...rest]) : first;

/** @type {(study: Study) => Child[]} */
export function story(study) {
  const item = (/** @type {MomentView} */ { ply, kind, sentences }) =>
    h(
      "button",
      { type: "button", class: "moment", "data-ply": ply, onclick: () => study.visit(ply - 1) },
      h(
        "span",
        { class: "row" },
        h("span", { class: "number" }, ply),
        h("strong", {}, study.game.frames[ply]?.text),
        badge(kind),
      ),
      h("span", { class: "muted" }, gist(study.entries[ply - 1]?.played?.reasons[0], sentences)),
    );
  const { moments, method } = study;
  const opening = h("div", { class: "prose" }, paragraphs(study.game.opening));
  if (study.live) return [opening];
  return [
    study.analysing && moments.length === 0 && working(say("page_study.moments_soon")),
    method.length > 0 &&
      moments.length === 0 &&
      h("p", { class: "muted" }, say("page_study.no_moments")),
    moments.map(item),
    h("h3", {}, say("page_study.formations")),
    opening,
    method.length > 0 && h("h3", {}, say("page_study.method")),
    method.length > 0 &&
      h(
        "div",
        { class: "prose muted" },
        paragraphs([
          say("page_chart.practical_help", { black: sideName("black", study.game) }),
          say("page_chart.hardness_help"),
          say("page_chart.risk_help"),
          ...(study.game.seconds.some(Boolean) ? [say("page_chart.time_help")] : []),
          ...method,
        ]),
      ),
  ];
}
