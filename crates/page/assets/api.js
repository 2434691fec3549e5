// Talks to the server, or to what the site has in its place. Aborting a request's signal also stops
// its work there.

/** @import {BoardView, Frame, Text} from "./types.js" */

import { boot } from "./settings.js";
import { toast } from "./widgets.js";
import { say } from "./words.js";

/** The server's refusal, or the lack of a server. */
export class Failure extends Error {
  /**
   * @param {Text} words
   * @param {number} [status] The HTTP status, if the server gave one.
   */
  constructor(words, status) {
    super(words.en);
    this.status = status;
    this.words = words;
  }
}

/** @typedef {{method?: string, body?: string | Blob, signal?: AbortSignal}} Options */

/** Where requests go. The site replaces it. */
export const backend = {
  /** @type {(path: string, options: Options & {method: string}) => Promise<Response>} */
  fetch: (path, options) => fetch(new URL(path, `${location.origin}/api/`), options),
};

/** @type {(path: string, options: Options) => Promise<Response>} */
async function send(path, options) {
  const limit = boot.megabytes?.[path === "library" ? 1 : 0] ?? Infinity;
  // The server would hang up in mid-request, and its reason would be lost.
  if (new Blob([options.body ?? ""]).size > limit * 2 ** 20) {
    throw new Failure(say("web.too_large", { limit }));
  }
  const method = options.body === undefined ? "GET" : "POST";
  const response = await backend.fetch(path, { method, ...options }).catch(lost);
  if (response.ok) return response;
  const refusal = await response.json().catch(lost);
  throw new Failure(refusal.error, response.status);
}

/** @type {(error: Error) => never} */
function lost(error) {
  if (error.name === "AbortError" || error instanceof Failure) throw error;
  const cause = error.message;
  throw new Failure(boot.site ? say("page_site.stopped", { cause }) : say("page.no_server"));
}

/**
 * The caller names the answer's type, which is one of `types.d.ts`.
 * @type {<Answer>(path: string, options?: Options) => Promise<Answer>}
 */
export const ask = async (path, options = {}) => (await send(path, options)).json().catch(lost);

/**
 * A file, with what its format could not hold.
 * @type {(path: string) => Promise<{file: File, losses: Text[]}>}
 */
export async function fetchFile(path) {
  const response = await send(path, {});
  const header = (/** @type {string} */ name) =>
    decodeURIComponent(response.headers.get(name) ?? "");
  const name = header("content-disposition").replace(/^.*?''/, "");
  const file = new File([await response.blob().catch(lost)], name);
  return { file, losses: JSON.parse(header("kansosen-losses") || "[]") };
}

/**
 * Hears each line of an answer as it arrives.
 * @type {(path: string, options: Options, hear: (event: any) => void) => Promise<void>}
 */
export async function listen(path, options, hear) {
  const { body } = await send(path, options);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { done, value } = await reader.read().catch(lost);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      options.signal?.throwIfAborted();
      const event = JSON.parse(line);
      if (event.error) throw new Failure(event.error);
      hear(event);
    }
  }
}

/**
 * A `catch` handler: shows a failure, ignores a cancelled request, and lets a bug through.
 * @param {(words: Text) => unknown} show
 */
export const orShow = (show) => (/** @type {Error} */ error) => {
  if (error instanceof Failure) show(error.words);
  else if (error.name !== "AbortError") throw error;
};

export const orToast = orShow(toast);

/**
 * Gives signals for requests of which only the latest matters: each aborts the one before.
 * @param {AbortSignal} view
 */
export function latestOnly(view) {
  let current = new AbortController();
  view.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    return view.aborted ? view : current.signal;
  };
}

/** @type {(frames: Frame[], ...more: string[]) => string} */
export function positionLine(frames, ...more) {
  const moves = [...frames.slice(1).map((frame) => frame.move), ...more];
  return `position sfen ${frames[0].sfen}${moves.length ? ` moves ${moves.join(" ")}` : ""}`;
}

/** @type {(frames: Frame[], query?: {move: string}, signal?: AbortSignal) => Promise<BoardView>} */
const boardOf = (frames, query, signal) =>
  ask(`position?${new URLSearchParams(query)}`, { body: positionLine(frames), signal });

/** @type {(frames: Frame[]) => Promise<string[]>} */
export const legalMoves = async (frames) => (await boardOf(frames)).legal;

/**
 * If the move is a foul, the failure says which.
 * @type {(frames: Frame[], move: string, signal?: AbortSignal) => Promise<Frame>}
 */
export const frameAfter = async (frames, move, signal) =>
  (await boardOf(frames, { move }, signal)).frame;
