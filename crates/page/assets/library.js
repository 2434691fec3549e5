// The first page: a place to give a record, and the games given before.

/** @import {GameList, GameSummary, Side, Text} from "./types.js" */

import { ask, orShow, orToast } from "./api.js";
import { fill, h, setTitle, svg } from "./dom.js";
import { button, confirmed, iconButton, paragraphs, toast } from "./widgets.js";
import { inBoth, joined, say, versus } from "./words.js";

const NOTES_SHOWN = 3;

/**
 * Adds a record's games to the library, and opens the first.
 * @param {string | Blob} record
 * @param {Side} [side] Whose side of the board to sit at.
 */
export async function openRecord(record, side = "black") {
  /** @type {GameList} */
  const { games, notes } = await ask("games", { body: record });
  const added = games.length > 1 ? [say("page_library.added", { count: games.length })] : [];
  if (added.length + notes.length > 0) toast(...added, ...notes.slice(0, NOTES_SHOWN));
  location.hash = `#/review/${games[0].id}${side === "white" ? "/0/white" : ""}`;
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
  const give = (/** @type {string | Blob | undefined} */ record) => {
    fill(complaint);
    if (!record) return text.focus();
    take(record).catch(orShow((words) => fill(complaint, words)));
  };
  const chooser = h("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => {
    give(chooser.files?.[0]);
    chooser.value = "";
  });
  const buttons = h(
    "div",
    { class: "row" },
    button(action, () => give(text.value.trim() && text.value), "primary"),
    button(say("page_library.choose"), () => chooser.click()),
  );
  const element = h("div", { class: "record-box" }, text, complaint, buttons, chooser);
  const onPaste = (/** @type {ClipboardEvent} */ event) => {
    const isMending = event.target === text && text.value !== "";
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
  const example = async () => box.give(await (await fetch("/assets/example.kif")).blob());
  box.buttons.append(button(say("page_library.example"), example, "link"));
  const shelf = h("section", { class: "shelf" });
  const welcome = [h("h1", {}, say("page_library.title")), h("p", {}, say("page_library.lead"))];
  fill(
    root,
    h("div", { class: "narrow" }, h("header", { class: "hero" }, welcome), box.element, shelf),
  );

  /** @type {GameList} */
  const { games, notes } = await ask("games", { signal });
  const rows = games.map((game) => shelved(game));
  const search = h("input", {
    type: "search",
    "aria-label": say("page_library.search"),
    placeholder: say("page_library.search"),
    oninput() {
      const wanted = search.value.trim().toLowerCase();
      for (const row of rows) row.hidden = !row.textContent?.toLowerCase().includes(wanted);
    },
  });
  fill(
    shelf,
    h(
      "div",
      { class: "row apart" },
      h("h2", {}, say("page_library.shelf")),
      rows.length > 0 && search,
    ),
    h("div", { class: "callout mistake" }, paragraphs(notes)),
    rows.length > 0
      ? h("ul", { class: "card" }, rows)
      : h("p", { class: "muted" }, say("page_library.empty")),
  );
}

/** @param {GameSummary} game */
function shelved(game) {
  const added = inBoth((lang) => new Date(game.added * 1000).toLocaleDateString(lang));
  const remove = async () => {
    const question = say("page_library.remove_question", { game: versus(game) });
    if (!(await confirmed(question, say("page_library.remove")))) return;
    await ask(`games/${game.id}`, { method: "DELETE" }).then(() => row.remove(), orToast);
  };
  const details = joined([game.date ?? added, game.family, game.result, game.event]);
  const link = h(
    "a",
    { href: `#/review/${game.id}` },
    h("span", {}, h("strong", {}, versus(game)), h("span", { class: "muted" }, details)),
    game.levels.length > 0
      ? sparkline(game.win_rates)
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
