// One game of the library, with its review as it arrives.

/** @import {ReviewView, EntryView, GameView, Text} from "./types.js" */

import { ask, fetchFile, latestOnly, listen, orShow, orToast } from "./api.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { levelSwitch } from "./level.js";
import { offerLink } from "./link.js";
import { boot, settings } from "./settings.js";
import { Study } from "./study.js";
import { allowTrials } from "./trial.js";
import { button, dialog, iconButton, toast } from "./widgets.js";
import { say } from "./words.js";

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 300;

/** @type {import("./main.js").View} */
export async function review(root, [id, index, side], view) {
  /** @type {GameView} */
  const game = await ask(`games/${id}?book=false`, { signal: view });
  const latest = latestOnly(view);
  const banner = h("div", { class: "banner" });
  const download = button([icon("download"), say("page_review.download")], () =>
    offerFiles(id).catch(orToast),
  );
  const again = iconButton("again", say("page_review.again"), () => analyse(true));
  const place = () => `${study.index}${study.board.flipped ? "/white" : ""}`;
  /** @type {(answer: {record: string}) => Promise<void>} */
  const offer = ({ record }) => offerLink(record, place());
  const share = () => ask(`games/${id}/record`).then(offer, orToast);
  const link = boot.site && iconButton("link", say("page_link.title"), share);
  const tools = [levelSwitch(() => analyse(false)), download, link, again];
  const study = new Study(game, view, { tools, banner });
  fill(root, study.element);
  allowTrials(study, view);
  study.board.flip(side === "white");
  study.seek(Number.parseInt(index) || 0);
  study.onDraw = keepAddress(() => `#/review/${id}/${place()}`, view);
  analyse(false);
  // The board does not wait for the opening book, which the site has to download.
  const addBook = (/** @type {GameView} */ whole) => study.setOpening(whole.opening);
  ask(`games/${id}`, { signal: view }).then(
    addBook,
    orShow(() => {}),
  );

  /** @param {boolean} afresh */
  function analyse(afresh) {
    const [signal, all] = [latest(), game.frames.length];
    const bar = h("progress", { max: all, "aria-label": say("page_study.analysing") });
    const label = h("span", {}, say("page_review.waiting"));
    fill(banner, h("div", { class: "progress" }, bar, label));
    download.disabled = true;
    study.begin(settings.level);
    /** A draft stays whole until the review replaces it, so that no figure contradicts another. */
    let hasDraft = false;
    const seen = new Set();
    /** @param {{entry?: EntryView, draft?: ReviewView, review?: ReviewView, notice?: Text}} event */
    const hear = ({ entry, draft, review: finished, notice }) => {
      if (notice) toast(notice);
      if (entry) {
        const done = (bar.value = seen.add(entry.ply).size);
        if (hasDraft) return;
        study.addEntry(entry);
        fill(
          label,
          done < all ? say("page_review.progress", { done, all }) : say("page_review.confirming"),
        );
      } else if (draft) {
        hasDraft = true;
        seen.clear();
        bar.value = 0;
        fill(label, say("page_review.deepening"));
        // So few nodes misjudge a player's strength by several ranks.
        study.finish({ ...draft, assessments: [] });
      } else if (finished) {
        fill(banner);
        download.disabled = false;
        study.finish(finished);
      }
    };
    const path = `games/${id}/review?level=${settings.level}&again=${afresh}`;
    listen(`${path}&draft=true`, { method: "POST", signal }, hear)
      .then(() => (hasDraft ? listen(path, { method: "POST", signal }, hear) : undefined))
      .catch(
        orShow((words) => {
          const retry = button(say("page.retry"), () => analyse(afresh));
          const alert = { class: "callout blunder row apart", role: "alert" };
          fill(banner, h("div", alert, words, retry));
          study.setAnalysing(false);
        }),
      );
  }
}

/**
 * Keeps the move in the address, so that a reload or a bookmark comes back to it.
 * It gives the function to call at each change.
 * @type {(address: () => string, view: AbortSignal) => () => void}
 */
export function keepAddress(address, view) {
  let timer = 0;
  let kept = location.hash;
  const write = () => {
    // A link changes the address a moment before the view hears that it is left.
    if (view.aborted || location.hash !== kept) return;
    history.replaceState(null, "", address());
    kept = location.hash;
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(write, ADDRESS_DELAY_MS);
  };
}

/** @param {string} id */
async function offerFiles(id) {
  const files = [
    { format: "kif", name: say("page_review.kif"), help: say("page_review.kif_help") },
    { format: "kifu", name: say("page_review.kifu"), help: say("page_review.kifu_help") },
    { format: "html", name: say("page_review.html"), help: say("page_review.html_help") },
  ].map(({ format, name, help }) => {
    const text = [h("strong", {}, name), h("span", { class: "muted" }, help)];
    return h("button", { class: "option", value: format }, text);
  });
  const close = h("button", { class: "button" }, say("page.close"));
  const format = await dialog(say("page_review.download"), [
    files,
    h("div", { class: "row end" }, close),
  ]);
  if (!format) return;
  const query = new URLSearchParams({ level: settings.level, format, lang: settings.lang });
  const { file, losses } = await fetchFile(`games/${id}/review?${query}`);
  h("a", { href: URL.createObjectURL(file), download: file.name }).click();
  toast(...losses);
}
