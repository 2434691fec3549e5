// Turns what a worker says into a `Response`, as the server would send it.

/** @import {Reply} from "./protocol.js" */

import { Failure } from "../../crates/page/assets/api.js";

/**
 * A response that is given whole, unless events come first: it is then a stream.
 * @param {AbortSignal} [signal]
 */
export function feed(signal) {
  /** @type {PromiseWithResolvers<Response>} */
  const { promise, resolve, reject } = Promise.withResolvers();
  /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
  let stream;
  const line = (/** @type {string} */ json) => new TextEncoder().encode(`${json}\n`);
  const abort = () => (stream ? stream.error(signal?.reason) : reject(signal?.reason));
  signal?.addEventListener("abort", abort);
  /** @param {Uint8Array} last */
  const close = (last) => {
    if (signal?.aborted) return;
    stream?.enqueue(last);
    stream?.close();
  };
  return {
    response: promise,
    /** @param {string} json */
    event(json) {
      if (signal?.aborted) return;
      if (!stream) resolve(new Response(new ReadableStream({ start: (it) => void (stream = it) })));
      stream?.enqueue(line(json));
    },
    /** @param {Reply} reply */
    finish({ status, body, fileName = "", losses = "" }) {
      signal?.removeEventListener("abort", abort);
      const headers = {
        "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(fileName)}`,
        "kansosen-losses": encodeURIComponent(losses),
      };
      return stream ? close(body) : resolve(new Response(body, { status, headers }));
    },
    /** @param {Error} error */
    fail(error) {
      signal?.removeEventListener("abort", abort);
      if (!stream) reject(error);
      else if (error instanceof Failure) close(line(JSON.stringify({ error: error.words })));
      else stream.error(error);
    },
  };
}
