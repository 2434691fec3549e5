// The choice of whose moves and mistakes to forecast. It is remembered.

/** @import {Text} from "./types.js" */

import { boot, remember, settings } from "./settings.js";
import { dropdown } from "./widgets.js";
import { joined, say } from "./words.js";

/** @type {(level: string) => Text} */
const levelName = (level) =>
  joined(
    level.split(",").map((side) => boot.levels.find(({ id }) => id === side)?.name ?? side),
    " / ",
  );

/** @param {() => unknown} changed */
export function levelSwitch(changed) {
  const ids = new Set([...boot.levels.map(({ id }) => id), boot.level, settings.level]);
  const choices = [...ids].map((id) => ({ id, name: levelName(id) }));
  const element = dropdown(say("page.level"), choices, settings.level, (level) => {
    remember({ level });
    // The arrow keys should go on stepping through the game.
    element.querySelector("select")?.blur();
    changed();
  });
  element.classList.add("level");
  return element;
}
