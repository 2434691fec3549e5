// The whole library as one file: out of this one, and into it.

/** @import {UnpackReport} from "./types.js" */

import { ask, fetchFile, orToast } from "./api.js";
import { h } from "./dom.js";
import { boot } from "./settings.js";
import { button, toast } from "./widgets.js";
import { say } from "./words.js";

/** @param {string | Blob} given */
export const isLibrary = (given) => given instanceof File && /\.zip$/i.test(given.name);

/**
 * Adds what the file holds, and shows the library.
 * @param {string | Blob} file
 */
export async function importLibrary(file) {
  /** @type {UnpackReport} */
  const { new_games, known_games, notes } = await ask("library", { body: file });
  toast(
    say("page_library.added", { count: new_games }),
    ...(known_games > 0 ? [say("page_library.known", { count: known_games })] : []),
    ...notes,
  );
  history.replaceState(null, "", "#/review");
  dispatchEvent(new HashChangeEvent("hashchange"));
}

async function exportLibrary() {
  const { file } = await fetchFile("library");
  h("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

export function backupTools() {
  const chooser = h("input", { type: "file", accept: ".zip", hidden: true });
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) importLibrary(chooser.files[0]).catch(orToast);
    chooser.value = "";
  });
  const buttons = [
    button(say("page_library.export"), () => exportLibrary().catch(orToast)),
    button(say("page_library.import"), () => chooser.click()),
  ];
  const help = boot.site ? say("page_library.in_browser") : say("page_library.carry");
  return h(
    "footer",
    { class: "backup" },
    h("p", { class: "muted" }, help),
    h("div", { class: "row" }, buttons),
    chooser,
  );
}
