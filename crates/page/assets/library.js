// The first page: a place to give a record, and the games given before.

/** @import {AyoSummary, GameList, GameSummary, Text} from "./types.js" */

import { ask, fetchFile, orShow, orToast } from "./api.js";
import { heightOf } from "./ayo-chart.js";
import { backupTools, importLibrary, isLibrary } from "./backup.js";
import { fill, h, setTitle, svg } from "./dom.js";
import { button, confirmed, iconButton, paragraphs, toast } from "./widgets.js";
import { ayoVersus, inBoth, joined, say, searchable, versus } from "./words.js";

/** @type {(record: string | Blob, words: Text) => Text} */
export const inFile = (record, words) =>
  joined([record instanceof File ? record.name : null, words], ": ");

/**
 * Adds a record's games to the library, and opens the first. An exported library is imported.
 * @param {string | Blob} record
 * @param {boolean} [isSecond] Whether to sit at the side of the player who moved second.
 */
export async function openRecord(record, isSecond = false) {
  if (isLibrary(record)) return importLibrary(record);
  const href = await addRecord(record);
  location.hash = isSecond ? `${href}/0/${href.startsWith("#/ayo") ? "north" : "white"}` : href;
}

/**
 * Gives the address of the record's first game.
 * @param {string | Blob} record
 */
export async function addRecord(record) {
  /** @type {GameList} */
  const { games, ayo_games, notes, new_games } = await ask("games", { body: record });
  const read = games.length + ayo_games.length;
  const [added, known] = [{ count: new_games }, { count: read - new_games }];
  toast(
    ...(read > 1 && added.count > 0 ? [say("page_library.added", added)] : []),
    ...(known.count > 0 ? [say("page_library.known", known)] : []),
    ...notes.map((note) => inFile(record, note)),
  );
  return (games[0] ? shogiRow(games[0]) : ayoRow(ayo_games[0])).href;
}

/**
 * A box for a record, which may be typed, pasted or chosen as a file.
 * @param {{label: Text, action: Text, rows: number}} form
 * @param {(record: string | Blob) => Promise<unknown>} take
 * @param {AbortSignal} signal
 */
export function recordBox({ label, action, rows }, take, signal) {
  const text = h("textarea", {
    rows,
    "aria-label": label,
    placeholder: label,
    spellcheck: "false",
  });
  const complaint = h("div", { class: "callout blunder", role: "alert" });
  /** Whether the box holds what was last given. A paste then replaces it, unless it has been edited. */
  let isSpent = false;
  text.addEventListener("input", () => (isSpent = false));
  const give = (/** @type {string | Blob | undefined} */ record) => {
    isSpent = true;
    if (!record || (typeof record === "string" && !record.trim())) {
      fill(complaint, say("page_library.nothing_given"));
      return text.focus();
    }
    fill(complaint);
    take(record).catch(orShow((words) => fill(complaint, inFile(record, words))));
  };
  const chooser = h("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => {
    give(chooser.files?.[0]);
    chooser.value = "";
  });
  const buttons = h(
    "div",
    { class: "row" },
    button(action, () => give(text.value), "primary"),
    button(say("page_library.choose"), () => chooser.click()),
  );
  const element = h("div", { class: "record-box" }, text, complaint, buttons, chooser);
  const onPaste = (/** @type {ClipboardEvent} */ event) => {
    const isMending = event.target === text && text.value !== "" && !isSpent;
    if (isMending || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    text.value = event.clipboardData?.getData("text") ?? "";
    give(event.clipboardData?.files[0] ?? text.value);
  };
  document.addEventListener("paste", onPaste, { signal });
  return { element, buttons, give };
}

/** @type {import("./main.js").View} */
export async function library(root, _, signal) {
  setTitle(say("page_nav.review"));
  const form = { label: say("page_library.paste"), action: say("page_library.review"), rows: 5 };
  const box = recordBox(form, openRecord, signal);
  const example = () =>
    fetchFile("/assets/example.kif").then(({ file }) => box.give(file), orToast);
  box.buttons.append(button(say("page_library.example"), example, "link"));
  const shelf = h("section", { class: "shelf" });
  const welcome = [h("h1", {}, say("page_library.title")), h("p", {}, say("page_library.lead"))];
  fill(
    root,
    h("div", { class: "narrow" }, h("header", { class: "hero" }, welcome), box.element, shelf),
  );

  /** @type {GameList} */
  const { games, ayo_games, notes } = await ask("games", { signal });
  const all = [...games.map(shogiRow), ...ayo_games.map(ayoRow)];
  const rows = all.toSorted((one, other) => other.game.added - one.game.added).map(shelved);
  const noHits = h("p", { class: "muted", role: "status" });
  const search = h("input", {
    type: "search",
    "aria-label": say("page_library.search"),
    placeholder: say("page_library.search"),
    oninput() {
      const wanted = searchable(search.value);
      for (const row of rows) row.hidden = !searchable(row.textContent).includes(wanted);
      fill(noHits, rows.every((row) => row.hidden) && say("page_library.no_hits"));
    },
  });
  fill(
    shelf,
    h(
      "div",
      { class: "row apart" },
      h("h2", {}, say("page_library.shelf")),
      games.length > 0 && h("a", { href: "#/review/player" }, say("page_player.title")),
      rows.length > 0 && search,
    ),
    h("div", { class: "callout mistake" }, paragraphs(notes)),
    noHits,
    rows.length > 0
      ? h("ul", { class: "card" }, rows)
      : h("p", { class: "muted" }, say("page_library.empty")),
    backupTools(),
  );
}

/** @param {GameSummary} game */
const shogiRow = (game) => ({
  game,
  href: `#/review/${game.id}`,
  title: versus(game),
  kind: game.family,
  heights: game.win_rates,
});

/** @param {AyoSummary} game */
const ayoRow = (game) => ({
  game,
  href: `#/ayo/review/${game.id}`,
  title: ayoVersus(game),
  kind: game.rules_name,
  heights: game.margins.map(heightOf),
});

/** @param {ReturnType<typeof shogiRow | typeof ayoRow>} row */
function shelved({ game, href, title, kind, heights }) {
  const added = inBoth((lang) => new Date(game.added * 1000).toLocaleDateString(lang));
  const remove = async () => {
    const question = say("page_library.remove_question", { game: title });
    if (!(await confirmed(question, say("page_library.remove")))) return;
    await ask(`games/${game.id}`, { method: "DELETE" }).then(() => row.remove(), orToast);
  };
  const details = joined([game.date ?? added, kind, game.result, game.event]);
  const link = h(
    "a",
    { href },
    h("span", {}, h("strong", {}, title), h("span", { class: "muted" }, details)),
    heights.length > 0
      ? sparkline(heights)
      : h("span", { class: "badge" }, say("page_library.unreviewed")),
  );
  const row = h("li", {}, link, iconButton("remove", say("page_library.remove"), remove));
  return row;
}

/** @param {number[]} rates */
function sparkline(rates) {
  const step = 100 / Math.max(1, rates.length - 1);
  const points = rates.map((rate, index) => `${index * step} ${31 - rate * 30}`).join("L");
  return svg(
    "svg",
    { class: "sparkline", viewBox: "0 0 100 32", "aria-hidden": "true" },
    svg("path", { class: "area", d: `M0 16L${points}V16Z` }),
    svg("path", { class: "engine", d: `M${points}` }),
  );
}
