// What the site keeps in the browser: the library's files, and the answers of recent searches.

/** @import {IDBPDatabase} from "idb" */

import { openDB } from "idb";

import { Failure } from "../../crates/page/assets/api.js";
import { h } from "../../crates/page/assets/dom.js";
import { say } from "../../crates/page/assets/words.js";

/** @typedef {Map<string, Uint8Array | null>} Files By key. `null` is a file that is not there. */

/** Every release opens this database. Its files carry their own versions. */
const [DATABASE, FILES, ANSWERS] = ["kansosen", "files", "answers"];
/** About five games' worth, in some megabytes. Past that, it starts again empty. */
const MOST_ANSWERS = 5000;

/** @type {Map<string, Uint8Array>} Where the browser allows no storage, the files last as long as the tab. */
const unkept = new Map();
/** @type {Promise<boolean> | undefined} */
let allowed;
let hasAskedToPersist = false;

/**
 * A connection may not outlast a suspended tab, so each use opens its own.
 * @type {<T>(use: (database: IDBPDatabase) => Promise<T>) => Promise<T>}
 */
async function connected(use) {
  const database = await openDB(DATABASE, 1, {
    upgrade: (fresh) => [FILES, ANSWERS].forEach((name) => fresh.createObjectStore(name)),
  });
  return use(database).finally(() => database.close());
}

const isAllowed = () => (allowed ??= connected(async () => true).catch(() => false));

/** @type {(error: Error) => never} */
function failed(error) {
  throw new Failure(
    error.name === "QuotaExceededError"
      ? say("page_site.storage_full")
      : say("page_site.storage_failed", { cause: error.message }),
  );
}

/** Says so, for as long as the page is open, if nothing can be kept. */
export async function checkStorage() {
  if (await isAllowed()) return;
  const warning = h("p", { class: "callout mistake", role: "alert" }, say("page_site.no_storage"));
  document.querySelector("main")?.before(h("div", { class: "unkept" }, warning));
  addEventListener("beforeunload", (event) => unkept.size > 0 && event.preventDefault());
}

/** @returns {Promise<string[]>} */
export async function listFiles() {
  if (!(await isAllowed())) return [...unkept.keys()];
  return (await connected((database) => database.getAllKeys(FILES)).catch(failed)).map(String);
}

/** @type {(keys: string[]) => Promise<Files>} */
export async function readFiles(keys) {
  const contents = (await isAllowed())
    ? await readAll(FILES, keys).catch(failed)
    : keys.map((key) => unkept.get(key));
  return new Map(keys.map((key, index) => [key, contents[index] ?? null]));
}

/** @type {(name: string, keys: string[]) => Promise<any[]>} */
const readAll = (name, keys) =>
  connected((database) => {
    const { store } = database.transaction(name);
    return Promise.all(keys.map((key) => store.get(key)));
  });

/** @type {(one?: Uint8Array | null, other?: Uint8Array | null) => boolean} */
const isSame = (one, other) =>
  one && other
    ? one.length === other.length && one.every((byte, index) => byte === other[index])
    : !one && !other;

/**
 * Makes all of a request's changes, or none. It makes none, and gives `false`, if a file that the
 * request `read` has changed since, as it may in another tab.
 * @type {(read: Files, changes: Files) => Promise<boolean>}
 */
export async function commit(read, changes) {
  if (changes.size === 0) return true;
  if (!(await isAllowed())) {
    if (![...read].every(([key, content]) => isSame(content, unkept.get(key)))) return false;
    changes.forEach((content, key) => (content ? unkept.set(key, content) : unkept.delete(key)));
    return true;
  }
  // Without this, a browser that is short of space may clear the library.
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => {});
  hasAskedToPersist = true;
  const write = () => connected((database) => change(database, read, changes));
  return write().catch(async (error) => {
    if (error.name !== "QuotaExceededError") return failed(error);
    // The answers can be found again, so they make room for the library.
    return connected((database) => database.clear(ANSWERS))
      .then(write)
      .catch(failed);
  });
}

/** @type {(database: IDBPDatabase, read: Files, changes: Files) => Promise<boolean>} */
async function change(database, read, changes) {
  const { store, done } = database.transaction(FILES, "readwrite", { durability: "strict" });
  const unlessChanged = async () => {
    const now = await Promise.all([...read.keys()].map((key) => store.get(key)));
    if (![...read.values()].every((content, index) => isSame(content, now[index]))) return false;
    await Promise.all(
      [...changes].map(([key, content]) => (content ? store.put(content, key) : store.delete(key))),
    );
    return true;
  };
  const [isMade] = await Promise.all([unlessChanged(), done]);
  return isMade;
}

/**
 * The answers that are kept, of those asked for. They are only a saving, so no failure matters.
 * @type {(questions: string[]) => Promise<(string | undefined)[]>}
 */
export const readAnswers = (questions) =>
  readAll(
    ANSWERS,
    questions.map((question) => BUILD + question),
  ).catch(() => []);

/** @type {(answers: [string, string][]) => Promise<unknown>} */
export const keepAnswers = (answers) =>
  connected(async (database) => {
    const { store, done } = database.transaction(ANSWERS, "readwrite", { durability: "relaxed" });
    const put = async () => {
      if ((await store.count()) > MOST_ANSWERS) await store.clear();
      await Promise.all(answers.map(([question, answer]) => store.put(answer, BUILD + question)));
    };
    return Promise.all([put(), done]);
  }).catch(() => {});
