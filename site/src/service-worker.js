// Keeps one release's files, serves them with or without a connection, and takes in shared records.
// A file's name changes with its content, so releases share the cache and what did not change.

import { FILES_CACHE, INBOX_CACHE, ROOT } from "./places.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const inRoot = (/** @type {string} */ path) => new URL(path, ROOT).href;
const URLS = [PAGE_URL, ...FILE_URLS].map(inRoot);

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, "");
  if (request.method === "POST" && url === inRoot("share")) event.respondWith(receive(request));
  else if ([ROOT.href, inRoot("index.html")].includes(url)) event.respondWith(page(request));
  else if (URLS.includes(url)) event.respondWith(kept(url).then((it) => it ?? fetch(request)));
});

/** @param {string} url */
const kept = (url) => caches.match(url, { cacheName: FILES_CACHE, ignoreVary: true });

async function keepAll() {
  const cache = await caches.open(FILES_CACHE);
  await Promise.all(URLS.map(async (url) => (await kept(url)) ?? cache.add(url)));
}

async function takeOver() {
  const cache = await caches.open(FILES_CACHE);
  for (const key of await cache.keys()) if (!URLS.includes(key.url)) await cache.delete(key);
  await worker.clients.claim();
}

/** @param {Request} request */
async function page(request) {
  const html = await kept(inRoot(PAGE_URL));
  const headers = { "content-type": "text/html; charset=utf-8" };
  return html ? new Response(html.body, { headers }) : fetch(request);
}

/** @param {Request} request */
async function receive(request) {
  const [form, inbox] = [await request.formData(), await caches.open(INBOX_CACHE)];
  const files = form.getAll("records").filter((file) => file instanceof File && file.size > 0);
  for (const record of files.length > 0 ? files : [form.get("text") || form.get("url") || ""]) {
    const name = record instanceof File ? record.name : "";
    const query = new URLSearchParams({ name, id: crypto.randomUUID() });
    await inbox.put(inRoot(`share?${query}`), new Response(record));
  }
  return Response.redirect(ROOT, 303);
}
