// One Web Worker: it runs the module, and lends it the files and models that it was sent.

/** @import {Envelope, Report, Request, Result} from "./protocol.js" */

import init, { Routes, answer } from "../../target/site-build/bindings/kansosen.js";

/** @type {Record<string, Blob>} */
let models = {};
/** @type {{nodes: number, routes: Routes} | undefined} */
let opened;
/** @type {Request} */
let request;
/** @type {Request["files"]} What this run has written. */
const changes = new Map();
/** @type {Set<string>} The files that this run lacked. */
const missing = new Set();
/** @type {Result | undefined} Why the module stopped. */
let stoppedBy;

/** @param {Report} report */
const tell = (report) => postMessage(report);

const keys = () =>
  [...new Set([...request.keys, ...changes.keys()])].filter((key) => changes.get(key) !== null);

// `crates/browser/src/host.rs` describes each of these.
const host = {
  /** @param {string} name */
  model(name) {
    if (models[name]) return new Uint8Array(new FileReaderSync().readAsArrayBuffer(models[name]));
    stoppedBy = { lacksModel: name };
    throw new Error(`no ${name} yet`);
  },
  /** @param {string} event */
  say: (event) => missing.size === 0 && tell({ event }),
  /** @param {string} crash */
  panicked: (crash) => (stoppedBy = { crash }),
  /** @param {string} key */
  read(key) {
    if (changes.has(key)) return changes.get(key);
    // That there was no such file counts as a reading too, which another tab could outdate.
    if (!request.keys.includes(key)) absent.add(key);
    else if (request.files.has(key)) return request.files.get(key);
    else throw missing.add(key);
    return null;
  },
  /** @type {(key: string, content?: Uint8Array) => unknown} */
  write: (key, content) => changes.set(key, content ?? null),
  keys,
};
/** @type {Set<string>} */
const absent = new Set();
Object.assign(self, { host });

/** @type {(order: Envelope) => Result} */
function obey(order) {
  if ("question" in order) return { answer: answer(order.question) };
  if ("request" in order) {
    request = order.request;
    if (opened?.nodes !== request.nodes) {
      opened?.routes.free();
      opened = { nodes: request.nodes, routes: new Routes(request.nodes) };
    }
    opened.routes.begin(request.workers);
    absent.clear();
  }
  if (!opened) throw new Error("no request has begun");
  if ("answers" in order) for (const pair of order.answers) opened.routes.handIn(...pair);
  changes.clear();
  missing.clear();
  const { method, path, query, body } = request;
  const outcome = opened.routes.run(method, path, JSON.stringify(query), body);
  const { questions, status, file_name: fileName, losses } = outcome;
  const content = /** @type {Uint8Array<ArrayBuffer>} */ (outcome.body);
  outcome.free();
  if (missing.size > 0) return { missing: [...missing] };
  if (questions.length > 0) return { questions };
  return { reply: { status, body: content, fileName, losses, changes, absent: [...absent] } };
}

// The page waits for this lock, and so hears of a death that raises no error. No work begins before.
const announced = new Promise((/** @type {(lock: string) => void} */ resolve) => {
  const lock = `kansosen-worker ${Math.random()}`;
  const hold = () => new Promise(() => resolve(lock));
  (navigator.locks?.request(lock, hold) ?? Promise.reject()).catch(() => resolve(""));
}).then((lock) => tell({ lock }));

addEventListener("message", async (/** @type {MessageEvent<Envelope>} */ { data }) => {
  await announced;
  try {
    if (data.supplies) {
      models = data.supplies.models;
      await init({ module_or_path: data.supplies.module });
    }
    tell(obey(data));
  } catch (error) {
    tell(stoppedBy ?? { crash: String(error) });
  }
});
