// The bar at the top of every page, and the reader's settings.

/** @import {Child} from "./dom.js" */

import { h, translate } from "./dom.js";
import { boot, remember, settings } from "./settings.js";
import { button, dialog, iconButton, segmented, shortcuts } from "./widgets.js";
import { inBoth, say } from "./words.js";

/**
 * Builds the page, and gives the element that its views fill.
 * @param {Child} navigation
 */
export function shell(navigation) {
  const main = h("main", { tabindex: -1 });
  const switchLanguage = () => choose({ lang: settings.lang === "ja" ? "en" : "ja" });
  const bar = h(
    "header",
    { class: "top" },
    h(
      "a",
      { class: "brand", href: navigation ? "#/" : null },
      h("span", { class: "seal", lang: "ja", "aria-hidden": "true" }, "感"),
      say("page.brand"),
    ),
    navigation,
    h(
      "div",
      { class: "row" },
      button(say("page.other_language"), switchLanguage, "quiet"),
      iconButton("settings", say("page_settings.title"), showSettings),
    ),
  );
  document.body.append(bar, main);
  shortcuts({ "?": showSettings }, new AbortController().signal);
  choose({});
  // What was out of the page when the language changed is translated as it comes back.
  const translateAdded = (/** @type {MutationRecord[]} */ changes) =>
    changes.forEach(({ addedNodes }) => addedNodes.forEach(translate));
  new MutationObserver(translateAdded).observe(document.body, { childList: true, subtree: true });
  return main;
}

/** @param {Partial<typeof settings>} choices */
function choose(choices) {
  remember(choices);
  const page = document.documentElement;
  page.lang = settings.lang;
  Object.assign(page.dataset, { theme: settings.theme, pieces: settings.pieces });
  translate(page);
}

function showSettings() {
  const languages = [
    { id: "ja", name: inBoth(() => "日本語") },
    { id: "en", name: inBoth(() => "English") },
  ];
  const faces = [
    { id: "kanji", name: say("page_settings.kanji") },
    { id: "letters", name: say("page_settings.letters") },
  ];
  const themes = [
    { id: "system", name: say("page_settings.system") },
    { id: "light", name: say("page_settings.light") },
    { id: "dark", name: say("page_settings.dark") },
  ];
  const depths = [
    { id: "10000", name: say("page_settings.quick") },
    { id: "50000", name: say("page_settings.usual") },
    { id: "250000", name: say("page_settings.deep") },
  ];
  const isAyo = document.querySelector(".ayo") !== null;
  const keys = [
    { key: "← →", does: say("page_settings.step") },
    { key: "Home End", does: say("page_settings.ends") },
    { key: "P N", does: say("page_settings.moments") },
    { key: "F", does: say("page_board.flip") },
    isAyo
      ? { key: "1–6", does: say("page_ayo.keys") }
      : { key: "A", does: say("page_board.arrows") },
    { key: "Esc", does: say("page_study.leave") },
    ...(isAyo ? [] : [{ key: "Tab Enter", does: say("page_settings.move") }]),
  ].flatMap(({ key, does }) => [
    h(
      "dt",
      {},
      key.split(" ").map((name) => h("kbd", {}, name)),
    ),
    h("dd", {}, does),
  ]);
  dialog(say("page_settings.title"), [
    segmented(say("page_settings.language"), languages, settings.lang, (lang) => choose({ lang })),
    !isAyo &&
      segmented(say("page_settings.pieces"), faces, settings.pieces, (pieces) =>
        choose({ pieces }),
      ),
    segmented(say("page_settings.theme"), themes, settings.theme, (theme) => choose({ theme })),
    boot.site &&
      !isAyo &&
      segmented(say("page_settings.depth"), depths, String(settings.nodes), (nodes) =>
        choose({ nodes: Number(nodes) }),
      ),
    h("dl", { class: "keys" }, keys),
    h(
      "div",
      { class: "row end" },
      h("button", { class: "button primary", autofocus: true }, say("page.close")),
    ),
  ]);
}
