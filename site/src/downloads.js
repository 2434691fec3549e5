// Fetches the module and the models, each once, and shows how far a download has come while somebody
// waits for it.

import { XzReadableStream } from "xz-decompress";

import { Failure } from "../../crates/page/assets/api.js";
import { fill, h, set } from "../../crates/page/assets/dom.js";
import { tray } from "../../crates/page/assets/widgets.js";
import { say } from "../../crates/page/assets/words.js";
import { FILES_CACHE, ROOT } from "./places.js";

/** A download that brings nothing for this long has broken off. */
const STALL_MS = 30_000;

/** @type {Record<string, Blob>} The files that have arrived, by name. */
export const arrived = {};
/** @type {Map<Pack, {done: Promise<void>, received: number, isAwaited: boolean}>} */
const downloads = new Map();

const [bar, label] = [h("progress"), h("span")];
const display = h("div", { class: "toast download", role: "status" }, label, bar);

/**
 * Waits for a file, and for the others of its pack.
 * @param {string} name
 * @param {{quietly?: boolean}} [options]
 */
export async function download(name, { quietly = false } = {}) {
  const pack = Object.values(PACKS).find(({ files }) => files.some(([file]) => file === name));
  if (!pack) throw new Error(`the site has no ${name}`);
  if (!arrived[name]) {
    const state = downloads.get(pack) ?? { done: load(pack), received: 0, isAwaited: false };
    state.isAwaited ||= !quietly;
    downloads.set(pack, state);
    await state.done;
  }
  return arrived[name];
}

/** @param {Pack} pack */
async function load(pack) {
  // The cache is only a saving: the browser may have none, refuse it, or find it full.
  const cache = await Promise.resolve()
    .then(() => caches.open(FILES_CACHE))
    .catch(() => null);
  const url = new URL(pack.url, ROOT);
  try {
    const kept = await cache?.match(url);
    const packed = await (kept?.blob() ?? receive(url, pack));
    const whole = await readAll(
      pack.format === "xz"
        ? new XzReadableStream(packed.stream())
        : packed.stream().pipeThrough(new DecompressionStream(pack.format)),
    );
    let start = 0;
    for (const [name, size] of pack.files) arrived[name] = whole.slice(start, (start += size));
    if (!kept) await cache?.put(url, new Response(packed)).catch(() => {});
  } catch {
    await cache?.delete(url).catch(() => {});
    throw new Failure(say("page_site.download_failed"));
  } finally {
    downloads.delete(pack);
    show();
  }
}

/** @type {(url: URL, pack: Pack) => Promise<Blob>} */
async function receive(url, pack) {
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALL_MS);
  try {
    const { ok, body } = await fetch(url, { signal: stall.signal });
    if (!ok || !body) throw new Error(`${url} was refused`);
    return await readAll(body, (bytes) => {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MS);
      const state = downloads.get(pack);
      if (state) state.received += bytes;
      show();
    });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {ReadableStream} stream
 * @param {(bytes: number) => void} [count]
 */
async function readAll(stream, count) {
  const reader = stream.getReader();
  const parts = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    parts.push(next.value);
    count?.(next.value.length);
  }
  return new Blob(parts);
}

function show() {
  const awaited = [...downloads].filter(([, { isAwaited, received }]) => isAwaited && received);
  if (awaited.length === 0) return display.remove();
  const done = awaited.reduce((sum, [, { received }]) => sum + received, 0);
  const all = awaited.reduce((sum, [{ bytes }]) => sum + bytes, 0);
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  fill(label, say("page_site.downloading", { done: megabytes(done), all: megabytes(all) }));
  set(bar, { max: all, value: done });
  if (!display.isConnected) tray().append(display);
}
