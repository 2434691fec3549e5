// Puts the site together in target/site, from the module that `site/build` has made.

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";
import lzma from "lzma-native";

import { Routes, initSync } from "../target/site-build/bindings/kansosen.js";

const SITE = "target/site";
const MODULE = "target/site-build/bindings/kansosen_bg.wasm";
const models = (/** @type {string[]} */ ...names) => names.map((name) => `models/${name}`);
/** What is downloaded together, in the order that a first visit is likely to need it. */
const CONTENTS = {
  core: [MODULE, ...models("formation-maps.bin"), "examples/self-play.kif"],
  book: models("book.bin"),
  engine: models("network.bin", "move-order.bin", "policy.bin", "risk.bin", "informed.bin"),
  tsume: models("tsume-estimator.bin", "tsume-patterns.txt"),
  stock: models("stock.txt"),
  ayo: models("ayo-network.bin", "ayo-clusters.bin"),
};
/** @type {Record<string, string>} */
const RENAMED = { "kansosen_bg.wasm": "kansosen.wasm", "self-play.kif": "example.kif" };
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; base-uri 'none'";

/** @type {(content: Buffer) => Promise<Buffer>} */
const xz = (content) => new Promise((resolve) => lzma.compress(content, 6, resolve));

/** @type {string[]} */
const published = [];

/** @param {string | Uint8Array} content */
const fingerprint = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);

/**
 * Writes a file under a name that changes with its content, so that no cache can hold a stale one.
 * @type {(name: string, content: string | Uint8Array) => string}
 */
function publish(name, content) {
  const url = name.replace(".", `-${fingerprint(content)}.`);
  writeFileSync(join(SITE, url), content);
  published.push(url);
  return url;
}

/** @type {(entry: string, constants?: object, format?: "iife" | "esm") => Uint8Array} */
function bundle(entry, constants = {}, format = "iife") {
  const pairs = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  // The bindings are always given the module, so they need not know where they are.
  const define = { ...Object.fromEntries(pairs), "import.meta.url": '""' };
  const options = { bundle: true, minify: true, write: false, format, define };
  return (
    buildSync({ ...options, entryPoints: [entry], charset: "utf8" }).outputFiles?.[0].contents ??
    new Uint8Array()
  );
}

/**
 * The site compresses these itself, as few hosts compress them. No host takes `.pack` for something else.
 * @type {(name: string, paths: string[]) => Promise<Pack>}
 */
async function pack(name, paths) {
  const contents = paths.map((path) => readFileSync(path));
  const whole = Buffer.concat(contents);
  // xz saves a quarter of what the board waits for, but is too slow to unpack the rest at each visit.
  const format = name === "core" ? "xz" : "gzip";
  const packed = format === "xz" ? await xz(whole) : gzipSync(whole, { level: 9 });
  const names = paths.map((path) => RENAMED[basename(path)] ?? basename(path));
  return {
    url: publish(`${name}.pack`, packed),
    bytes: packed.length,
    format,
    files: names.map((file, index) => [file, contents[index].length]),
  };
}

rmSync(SITE, { recursive: true, force: true });
mkdirSync(SITE, { recursive: true });

/** @type {Record<string, Pack>} */
const PACKS = {};
for (const [name, paths] of Object.entries(CONTENTS)) PACKS[name] = await pack(name, paths);
const BUILD = fingerprint(JSON.stringify(PACKS));
const WORKER_URL = publish("worker.js", bundle("site/src/worker.js"));
const script = publish("main.js", bundle("site/src/main.js", { PACKS, BUILD, WORKER_URL }, "esm"));

initSync({ module: readFileSync(MODULE) });
const styles = publish("style.css", Routes.styles());
const icon = publish("icon.svg", readFileSync("crates/page/assets/icon.svg"));
const [small, large] = [180, 512].map((size) =>
  publish(`icon${size}.png`, readFileSync(`site/icon${size}.png`)),
);
const manifest = {
  name: "Kansosen",
  start_url: "./",
  scope: "./",
  display: "standalone",
  background_color: "#f5f2eb",
  theme_color: "#f5f2eb",
  icons: ["any", "maskable"].map((purpose) => ({ src: large, sizes: "512x512", purpose })),
  share_target: {
    action: "share",
    method: "POST",
    enctype: "multipart/form-data",
    // Phones know no type for a shogi record.
    params: { text: "text", url: "url", files: [{ name: "records", accept: ["*/*"] }] },
  },
};
// An installed app goes on asking for its manifest by the name that it first had.
writeFileSync(join(SITE, "manifest.json"), JSON.stringify(manifest));

const html = new Routes(0).page(`<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="${icon}">
<link rel="apple-touch-icon" href="${small}">
<link rel="manifest" href="manifest.json">
<link rel="stylesheet" href="${styles}">
<script type="module" src="${script}"></script>`);
writeFileSync(join(SITE, "index.html"), html);
const FILE_URLS = [...published];
// Some hosts redirect every `.html`, so the service worker's copy of the page is text.
const PAGE_URL = publish("page.txt", html);
const serviceWorker = bundle("site/src/service-worker.js", { PAGE_URL, FILE_URLS });
writeFileSync(join(SITE, "service-worker.js"), serviceWorker);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"])
  copyFileSync(licence, join(SITE, `${licence}.txt`));
