// A worker for each core, to answer the questions that reviews and verdicts ask. Answers are kept, so
// a review that was cut off soon gets back to where it was.

import { keepAnswers, readAnswers } from "./store.js";
import { Thread, persevere } from "./thread.js";

/** While there is work in hand for every worker, a request hears of its answers only this often. */
const REPORT_MS = 500;

/** A browser that tells its memory gets at most one for each gigabyte. */
export const WORKERS = Math.max(
  1,
  Math.min(navigator.hardwareConcurrency ?? 2, Math.floor(navigator.deviceMemory ?? Infinity)),
);

const idle = Array.from({ length: WORKERS }, () => new Thread());
/** @type {Inquiry[]} The latest is served first, so a move tried does not wait for a whole review. */
const inquiries = [];

/** The questions of one request. */
export class Inquiry {
  /** @type {string[]} Those that no worker has taken yet, the most urgent first. */
  #waiting = [];
  /** @type {Set<string>} */
  #seen = new Set();
  /** @type {Map<string, string>} */
  #answers = new Map();
  /** @type {[string, string][]} Those that the store has yet to be given. */
  #unkept = [];
  /** @type {Set<string>} */
  #taken = new Set();
  /** @type {unknown} */
  #failure;
  #wake = () => {};

  constructor() {
    inquiries.unshift(this);
  }

  /**
   * Waits for the answers to some of these questions.
   * @type {(questions: string[], signal: AbortSignal) => Promise<[string, string][]>}
   */
  async ask(questions, signal) {
    const asked = [...new Set(questions)];
    const unseen = asked.filter((question) => !this.#seen.has(question));
    (await readAnswers(unseen)).forEach((it, at) => it && this.#answers.set(unseen[at], it));
    unseen.forEach((question) => this.#seen.add(question));
    this.#waiting = asked.filter((it) => !this.#answers.has(it) && !this.#taken.has(it));
    Inquiry.#dispatch();

    const [due, wake] = [performance.now() + REPORT_MS, () => this.#wake()];
    const isReady = () =>
      asked.some((question) => this.#answers.has(question)) &&
      (this.#waiting.length < WORKERS || performance.now() > due);
    signal.addEventListener("abort", wake);
    while (!isReady() && !this.#failure && !signal.aborted) {
      await new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    }
    signal.removeEventListener("abort", wake);
    signal.throwIfAborted();
    if (this.#failure) throw this.#failure;
    this.#keep();
    return asked.flatMap((question) => {
      const answer = this.#answers.get(question);
      return answer ? [/** @type {[string, string]} */ ([question, answer])] : [];
    });
  }

  /** The searches in hand are finished, and kept. No other is begun. */
  close() {
    inquiries.splice(inquiries.indexOf(this), 1);
    this.#keep();
  }

  #keep() {
    if (this.#unkept.length > 0) keepAnswers(this.#unkept.splice(0));
  }

  static #dispatch() {
    for (const inquiry of inquiries) {
      while (idle.length > 0 && inquiry.#waiting.length > 0 && !inquiry.#failure) {
        inquiry.#answer(idle.splice(-1)[0], inquiry.#waiting.splice(0, 1)[0]);
      }
    }
  }

  /** @type {(thread: Thread, question: string) => Promise<void>} */
  async #answer(thread, question) {
    this.#taken.add(question);
    try {
      const { answer = "" } = await persevere(() => thread.order({ question }));
      this.#answers.set(question, answer);
      this.#unkept.push([question, answer]);
    } catch (error) {
      this.#failure = error;
    }
    if (!inquiries.includes(this)) this.#keep();
    idle.push(thread);
    Inquiry.#dispatch();
    this.#wake();
  }
}
