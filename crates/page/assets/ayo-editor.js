// Setting up a position of Ayo. The address holds it.
/** @import {AyoFrame, Lobby} from "./types.js" */
import { ask } from "./api.js";
import { AyoBoard, LETTERS } from "./ayo-board.js";
import { ayoLinks } from "./ayo-links.js";
import { fill, h, setTitle } from "./dom.js";
import { button, dropdown, segmented, toast } from "./widgets.js";
import { say } from "./words.js";

const SEEDS = 48;
const POSITION = /^(\d\d?-){14}[SN]$/;

/** @type {import("./main.js").View} */
export async function ayoEditor(root, [chosen = "ayo", text = ""], view) {
  setTitle(say("page_ayo.set_up"));
  /** @type {Lobby<AyoFrame>} */
  const { choices, start } = await ask("play/ayo", { signal: view });
  const given = POSITION.test(text) ? text.split("-") : [...start.pits, ...start.stores, "S"];
  /** The twelve pits, and then the two stores. */
  const seeds = given.slice(0, 14).map(Number);
  let [rules, mover, change] = [chosen, String(given[14]), 1];
  const used = () => seeds.reduce((sum, count) => sum + count);
  const path = () => `${rules}/${seeds.join("-")}-${mover}`;
  const board = new AyoBoard(
    (letter) => put(LETTERS.indexOf(letter), (count) => count + change),
    view,
  );
  const tally = h("p", { class: "muted", role: "status" });
  const sides = [say("ayo.south"), say("ayo.north")];
  const stores = sides.map(() => h("input", { type: "number", min: 0, max: SEEDS }));
  stores.forEach((input, side) =>
    input.addEventListener("change", () =>
      put(12 + side, () => Math.floor(input.valueAsNumber) || 0),
    ),
  );

  /** @type {(place: number, count: (old: number) => number) => void} */
  function put(place, count) {
    const wanted = Math.max(0, count(seeds[place]));
    seeds[place] = Math.min(wanted, Math.max(0, SEEDS - used() + seeds[place]));
    if (seeds[place] < wanted) toast(say("page_ayo.too_many"));
    draw();
  }

  function draw() {
    board.show({ ...start, pits: seeds.slice(0, 12), stores: seeds.slice(12) }, false);
    board.offer([...LETTERS]);
    stores.forEach((input, side) => (input.valueAsNumber = seeds[12 + side]));
    fill(tally, say("page_ayo.editor_help"), " ", say("page_ayo.count", { seeds: used() }));
  }

  function value() {
    history.replaceState(null, "", `#/ayo/edit/${path()}`);
    location.hash = `#/ayo/position/${path()}`;
  }

  const tools = [
    { id: "1", name: say("page_ayo.add") },
    { id: "-1", name: say("page_ayo.take") },
  ];
  const movers = ["S", "N"].map((id, side) => ({ id, name: sides[side] }));
  const form = h(
    "section",
    { class: "card task" },
    h("h1", {}, say("page_ayo.set_up")),
    segmented(say("page_ayo.tool"), tools, "1", (id) => (change = Number(id))),
    h(
      "div",
      { class: "row" },
      button(say("page_ayo.value"), value, "primary"),
      button(say("page_ayo.clear"), () => (seeds.fill(0), draw())),
    ),
    h(
      "div",
      { class: "fields" },
      stores.map((input, side) =>
        h(
          "label",
          { class: "field" },
          h("span", {}, say("page_ayo.store", { side: sides[side] })),
          input,
        ),
      ),
      dropdown(say("page_ayo.mover"), movers, mover, (id) => (mover = id)),
      dropdown(say("page_ayo.rules"), choices.rules, rules, (id) => (rules = id)),
    ),
    tally,
  );
  const side = h("div", { class: "side" }, form, ayoLinks("edit"));
  fill(root, h("div", { class: "desk wide" }, h("div", { class: "stage" }, board.element), side));
  draw();
}
