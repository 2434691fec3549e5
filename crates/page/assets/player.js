// The report on one of the library's players.

/** @import {HabitView, StoredPlayerReport} from "./types.js" */

import { ask, latestOnly, orToast } from "./api.js";
import { fill, h, setTitle } from "./dom.js";
import { playerReport } from "./player-report.js";
import { levelSwitch } from "./level.js";
import { remember, settings } from "./settings.js";
import { dropdown, paragraphs } from "./widgets.js";
import { inBoth, say } from "./words.js";

/** @type {import("./main.js").View} */
export async function player(root, _, view) {
  setTitle(say("page_player.title"));
  const [whose, body, latest] = [h("div"), h("div", { class: "report" }), latestOnly(view)];
  const reload = () => load().catch(orToast);
  const tools = h("div", { class: "row apart" }, whose, levelSwitch(reload));
  fill(root, h("div", { class: "narrow report" }, tools, body));
  await load();

  /** @param {string | null} wanted */
  async function load(wanted = settings.player) {
    const query = new URLSearchParams({ level: settings.level, ...(wanted && { name: wanted }) });
    /** @type {StoredPlayerReport} */
    const { players, name, report, notes } = await ask(`player?${query}`, { signal: latest() });
    if (wanted && !players.includes(wanted)) return load(null);
    const choices = players.map((id) => ({ id, name: inBoth(() => id) }));
    const choose = (/** @type {string} */ chosen) => {
      remember({ player: chosen });
      reload();
    };
    fill(whose, name !== null && dropdown(say("page_player.whose"), choices, name, choose));
    const drills = (/** @type {HabitView} */ { kind }) =>
      h(
        "a",
        { class: "button", href: `#/drills/${kind}`, onclick: () => remember({ player: name }) },
        say("page_player.drill"),
      );
    const nothing = [
      h("h1", {}, say("page_player.none")),
      h("p", {}, say("page_player.none_help")),
    ];
    fill(
      body,
      h("div", { class: "callout mistake" }, paragraphs(notes)),
      ...(report ? playerReport(report, drills) : [h("div", { class: "hero" }, nothing)]),
    );
  }
}
