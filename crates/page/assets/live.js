// The game that the server follows, for a commentator.

/** @import {LiveEvent} from "./follow.js" */

import { latestOnly, orToast } from "./api.js";
import { fill, h, setTitle } from "./dom.js";
import { follow } from "./follow.js";
import { openRecord } from "./library.js";
import { levelSwitch } from "./level.js";
import { boot, settings } from "./settings.js";
import { Study } from "./study.js";
import { allowTrials } from "./trial.js";
import { button, dialog, working } from "./widgets.js";
import { say } from "./words.js";

/** @type {import("./main.js").View} */
export async function live(root, _, view) {
  setTitle(say("page_nav.live"));
  if (!boot.following) return void fill(root, notFollowing());
  const latest = latestOnly(view);
  const headline = h("p", { class: "headline", role: "status" });
  const away = h("p", { class: "row apart", hidden: true });
  const toPresent = button(say("page_live.back"), () => study?.visit(Infinity), "primary");
  const notice = h("div", { class: "callout mistake", role: "status" });
  /** @type {Study | undefined} */
  let study;
  let record = "";
  const tools = [
    levelSwitch(connect),
    button(say("page_live.overlay"), offerOverlay),
    button(say("page_play.review"), () => openRecord(record).catch(orToast)),
  ];
  fill(root, h("div", { class: "narrow hero" }, working(say("page_live.waiting")), notice));
  connect();

  function connect() {
    study?.begin(settings.level);
    follow(hear, true, latest());
  }

  /** @param {LiveEvent} event */
  function hear(event) {
    if (event.notice !== undefined) fill(notice, event.notice);
    if (event.lost) headline.classList.add("stale");
    if (event.game) {
      const atEnd = !study || isAtEnd(study);
      study ??= open(event.game);
      study.setGame(event.game, event.kept ?? 0);
      if (atEnd) study.seek(event.game.frames.length - 1);
      record = event.record ?? "";
      headline.classList.add("stale");
    }
    if (event.entry) study?.addEntry(event.entry);
    if (event.headline) fill(headline, event.headline).classList.remove("stale");
  }

  /** @param {import("./types.js").GameView} game */
  function open(game) {
    const banner = h("div", { class: "banner" }, headline, away, notice);
    const opened = new Study(game, view, { tools, banner, live: true });
    const latestMove = h("span", { class: "muted" });
    fill(away, latestMove, toPresent);
    opened.onDraw = () => {
      [headline.hidden, away.hidden] = [!isAtEnd(opened), isAtEnd(opened)];
      fill(latestMove, opened.game.result);
    };
    fill(root, opened.element);
    allowTrials(opened, view);
    opened.begin(settings.level);
    return opened;
  }
}

/** @param {Study} study */
const isAtEnd = (study) => !study.variation && study.index === study.game.frames.length - 1;

const notFollowing = () =>
  h(
    "div",
    { class: "narrow hero" },
    h("h1", {}, say("page_live.title")),
    boot.site && h("p", {}, say("page_site.only_served")),
    h("p", {}, say("page_live.help")),
    h("pre", {}, "kansosen serve --follow game.kif"),
  );

function offerOverlay() {
  const query = new URLSearchParams({ lang: settings.lang, level: settings.level });
  if (boot.token) query.set("token", boot.token);
  const href = `${location.origin}/overlay?${query}`;
  const address = h("input", {
    type: "text",
    readonly: true,
    value: href,
    "aria-label": say("page_live.overlay"),
  });
  address.addEventListener("focus", () => address.select());
  const buttons = [
    h("a", { class: "button", href, target: "_blank" }, say("page_live.preview")),
    h("button", { class: "button primary" }, say("page.close")),
  ];
  dialog(say("page_live.overlay"), [
    h("p", { class: "muted" }, say("page_live.overlay_help")),
    address,
    h("div", { class: "row end" }, buttons),
  ]);
}
