// What is said of the position on the board: the move before it, the moves open in it, and the
// record's own comments.

/** @import {EntryView, Frame, ReasonView, Text} from "./types.js" */
/** @import {Arrow} from "./board-art.js" */
/** @import {Child} from "./dom.js" */
/** @import {Study, Tried, Variation} from "./study.js" */

import { byRank } from "./by-rank.js";
import { forBlack } from "./chart.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { chips } from "./move-list.js";
import { isMissed, marked } from "./reasons.js";
import { turnOf } from "./sfen.js";
import { badge, button, paragraphs, working } from "./widgets.js";
import { chance, cost, inBoth, say, sideName } from "./words.js";

const CANDIDATES = 3;
const LEAST_ARROW_CHANCE = 0.08;

/**
 * A review that an earlier release stored has only the first thoughts.
 * @param {EntryView} entry
 */
const choicesOf = (entry) => entry.forecast?.choices ?? entry.human;

/** @type {(entry: EntryView, move?: string, firstThought?: number) => number | undefined} */
const chanceOf = ({ forecast }, move, firstThought) =>
  forecast ? forecast.choices.find((it) => it.move === move)?.probability : firstThought;

/** @type {(entry: EntryView) => Arrow[]} */
export function arrowsOf(entry) {
  const best = entry.line[0]?.move;
  const likely = choicesOf(entry)
    .slice(0, CANDIDATES)
    .filter(({ move, probability }) => move !== best && probability >= LEAST_ARROW_CHANCE);
  /** @type {Arrow[]} */
  const arrows = likely.map(({ move, probability }) => ({
    move,
    style: "human",
    weight: probability,
    label: chance(probability),
  }));
  if (best)
    arrows.push({
      move: best,
      style: "engine",
      label: chance(chanceOf(entry, best, entry.best_probability) ?? 0),
    });
  return arrows;
}

/**
 * An engine's line, in which each position knows Black's win rate and the moves that follow.
 * @type {(frames: Frame[], black: number) => Tried[]}
 */
export const rated = (frames, black) =>
  frames.map((frame, index) => ({ ...frame, black, ahead: frames.slice(index + 1) }));

/** @param {EntryView} entry */
const bestLine = (entry) => rated(entry.line, forBlack(entry, entry.win_rate));

/**
 * Moves that go on from the position on the board.
 * @type {(study: Study, label: Child, frames: Tried[]) => HTMLElement}
 */
function line(study, label, frames) {
  const before = study.explored;
  const seek = (/** @type {number} */ at) =>
    study.explore([...before, ...frames], before.length + at);
  return h("div", { class: "line" }, h("h3", {}, label), chips(frames, -1, seek));
}

/**
 * Puts a reason's line on the board, where it can be seen best.
 * @type {(study: Study, ply: number, reason: ReasonView) => {frames: Tried[], show: () => void}}
 */
function reasonLine(study, ply, reason) {
  const basis = study.entries[isMissed(reason) ? ply - 1 : ply];
  const frames = basis ? rated(reason.line, forBlack(basis, basis.win_rate)) : reason.line;
  const shown = marked(frames, [reason]);
  const show = () => {
    study.seek(ply - 1);
    study.explore(shown, Math.max(0, reason.shown_after - 1));
  };
  return { frames: shown, show };
}

/** @type {(study: Study, ply: number, reason: ReasonView) => HTMLElement} */
function why(study, ply, reason) {
  const { frames, show } = reasonLine(study, ply, reason);
  const label = [reason.name, " ", button(say("page_study.show"), show, "link")];
  return h("div", { class: "told why" }, line(study, label, frames));
}

/** @param {Study} study */
const summary = ({ summary: { story, assessments, advice } }) =>
  h(
    "div",
    { class: "told summary" },
    story.length > 0 && h("p", {}, joinedSentences(story)),
    assessments.length > 0 && h("p", { class: "assessment" }, joinedSentences(assessments)),
    advice.map((sentence) => h("p", { class: "callout advice" }, sentence)),
  );

/** @param {Text[]} sentences */
const joinedSentences = (sentences) =>
  inBoth((lang) => sentences.map((sentence) => sentence[lang]).join(lang === "ja" ? "" : " "));

/** @type {(study: Study, frame: Frame) => HTMLElement[]} */
const fromTheRecord = (study, { comments, branches = [] }) => [
  ...(comments ? [h("blockquote", { class: "comment" }, comments.join("\n"))] : []),
  ...branches.map((branch) => line(study, say("page_study.branch"), branch)),
];

