// A player's report: what to practise, with boards from their own games, and the figures.

/** @import {ExampleView, HabitView, PlayerView, TableView} from "./types.js" */
/** @import {Arrow} from "./board-art.js" */
/** @import {Child} from "./dom.js" */

import { Board } from "./board.js";
import { h } from "./dom.js";
import { turnOf } from "./sfen.js";
import { card, paragraphs } from "./widgets.js";
import { say } from "./words.js";

/**
 * @param {PlayerView} report
 * @param {(habit: HabitView) => Child} [drills] Gives a habit's link to its drills, where there are any.
 * @returns {Child[]}
 */
export function playerReport({ heading, assessment, habits, tables, notes }, drills) {
  const habit = (/** @type {HabitView} */ it) =>
    h(
      "section",
      { class: "card habit" },
      h("div", { class: "row apart" }, h("h3", {}, it.name), drills?.(it)),
      h("p", {}, it.advice),
      h("div", { class: "examples" }, it.examples.map(example)),
    );
  const key = habits.length > 0 ? say("page_player.arrows") : say("page_player.no_habits");
  return [
    h("h1", {}, heading),
    assessment && h("p", { class: "assessment" }, assessment),
    h("div", {}, h("h2", {}, say("page_player.practise")), h("p", { class: "muted" }, key)),
    habits.map(habit),
    tables.map(table),
    h("div", { class: "prose muted" }, paragraphs(notes)),
  ];
}

/** @param {ExampleView} mistake */
function example({ game, ply, sfen, played, best, title, sentences }) {
  const [board, side] = [new Board(), turnOf(sfen)];
  board.show({ sfen, check: false });
  board.flip(side === "white");
  /** @type {Arrow[]} */
  const better = best ? [{ move: best, style: "engine" }] : [];
  board.point([{ move: played, style: "danger" }, ...better]);
  board.element.inert = true;
  const href = game && `#/review/${game}/${ply - 1}/${side}`;
  return h(
    "figure",
    {},
    board.element,
    h(
      "figcaption",
      { class: "prose" },
      href ? h("a", { href }, title) : h("strong", {}, title),
      paragraphs(sentences),
    ),
  );
}

/** @param {TableView} figures */
function table({ title, rows: [headings, ...rows] }) {
  const row = (/** @type {typeof headings} */ [name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const whole = h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map(row)));
  return card(title, h("div", { class: "figures", tabindex: 0 }, whole));
}
