// What the server tells the page at the start, and the reader's own choices, kept in the browser.

/** @import {Boot, Lang} from "./types.js" */
/** @import {Template} from "./words.js" */

const KEY = "kansosen-settings-1";

/** @type {Boot & {messages: Record<string, Record<Lang, Template>>}} */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "{}");

const browserLang = navigator.languages
  .map((tag) => tag.slice(0, 2))
  .find((id) => id === "ja" || id === "en");

/** @type {{lang: Lang, level: string, pieces: string, theme: string, arrows: boolean, player: string | null, problem: string | null, goal: string, nodes: number}} */
export const settings = {
  lang: boot.lang_chosen ? boot.lang : (browserLang ?? boot.lang),
  level: boot.level,
  pieces: "kanji",
  theme: "system",
  arrows: true,
  player: null,
  problem: null,
  goal: "mate",
  // Only the site reads this.
  nodes: 50_000,
  ...stored(),
};

// A browser may refuse storage, as some do to a file. The choices then last as long as the page.
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Partial<typeof settings>} choices */
export function remember(choices) {
  Object.assign(settings, choices);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...choices }));
  } catch {
    // See `stored`.
  }
}
