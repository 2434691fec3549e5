// The drills from a library's own games, or else the stock of graded problems.
/** @import {DrillList, StockList} from "./types.js" */
import { ask, latestOnly, orToast } from "./api.js";
import { fill, h, setTitle } from "./dom.js";
import { ayoExercise, shogiExercise, stockExercise } from "./drill-kinds.js";
import { levelSwitch } from "./level.js";
import { Practice } from "./practice.js";
import { settings } from "./settings.js";
import { button, toast } from "./widgets.js";
import { say } from "./words.js";

/** @type {import("./main.js").View} */
export async function drills(root, [reason = ""], view) {
  setTitle(say("page_nav.drills"));
  /** @type {DrillList} */
  const { drills: shogi, ayo_drills, notes } = await ask("drills", { signal: view });
  const all = [...shogi.map(shogiExercise), ...ayo_drills.map(ayoExercise)];
  toast(...notes);
  if (all.length === 0 || reason === "stock") return stock(root, all.length > 0, latestOnly(view));
  const more = h("a", { href: "#/drills/stock" }, say("page_drills.to_stock"));
  fill(root, new Practice(all, reason, view, { more }).element);
}

/** @type {(root: HTMLElement, hasOwn: boolean, latest: () => AbortSignal) => Promise<void>} */
async function stock(root, hasOwn, latest) {
  const [signal, again] = [latest(), () => stock(root, hasOwn, latest).catch(orToast)];
  /** @type {StockList} */
  const { drills: problems, rank } = await ask(`stock?level=${settings.level}`, { signal });
  const more = [
    h("div", {}, button(say("page_drills.more", { rank }), again)),
    hasOwn
      ? h("a", { href: "#/drills" }, say("page_drills.to_own"))
      : h("p", { class: "muted" }, say("page_drills.none_help")),
  ];
  const extras = { filters: levelSwitch(again), more };
  fill(root, new Practice(problems.map(stockExercise), "", signal, extras).element);
}
