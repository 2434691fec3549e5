// A review that is all in one file, with no server behind it.

import { fill, h } from "./dom.js";
import { boot } from "./settings.js";
import { shell } from "./shell.js";
import { Study } from "./study.js";
import { levelName } from "./words.js";

const { game, analysis } = boot;
if (game && analysis) {
  const main = shell(null);
  const tools = h("span", { class: "badge" }, levelName(analysis.level));
  const study = new Study(game, new AbortController().signal, { tools });
  fill(main, study.element);
  study.finish(analysis);
}
