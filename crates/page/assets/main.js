// Shows the view that the address names. Leaving a view cancels its requests.

/** @import {Text} from "./types.js" */
/** @import {Icon} from "./icons.js" */

import { latestOnly, orShow } from "./api.js";
import { ayo } from "./ayo.js";
import { fill, h, set } from "./dom.js";
import { drills } from "./drills.js";
import { icon } from "./icons.js";
import { inFile, library, openRecord } from "./library.js";
import { linkedGame } from "./link.js";
import { live } from "./live.js";
import { play } from "./play.js";
import { player } from "./player.js";
import { review } from "./review.js";
import { shell } from "./shell.js";
import { tsume } from "./tsume.js";
import { toast } from "./widgets.js";
import { say } from "./words.js";

/** @typedef {(root: HTMLElement, path: string[], signal: AbortSignal) => Promise<void>} View */

/** @type {{id: Icon, name: Text, view: View}[]} */
const TABS = [
  {
    id: "review",
    name: say("page_nav.review"),
    view: (root, path, signal) =>
      (path[0] === "player" ? player : path[0] ? review : library)(root, path, signal),
  },
  { id: "drills", name: say("page_nav.drills"), view: drills },
  { id: "live", name: say("page_nav.live"), view: live },
  { id: "tsume", name: say("page_nav.tsume"), view: tsume },
  { id: "play", name: say("page_nav.play"), view: play },
  { id: "ayo", name: say("page_nav.ayo"), view: ayo },
];

const links = TABS.map(({ id, name }) => h("a", { href: `#/${id}` }, icon(id), name));
const main = shell(h("nav", {}, links));
const latest = latestOnly(new AbortController().signal);

function route() {
  const [, name, ...path] = location.hash.split("/");
  const tab = TABS.find(({ id }) => id === name) ?? TABS[0];
  links.forEach((link, index) => set(link, { "aria-current": TABS[index] === tab && "page" }));
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(main);
  scrollTo(0, 0);
  const view = name === "game" ? linkedGame : tab.view;
  view(main, path, latest()).catch(orShow(showFailure));
}

/** @param {Text} words */
function showFailure(words) {
  const again = h("button", { class: "button primary", onclick: route }, say("page.retry"));
  fill(main, h("div", { class: "narrow hero" }, h("p", { role: "alert" }, words), again));
}

/** A record may be dropped anywhere. It is reviewed, unless the view has its own use for it. */
function acceptDrops() {
  const hint = h("div", { class: "drop-hint", hidden: true }, say("page.drop"));
  document.body.append(hint);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hint.hidden = false;
  });
  hint.addEventListener("dragleave", () => (hint.hidden = true));
  addEventListener("drop", (event) => {
    hint.hidden = true;
    const [files, taker] = [event.dataTransfer?.files, main.querySelector("[data-takes-records]")];
    if (!files?.length) return;
    event.preventDefault();
    if (!taker) return void openRecords([...files]);
    taker.dispatchEvent(new CustomEvent("record", { detail: files[0] }));
    if (files.length > 1) toast(inFile(files[0], say("page.only_first")));
  });
}

/** @param {File[]} files */
async function openRecords(files) {
  for (const file of files)
    await openRecord(file).catch(orShow((words) => toast(inFile(file, words))));
}

// The cookie now carries the token, so it need not stay on show.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);
addEventListener("hashchange", route);
acceptDrops();
route();
