// @ts-check
// The site in Chromium, beside the native build and the WebAssembly YaneuraOu. It reads /proc, so
// needs Linux. Each part prints its figure beside its target, and the status is 1 if one is missed.
//
// Usage: node benchmarks/site.mjs KANSOSEN GAMES.jsonl [native] [peer] [workers] [slow]
// `peer` needs --yaneuraou, the folder of its yaneuraou.js, and --network, the same K-P nn.bin.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { launch } from "../tests/browser/chromium.js";
import { staticHost } from "../tests/browser/static-host.js";

/** @typedef {Awaited<ReturnType<typeof launch>>} Browser */
/** @typedef {Awaited<ReturnType<Browser["newPage"]>>} Page */
/** @typedef {[words: string, isMet: boolean]} Finding */
/** @typedef {{nodes: number, seconds: number}} Work */

const [MOVES, ROUNDS, BENCH_DEPTH, PEER_NODES, FV_SCALE] = [120, 3, 14, 300_000, 24];
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const [SLOWDOWN, SLICE_MS] = [4, 20];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { yaneuraou: { type: "string" }, network: { type: "string" } },
});
const [kansosen, games, ...chosen] = positionals;
const moves = readFileSync(games, "utf8")
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line))
  .find((game) => game.start === "startpos" && game.moves.split(" ").length >= MOVES)
  .moves.split(" ");
const record = `startpos moves ${moves.slice(0, MOVES).join(" ")}`;

/** @type {(...args: string[]) => string} */
const run = (...args) => execFileSync(kansosen, args, { input: record, encoding: "utf8" });
/** @type {(all: Work[]) => number} */
const speed = (all) =>
  all.reduce((sum, it) => sum + it.nodes, 0) / all.reduce((sum, it) => sum + it.seconds, 0);
/** @type {(name: string, own: Work[], other: Work[], target: number) => Finding} */
function compared(name, own, other, target) {
  const [ours, theirs] = [speed(own), speed(other)];
  const figures = `${ours.toFixed(0)} nodes a second against ${theirs.toFixed(0)}`;
  return [
    `${name}: ${(ours / theirs).toFixed(2)} (${figures}; target: ${target})`,
    ours >= target * theirs,
  ];
}

/**
 * An empty page, with the site's engine as `bench`.
 * @type {(browser: Browser, isPeer: boolean, use: (page: Page) => Promise<Finding>) => Promise<Finding>}
 */
async function withEngine(browser, isPeer, use) {
  const folder = mkdtempSync(join(tmpdir(), "kansosen-"));
  cpSync("target/site-build/bindings", folder, { recursive: true });
  writeFileSync(
    join(folder, "index.html"),
    isPeer ? '<script src="yaneuraou.js"></script>' : "<p>",
  );
  writeFileSync(
    join(folder, "network"),
    readFileSync((isPeer && flags.network) || "models/network.bin"),
  );
  cpSync("models/move-order.bin", join(folder, "move-order.bin"));
  if (isPeer) cpSync(String(flags.yaneuraou), folder, { recursive: true });
  const [host, page] = [await staticHost(folder), await browser.newPage()];
  // YaneuraOu shares memory between threads, which a browser allows only with these.
  host.headers = {
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  };
  await page.goto(host.link);
  await page.evaluate(async (scale) => {
    const { default: init, Bench } = await import(`${location.href}kansosen.js`);
    const bytes = async (/** @type {string} */ name) =>
      new Uint8Array(await (await fetch(name)).arrayBuffer());
    await init({ module_or_path: await bytes("kansosen_bg.wasm") });
    const order = await bytes("move-order.bin");
    Object.assign(window, { host: { model: () => order } });
    Object.assign(window, { bench: new Bench(await bytes("network"), scale) });
  }, FV_SCALE);
  return use(page).finally(() => host.kill().then(() => rmSync(folder, { recursive: true })));
}

/** @type {(browser: Browser) => Promise<Finding>} */
const native = (browser) =>
  withEngine(browser, false, async (page) => {
    const [own, other] = [[], []].map((it) => /** @type {Work[]} */ (it));
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      const nodes = Number(await page.evaluate(`bench.signature(${BENCH_DEPTH})`));
      own.push({ nodes, seconds: (performance.now() - start) / 1000 });
      const [same, rate] =
        run("bench", "--depth", `${BENCH_DEPTH}`, "--lang", "en").match(/\d+/g) ?? [];
      if (Number(same) !== nodes) throw new Error(`${nodes} nodes here, and ${same} natively`);
      other.push({ nodes, seconds: nodes / Number(rate) });
    }
    return compared("Speed over the native build's", own, other, 0.5);
  });

/** Runs in the page. It adds `ask`, which gives YaneuraOu's lines up to the one that it waits for. */
async function startYaneuraOu() {
  const engine = await /** @type {any} */ (window).YaneuraOu_sse42();
  /** @type {(line: string) => void} */
  let hear = () => {};
  engine.addMessageListener((/** @type {string} */ line) => hear(line));
  /** @type {(commands: string[], last: string) => Promise<string>} */
  const ask = (commands, last) =>
    new Promise((resolve) => {
      let said = "";
      hear = (line) => ((said += `${line}\n`), line.startsWith(last) && resolve(said));
      commands.forEach((command) => engine.postMessage(command));
    });
  Object.assign(window, { ask });
}

