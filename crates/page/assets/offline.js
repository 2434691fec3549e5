// A review or a player's report that is all in one file, with no server behind it.

import { fill, h, setTitle } from "./dom.js";
import { playerReport } from "./player-report.js";
import { boot } from "./settings.js";
import { shell } from "./shell.js";
import { Study } from "./study.js";

const { game, analysis, player } = boot;
if (player) {
  setTitle(player.heading);
  fill(shell(null), h("div", { class: "narrow report" }, ...playerReport(player)));
} else if (game && analysis) {
  const main = shell(null);
  const study = new Study(game, new AbortController().signal);
  fill(main, study.element);
  study.finish(analysis);
}
