// A game carried in a link's fragment, which no server ever sees: `#/game/RECORD/MOVE/SIDE`. The
// record is deflated, and then written in base64url.

import { Failure } from "./api.js";
import { fill, h } from "./dom.js";
import { addRecord } from "./library.js";
import { boot } from "./settings.js";
import { button, dialog, toast, working } from "./widgets.js";
import { say } from "./words.js";

/** @param {string} record */
async function pack(record) {
  const stream = new Blob([record]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function unpack(packed) {
  const text = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const deflated = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]).stream();
  // A short link can unfold into far more than any record.
  let room = (boot.megabytes?.[0] ?? 0) * 2 ** 20;
  const limited = new TransformStream({
    transform(chunk, output) {
      room -= chunk.length;
      return room < 0 ? output.error() : output.enqueue(chunk);
    },
  });
  const record = deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited);
  return new Blob([await new Response(record).arrayBuffer()]);
}

/** @type {import("./main.js").View} */
export async function linkedGame(root, [packed = "", ...place], view) {
  fill(root, h("div", { class: "narrow hero" }, working(say("page_link.opening"))));
  const record = await unpack(packed).catch(() => {
    throw new Failure(say("page_link.broken"));
  });
  const address = await addRecord(record);
  if (!view.aborted) location.replace([address, ...place].join("/"));
}

/**
 * Shows a link to a game, to copy or to hand to another app.
 * @param {string} record
 * @param {string} place The move to open at, and perhaps the side.
 */
export async function offerLink(record, place) {
  const url = new URL(`#/game/${await pack(record)}/${place}`, location.href).href;
  const label = say("page_link.title");
  const address = h("input", { type: "text", readonly: true, value: url, "aria-label": label });
  address.addEventListener("focus", () => address.select());
  const copy = () =>
    navigator.clipboard.writeText(url).then(
      () => fill(copier, say("page_link.copied")),
      () => toast(say("page_link.not_copied")),
    );
  const copier = button(say("page_link.copy"), copy, "primary");
  // Sharing fails only where the reader calls it off.
  const share = () => navigator.share({ url }).catch(() => {});
  const buttons = [
    h("button", { class: "button" }, say("page.close")),
    "share" in navigator && button(say("page_link.share"), share),
    "clipboard" in navigator && copier,
  ];
  dialog(label, [
    h("p", { class: "muted" }, say("page_link.help")),
    address,
    h("div", { class: "row end" }, buttons),
  ]);
}
