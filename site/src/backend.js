// Answers the page's requests as the server would, in workers and from the browser's own storage.

/** @import {Request} from "./protocol.js" */

import { settings } from "../../crates/page/assets/settings.js";
import { download } from "./downloads.js";
import { feed } from "./feed.js";
import { Inquiry, WORKERS } from "./searchers.js";
import { commit, listFiles, readFiles } from "./store.js";
import { Thread, persevere } from "./thread.js";

/** Work that is called off gets this long to finish, since ending its worker costs more. */
const GRACE_MS = 500;

/** Requests take turns in a lane, and each lane has a worker. */
const newLane = () => ({ thread: new Thread(), last: Promise.resolve() });
const LANES = { quick: newLane(), reviews: newLane(), searches: newLane() };

/** @type {(method: string, url: URL) => keyof typeof LANES} */
function laneOf(method, { pathname, search }) {
  if (pathname.startsWith("/api/play/")) return "searches";
  if (method !== "POST" || search === "?task=read") return "quick";
  if (pathname.endsWith("/review")) return "reviews";
  return /^\/api\/(games|library|position)$/.test(pathname) ? "quick" : "searches";
}

/** @type {typeof import("../../crates/page/assets/api.js").backend.fetch} */
export async function answer(path, { method, body, signal }) {
  const url = new URL(path, `${location.origin}/api/`);
  if (url.pathname === "/assets/example.kif") return new Response(await download("example.kif"));
  signal?.throwIfAborted();
  const [lane, stop] = [LANES[laneOf(method, url)], new AbortController()];
  // The full review is when memory is shortest, and the quick lane's worker is soon started again.
  const { quick, reviews } = LANES;
  if (lane === reviews && !url.searchParams.has("draft")) {
    quick.last = quick.last.then(() => quick.thread.end());
  }
  const { response, event, finish, fail } = feed(signal);
  const onAbort = () => setTimeout(() => stop.abort(), GRACE_MS);
  signal?.addEventListener("abort", onAbort);
  const work = async () => {
    signal?.throwIfAborted();
    const bytes = new Uint8Array(await new Blob([body ?? ""]).arrayBuffer());
    const query = Object.fromEntries(url.searchParams);
    const request = { method, path: url.pathname, query, body: bytes };
    return fulfil(request, lane.thread, event, stop.signal);
  };
  lane.last = lane.last
    .then(work)
    .then(finish, fail)
    .finally(() => signal?.removeEventListener("abort", onAbort));
  return response;
}

/**
 * Runs a request until it has all the files and answers that it needs, and then keeps its changes.
 * @param {Pick<Request, "method" | "path" | "query" | "body">} asked
 * @param {Thread} thread
 * @param {(event: string) => void} onEvent
 * @param {AbortSignal} signal
 */
async function fulfil(asked, thread, onEvent, signal) {
  const inquiry = new Inquiry();
  const { nodes } = settings;
  const end = () => thread.end();

  async function attempt() {
    signal.throwIfAborted();
    const request = {
      ...asked,
      nodes,
      workers: WORKERS,
      keys: await listFiles(),
      files: new Map(),
    };
    /** @param {import("./protocol.js").Order} order */
    const give = (order) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", end);
      return thread.order(order, onEvent).finally(() => signal.removeEventListener("abort", end));
    };
    let { missing, questions, reply } = await give({ request });
    while (!reply) {
      if (missing) request.files = new Map([...request.files, ...(await readFiles(missing))]);
      const order = questions ? { answers: await inquiry.ask(questions, signal) } : { request };
      ({ missing, questions, reply } = await give(order));
    }
    reply.absent.forEach((key) => request.files.set(key, null));
    return (await commit(request.files, reply.changes)) ? reply : null;
  }

  try {
    for (;;) {
      const reply = await persevere(attempt);
      if (reply) return reply;
    }
  } finally {
    inquiry.close();
  }
}