/** @type {(browser: Browser) => Promise<Finding>} */
const peer = (browser) =>
  withEngine(browser, true, async (page) => {
    await page.evaluate(startYaneuraOu);
    /** @type {(...call: [string[], string]) => Promise<string>} */
    const ask = (...call) => page.evaluate(`ask(...${JSON.stringify(call)})`);
    const options = { Threads: 1, USI_Hash: 16, USI_OwnBook: false, FV_SCALE };
    await ask(["usi"], "usiok");
    await ask(
      [...Object.entries(options).map((it) => `setoption name ${it.join(" value ")}`), "isready"],
      "readyok",
    );
    /** @type {{sfen: string}[]} */
    const positions = JSON.parse(run("review", "-", "--nodes", "100", "--format", "json")).moves;
    const [own, other] = [[], []].map((it) => /** @type {Work[]} */ (it));
    for (const { sfen } of positions.filter((_, index) => index % 4 === 0)) {
      own.push(JSON.parse(await page.evaluate(`bench.search("${sfen}", ${PEER_NODES})`)));
      await ask(["isready"], "readyok");
      const said = await ask(
        ["usinewgame", `position sfen ${sfen}`, `go nodes ${PEER_NODES}`],
        "bestmove",
      );
      const last = (/** @type {string} */ field) =>
        Number(said.split(` ${field} `).at(-1)?.split(" ")[0]);
      other.push({ nodes: last("nodes"), seconds: last("time") / 1000 });
    }
    // In the first search, the browser is still compiling both.
    return compared("K-P speed over YaneuraOu's", own.slice(1), other.slice(1), 1);
  });

/**
 * The site as a phone has it after one visit, with the game about to be given.
 * @type {(browser: Browser, cores: number) => Promise<(until: string) => Promise<number>>}
 */
async function phone(browser, cores) {
  const [host, page] = [
    await staticHost("target/site"),
    await browser.newPage({ ...PHONE, locale: "en" }),
  ];
  page.setDefaultTimeout(0);
  await page.addInitScript(
    `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`,
  );
  await page.goto(host.link);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.reload();
  await host.kill();
  await page.locator("textarea").fill(record);
  /** @type {number | undefined} */
  let start;
  return async (until) => {
    if (!start) {
      start = performance.now();
      await page.locator(".record-box .primary").dispatchEvent("click");
    }
    await page.locator(until).first().waitFor({ state: "attached" });
    return (performance.now() - start) / 1000;
  };
}

const [DRAFTED, REVIEWED] = [".moment", ".tools button:enabled:has-text('Download')"];

/** @type {(browser: Browser) => Promise<Finding>} */
async function workers(browser) {
  const seconds = [];
  for (const cores of [1, 2]) {
    seconds.push(await (await phone(browser, cores))(REVIEWED));
    await Promise.all(browser.contexts().map((it) => it.close()));
  }
  const [one, two] = seconds;
  const figures = `${two.toFixed(1)} s against ${one.toFixed(1)} s`;
  return [
    `Two workers over one: ${(one / two).toFixed(2)} (${figures}; target: 1.7)`,
    one >= 1.7 * two,
  ];
}

/**
 * Chromium's own throttle leaves workers at full speed, so the whole browser is paused instead.
 * @type {(browser: Browser) => Promise<Finding>}
 */
async function slow(browser) {
  const wait = await phone(browser, 2);
  const { processInfo } = await (
    await browser.newBrowserCDPSession()
  ).send("SystemInfo.getProcessInfo");
  const signal = (/** @type {string} */ name) =>
    processInfo.forEach(({ id }) => process.kill(id, name));
  const state = { isSlow: true, ran: 0, start: performance.now() };
  const pausing = (async () => {
    while (state.isSlow) {
      const resumed = performance.now();
      await sleep(SLICE_MS);
      signal("SIGSTOP");
      state.ran += performance.now() - resumed;
      await sleep(state.start + SLOWDOWN * state.ran - performance.now());
      signal("SIGCONT");
    }
  })();
  const seconds = await wait(DRAFTED).finally(() => (state.isSlow = false));
  await pausing;
  await wait(REVIEWED);
  const peak = (/** @type {{id: number}} */ { id }) =>
    Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1]) * 1024e-6;
  const megabytes = Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak));
  return [
    `Slowed ${SLOWDOWN} times: chart and key moments in ${seconds.toFixed(1)} s (target: 20); ` +
      `the tab's peak over the whole review ${megabytes.toFixed(0)} MB (target: 400)`,
    seconds <= 20 && megabytes < 400,
  ];
}

for (const [name, part] of Object.entries({ native, peer, workers, slow })) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const browser = await launch();
  const [words, isMet] = await part(browser).finally(() => browser.close());
  console.log(words);
  if (!isMet) process.exitCode = 1;
}
