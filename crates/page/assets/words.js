// Sentences and figures. Each is kept in both languages, so that changing language redraws nothing.

/** @import {EntryView, Lang, Lesson, Severity, Side, Text} from "./types.js" */

import { boot } from "./settings.js";

/**
 * @typedef {Severity | Lesson} Kind
 * @typedef {string | {count: string, one: string, other: string}} Template
 */

/**
 * A sentence of the message files. Write the key out, so that a test can check that it exists.
 * @param {string} key
 * @param {Record<string, Text | string | number>} [values]
 * @returns {Text}
 */
export function say(key, values = {}) {
  const template = boot.messages[key];
  if (!template) throw new Error(`no message ${key}`);
  return inBoth((lang) => {
    let form = template[lang];
    if (typeof form !== "string") {
      const category = new Intl.PluralRules(lang).select(Number(values[form.count]));
      form = category === "one" ? form.one : form.other;
    }
    return form.replace(/\{(\w+)\}/g, (_, name) => inLang(values[name], lang));
  });
}

/** @param {(lang: Lang) => string} text */
export const inBoth = (text) => ({ en: text("en"), ja: text("ja") });

/** @type {(value: Text | string | number, lang: Lang) => string} */
export const inLang = (value, lang) => (typeof value === "object" ? value[lang] : String(value));

/**
 * Joins the parts that are there.
 * @param {(Text | string | null | undefined)[]} parts
 */
export const joined = (parts, separator = " · ") =>
  inBoth((lang) => parts.flatMap((part) => (part ? [inLang(part, lang)] : [])).join(separator));

/** @param {number} fraction */
export const percent = (fraction) => `${Math.round(fraction * 100)}%`;

/** @param {number} fraction */
export const chance = (fraction) => (fraction < 0.005 ? "<1%" : percent(fraction));

/**
 * What a move gave up, as the difference of the two win rates that a reader sees.
 * @param {EntryView} entry
 */
export function cost({ win_rate, played }) {
  const points = Math.round(win_rate * 100) - Math.round((win_rate - (played?.loss ?? 0)) * 100);
  return points > 0 ? `−${points}` : "";
}

/** @typedef {{black: Text | string | null, white: Text | string | null, handicap?: unknown}} Players */

/** @type {(side: Side, game?: {handicap?: unknown}) => Text} */
export function sideName(side, game) {
  if (game?.handicap) return side === "black" ? say("side.receiver") : say("side.giver");
  return side === "black" ? say("side.black") : say("side.white");
}

/** @param {Players} game */
export const versus = (game) =>
  say("page.versus", {
    black: game.black ?? sideName("black", game),
    white: game.white ?? sideName("white", game),
  });

/** @param {{south: string | null, north: string | null}} game */
export const ayoVersus = ({ south, north }) =>
  say("page.versus", { black: south ?? say("ayo.south"), white: north ?? say("ayo.north") });

/** @param {Kind} kind */
export const kindName = (kind) =>
  ({
    slip: say("page_kind.slip"),
    mistake: say("page_kind.mistake"),
    blunder: say("page_kind.blunder"),
    avoidable_mistake: say("lesson.avoidable_mistake"),
    hard_mistake: say("page_kind.hard_mistake"),
    good_move: say("lesson.good_move"),
    found_mate: say("lesson.found_mate"),
    missed_mate: say("lesson.missed_mate"),
    early_resignation: say("lesson.early_resignation"),
  })[kind];

/** Old and variant forms of the kanji in names, each before its usual form. */
const VARIANTS =
  "髙高 﨑崎 嵜崎 𠮷吉 邊辺 邉辺 齋斎 齊斉 濵浜 濱浜 澤沢 廣広 德徳 國国 龍竜 惠恵 眞真 櫻桜 瀨瀬";
const USUAL = new Map(VARIANTS.split(" ").map(([old, usual]) => [old, usual]));

/**
 * Text as a search compares it: case, width, spaces and the form of a kanji do not count.
 * @param {string} text
 */
export function searchable(text) {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Variation_Selector}]/gu, "");
  return Array.from(plain, (letter) => USUAL.get(letter) ?? letter).join("");
}
