// The ways from one of Ayo's screens to the others.
import { h } from "./dom.js";
import { say } from "./words.js";

const SCREENS = [
  { id: "play", href: "#/ayo", name: say("page_ayo.play") },
  { id: "lesson", href: "#/ayo/lesson", name: say("page_ayo.lesson") },
  { id: "edit", href: "#/ayo/edit", name: say("page_ayo.set_up") },
  { id: "import", href: "#/", name: say("page_ayo.import") },
];

/** @param {string} current */
export const ayoLinks = (current) =>
  h(
    "div",
    { class: "row links" },
    SCREENS.filter(({ id }) => id !== current).map(({ href, name }) => h("a", { href }, name)),
  );

/** @param {string} record */
export function saveLink(record) {
  const href = `data:text/plain,${encodeURIComponent(record)}`;
  return h("a", { class: "button", download: "ayo.ogn", href }, say("page_ayo.save"));
}
