// The followed game's figures on a transparent page, to lay over a stream.

/** @import {EntryView, GameView, Side} from "./types.js" */

import { forBlack } from "./chart.js";
import { fill, h } from "./dom.js";
import { follow } from "./follow.js";
import { boot, settings } from "./settings.js";
import { sideMark } from "./widgets.js";
import { chance, joined, percent, say, sideName } from "./words.js";

/** Figures that can no longer be kept up leave the picture after this long. */
const STALE_MS = 4000;

const query = new URLSearchParams(location.search);
settings.lang =
  /** @type {const} */ (["en", "ja"]).find((id) => id === query.get("lang")) ?? boot.lang;
const isLevel = (/** @type {string} */ side) => boot.levels.some(({ id }) => id === side);
const asked = query.get("level")?.split(",", 2);
settings.level = asked?.every(isLevel) ? asked.join(",") : boot.level;
document.documentElement.lang = settings.lang;
document.documentElement.classList.add("transparent");

const players = h("div", { class: "row apart" });
const share = h("i");
const headline = h("p", { class: "headline" });
const details = h("div", { class: "row apart details" });
const gauge = h("div", { class: "gauge" }, share);
const plate = h("main", { class: "overlay", hidden: true }, players, gauge, headline, details);
document.body.append(plate);

/** @type {GameView | undefined} */
let game;

/** @type {(game: GameView, entry: EntryView) => void} */
function draw(shown, entry) {
  const black = Math.round(forBlack(entry, entry.win_rate) * 100) / 100;
  const isOver = shown.over || Boolean(shown.frames.at(-1)?.over);
  gauge.hidden = isOver;
  const player = (/** @type {Side} */ side, /** @type {number} */ rate) =>
    h(
      "div",
      { class: `player ${side}` },
      sideMark(side),
      h("bdi", {}, shown[side] ?? sideName(side, shown)),
      !isOver && h("strong", {}, percent(rate)),
    );
  fill(players, player("black", black), player("white", 1 - black));
  share.style.width = percent(black);
  const [moves, best] = [shown.frames.length - 1, entry.line[0]?.text];
  const played = shown.frames[moves].text;
  const practical = percent(forBlack(entry, entry.practical_win_rate));
  fill(
    details,
    h("span", {}, played && say("page_live.last", { ply: moves, played })),
    h(
      "span",
      {},
      best &&
        !isOver &&
        joined([
          say("page_live.best", { best }),
          say("page_live.practical", { black: sideName("black", shown), rate: practical }),
          entry.forecast &&
            say("page_live.hardness", { hardness: chance(entry.forecast.hardness) }),
          say("page_live.risk", { risk: chance(entry.risk) }),
        ]),
    ),
  );
  plate.dataset.moves = String(moves);
  plate.hidden = false;
}

if (boot.following) {
  // Viewers never see a complaint: while the server answers, the last figures stay until there are new ones.
  let hiding = 0;
  follow(
    (event) => {
      if (event.lost) hiding ||= setTimeout(() => (plate.hidden = true), STALE_MS);
      game = event.game ?? game;
      if (!game || !event.entry || !event.headline) return;
      clearTimeout(hiding);
      hiding = 0;
      draw(game, event.entry);
      fill(headline, event.headline);
    },
    false,
    new AbortController().signal,
  );
} else {
  fill(plate, say("web.not_following")).hidden = false;
}
