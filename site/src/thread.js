// One worker as the page sees it. It starts when it is needed, and ends when it has long been idle.

/** @import {Order, Report, Result} from "./protocol.js" */

import { Failure } from "../../crates/page/assets/api.js";
import { say } from "../../crates/page/assets/words.js";
import { arrived, download } from "./downloads.js";
import { ROOT } from "./places.js";

/** An idle worker gives its memory back after this long. */
const IDLE_MS = 120_000;
/** A worker that has said nothing for this long after its start has died. */
const START_MS = 15_000;
/** How often work is begun, if its worker keeps dying. */
const TRIES = 3;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @param {{quietly?: boolean}} [options] */
export async function compile(options) {
  const file = await download("kansosen.wasm", options);
  compiled ??= file.arrayBuffer().then(WebAssembly.compile);
  return compiled.catch(() => {
    throw new Failure(say("page_site.old_browser"));
  });
}

/** The worker has ended, and what it was doing must begin again. */
class Ended extends Error {
  /** @param {Result} result */
  constructor({ crash, lacksModel }) {
    super(crash);
    this.lacksModel = lacksModel;
  }
}

/**
 * Does work that gives orders to a thread, and begins it again if that ends midway.
 * @type {<T>(work: () => Promise<T>) => Promise<T>}
 */
export async function persevere(work) {
  for (let deaths = 0; ;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      if (error.lacksModel) await download(error.lacksModel);
      else if (++deaths === TRIES)
        throw new Failure(say("page_site.stopped", { cause: error.message }));
    }
  }
}

export class Thread {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(report: Report) => void} */
  #hear = () => {};
  #idling = 0;
  /** How many files the worker has been sent. */
  #supplied = 0;

  /**
   * Gives one order. The next must wait for its result.
   * @param {Order} order
   * @param {(event: string) => void} [onEvent]
   * @returns {Promise<Result>}
   */
  async order(order, onEvent) {
    const module = await compile();
    clearTimeout(this.#idling);
    // A new worker knows nothing of the request.
    if ("answers" in order && !this.#worker) throw new Ended({ crash: "the worker has ended" });
    this.#worker ??= this.#start();
    const count = Object.keys(arrived).length;
    const supplies = count > this.#supplied ? { module, models: arrived } : undefined;
    this.#supplied = count;
    this.#worker.postMessage({ ...order, supplies });
    const result = await new Promise((/** @type {(result: Result) => void} */ resolve) => {
      this.#hear = (report) => (report.event ? onEvent?.(report.event) : resolve(report));
    });
    if (result.crash !== undefined || result.lacksModel) {
      this.end();
      throw new Ended(result);
    }
    if (!result.questions) this.#idling = setTimeout(() => this.end(), IDLE_MS);
    return result;
  }

  /** The only way to stop a search, as the worker shares no memory that could tell it to. */
  end(crash = "the worker has ended") {
    this.#worker?.terminate();
    [this.#worker, this.#supplied] = [undefined, 0];
    this.#hear({ crash });
  }

  #start() {
    const worker = new Worker(new URL(WORKER_URL, ROOT));
    /** @type {(cause?: string) => unknown} */
    const died = (cause) => worker === this.#worker && this.end(cause);
    const starting = setTimeout(() => died("the worker did not start"), START_MS);
    worker.addEventListener("error", (event) => died(event.message));
    worker.addEventListener("message", (/** @type {MessageEvent<Report>} */ { data }) => {
      clearTimeout(starting);
      if (data.lock) navigator.locks.request(data.lock, () => died()).catch(() => {});
      else if (data.lock === undefined && worker === this.#worker) this.#hear(data);
    });
    return worker;
  }
}
