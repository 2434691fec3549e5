// A small chart of how each candidate's chance changes from 10 kyu to professional.

/** @import {CurveView, PlayerForecastView} from "./types.js" */

import { h, svg } from "./dom.js";
import { boot } from "./settings.js";
import { percent, say } from "./words.js";

const BOX = { width: 320, height: 132, left: 36, right: 300, top: 8, bottom: 112 };
/** The ranks that are named on the axis, with their strengths. */
const TICKS = { "10k": -9, "5k": -4, "1d": 1, "5d": 5, pro: 10 };
let isOpen = false;

/** @param {number} strength */
function x(strength) {
  const share = (strength - TICKS["10k"]) / (TICKS.pro - TICKS["10k"]);
  return BOX.left + Math.max(0, share) * (BOX.right - BOX.left);
}

/** @param {PlayerForecastView} forecast */
export function byRank({ by_rank: curves, strength }) {
  if (curves.length < 2) return null;
  const peak = Math.max(...curves.flatMap(({ chances }) => chances.map(([, it]) => it)));
  const top = Math.min(1, Math.ceil(peak * 5) / 5);
  const y = (/** @type {number} */ chance) => BOX.bottom - (chance / top) * (BOX.bottom - BOX.top);
  const rules = [0, top / 2, top].flatMap((level) => [
    svg("path", { class: "rule", d: `M${BOX.left} ${y(level)}H${BOX.right}` }),
    svg("text", { class: "level", x: BOX.left - 5, y: y(level) + 4 }, percent(level)),
  ]);
  const ticks = Object.entries(TICKS).map(([id, at]) => {
    const name =
      id === "pro" ? say("page_chart.pro") : boot.levels.find((it) => it.id === id)?.name;
    return svg("text", { x: x(at), y: BOX.height - 4 }, name);
  });
  /** @type {(curve: CurveView, place: number) => SVGElement} */
  const line = ({ chances }, place) => {
    const points = chances.map(([at, chance]) => `${x(at)} ${y(chance)}`);
    return svg("path", { class: `curve series-${place}`, d: `M${points.join("L")}` });
  };
  /** @type {(curve: CurveView, place: number) => HTMLElement} */
  const key = ({ text, chances }, place) =>
    h(
      "li",
      { class: `series-${place}` },
      h("i", { class: "swatch" }),
      h("strong", {}, text),
      ` ${percent(chances[0][1])} → ${percent(chances[chances.length - 1][1])}`,
    );
  const here = svg("path", { class: "here", d: `M${x(strength)} ${BOX.top}V${BOX.bottom}` });
  const frame = { viewBox: `0 0 ${BOX.width} ${BOX.height}`, "aria-hidden": "true" };
  const element = h(
    "details",
    { class: "by-rank", open: isOpen },
    h("summary", {}, say("page_chart.by_rank")),
    svg("svg", frame, rules, ticks, here, curves.map(line)),
    h("ul", {}, curves.map(key)),
    h("p", { class: "muted" }, say("page_chart.by_rank_help")),
  );
  element.addEventListener("toggle", () => (isOpen = element.open));
  return element;
}