/** @type {(study: Study) => Child[]} */
export function aboutPosition(study) {
  const { index, game } = study;
  const [frame, entry] = [game.frames[index], study.entries[index]];
  const moment = study.moments.find(({ ply }) => ply === index + 1);
  const side = sideName(turnOf(frame.sfen), game);
  const isLast = index === game.frames.length - 1;
  const title = isLast ? game.result : say("page_study.to_move", { ply: index + 1, side });
  const told = moment
    ? h("div", { class: `told callout ${moment.kind}` }, paragraphs(moment.sentences))
    : h("div", { class: "told prose" }, paragraphs(entry?.notes ?? []));
  const reasons = entry?.played?.reasons ?? [];
  return [
    index === 0 && summary(study),
    h("h2", {}, title),
    lastMove(study),
    entry ? candidates(study, entry) : study.analysing && working(say("page_study.analysing")),
    told,
    reasons.map((reason) => why(study, index + 1, reason)),
    entry &&
      entry.line.length > 0 &&
      !reasons.some(isMissed) &&
      line(study, say("page_study.best_line"), bestLine(entry)),
    entry?.forecast && byRank(entry.forecast),
    fromTheRecord(study, frame),
  ];
}

/** @param {Study} study */
function lastMove(study) {
  const played = study.entries[study.index - 1]?.played;
  if (!played?.severity) return null;
  const [reason] = played.reasons;
  return h(
    "p",
    { class: "last-move" },
    h("strong", {}, study.game.frames[study.index].text),
    badge(played.severity),
    reason && button(reason.name, reasonLine(study, study.index, reason).show, "link"),
    button(say("page_study.what_instead"), () => study.seek(study.index - 1), "link"),
  );
}

/** @type {(study: Study, entry: EntryView) => Child} */
function candidates(study, entry) {
  const [best, next] = [entry.line[0], study.game.frames[study.index + 1]];
  const singled = [
    { ...best, probability: chanceOf(entry, best?.move, entry.best_probability) },
    { ...next, probability: chanceOf(entry, next?.move, entry.played?.probability) },
  ];
  const rows = [...choicesOf(entry).slice(0, CANDIDATES), ...singled].filter(
    ({ move }, index, all) => move && all.findIndex((other) => other.move === move) === index,
  );
  if (rows.length === 0) return null;
  const row = (/** @type {typeof rows[0]} */ { move = "", text, probability }) => {
    const [isBest, isPlayed] = [move === best?.move, move === next?.move];
    const bar = h("i", { class: isBest ? "engine" : "human" });
    bar.style.width = `${(probability ?? 0) * 100}%`;
    const disabled = !isBest && !isPlayed && !study.tryMove;
    const onclick = () =>
      isPlayed ? study.step(1) : isBest ? study.explore(bestLine(entry), 0) : study.tryMove?.(move);
    return h(
      "button",
      { type: "button", class: "candidate", disabled, onclick },
      h("span", { class: "move" }, text),
      h(
        "span",
        { class: "tags" },
        isBest && h("span", { class: "badge best" }, say("page_study.best")),
        isPlayed && h("span", { class: "badge" }, say("page_study.played"), " ", cost(entry)),
      ),
      h("span", { class: "bar" }, bar),
      h("span", { class: "number" }, probability === undefined ? "" : chance(probability)),
    );
  };
  const heading = entry.forecast
    ? say("page_study.would_play", { players: entry.forecast.players })
    : say("page_study.first_thoughts");
  const note =
    entry.forecast?.provisional && h("p", { class: "muted" }, say("page_study.provisional"));
  return h("div", { class: "candidates" }, h("h3", {}, heading), rows.map(row), note);
}

/** @type {(study: Study, variation: Variation) => Child[]} */
export function aboutVariation(study, { frames, at }) {
  const tried = frames.slice(0, at + 1).findLast((frame) => frame.verdict !== undefined);
  const verdict = tried?.verdict;
  const leave = button([icon("close"), say("page_study.leave")], () => study.seek(study.index));
  return [
    verdict === null && working(say("page_study.judging")),
    verdict &&
      h(
        "div",
        { class: `callout verdict ${verdict.severity ?? "good"}`, role: "status" },
        h("p", {}, h("strong", {}, tried.text), " ", verdict.severity && badge(verdict.severity)),
        paragraphs(verdict.sentences),
      ),
    h(
      "div",
      { class: "row apart" },
      h("h2", {}, say("page_study.variation", { ply: study.index + 1 })),
      leave,
    ),
    chips(frames, at, (index) => study.explore(frames, index)),
    fromTheRecord(study, frames[at]),
  ];
}
