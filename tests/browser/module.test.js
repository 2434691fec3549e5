// The site's module, under Node, gives the results of the native program, whose kernels other tests
// hold equal to the portable ones.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { Bench, Routes, answer, initSync } from "../../target/site-build/bindings/kansosen.js";
import { AYO_GAME, MISSED_MATE } from "./records.js";

const KANSOSEN = process.env.KANSOSEN;
const NODES = 2000;
/** The two builds round `exp` and `ln` differently. */
const TOLERANCE = 1e-4;

const [files, events] = [new Map(), []];
globalThis.host = {
  model: (name) => readFileSync(`models/${name}`),
  say: (event) => events.push(JSON.parse(event)),
  panicked: console.error,
  read: (key) => files.get(key),
  write: (key, content) => (content ? files.set(key, content) : files.delete(key)),
  keys: () => [...files.keys()],
};
initSync({ module: readFileSync("target/site-build/bindings/kansosen_bg.wasm") });
const routes = new Routes(NODES);

const folder = mkdtempSync(join(tmpdir(), "kansosen-"));
const flags = ["--port", "0", "--nodes", NODES, "--table-seeds", "12", "--library", folder];
const server = spawn(KANSOSEN, ["serve", "--lang", "en", ...flags], {
  env: { ...process.env, KANSOSEN_TABLES: folder },
  stdio: ["ignore", "pipe", "ignore"],
});
const [link] = await once(createInterface(server.stdout), "line");
after(() => (server.kill(), rmSync(folder, { recursive: true })));

const lines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The last that the module says to a request, whose questions are answered a few at a time. */
function inModule(path, body) {
  const { pathname, searchParams } = new URL(path, link);
  const query = JSON.stringify(Object.fromEntries(searchParams));
  routes.begin(3);
  for (events.length = 0; ;) {
    const outcome = routes.run("POST", pathname, query, Buffer.from(body));
    const { questions } = outcome;
    if (questions.length === 0)
      return [...events, ...lines(Buffer.from(outcome.body).toString())].at(-1);
    for (const question of questions.slice(0, 50)) routes.handIn(question, answer(question));
  }
}

/** Moves, scores and all else are equal, but for the last digits of fractions. */
function assertSame(actual, expected, path) {
  if (typeof expected === "number" && typeof actual === "number") {
    assert.ok(Math.abs(actual - expected) <= TOLERANCE, `${path}: ${actual}, not ${expected}`);
  } else if (expected && typeof expected === "object") {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), path);
    for (const key of Object.keys(expected).filter((name) => name !== "added")) {
      assertSame(actual[key], expected[key], `${path}.${key}`);
    }
  } else {
    assert.equal(actual, expected, path);
  }
}

async function both(path, body = "") {
  const response = await fetch(new URL(path, link), {
    method: "POST",
    body,
    headers: { connection: "close" },
  });
  const native = lines(await response.text()).at(-1);
  assertSame(inModule(path, body), native, path);
  return native;
}

test("a review and a verdict have the native moves, scores and chances", async () => {
  const { games } = await both("/api/games", readFileSync("examples/self-play.kif"));
  const { review } = await both(`/api/games/${games[0].id}/review`);
  assert.ok(new Set(review.entries.map((entry) => entry.win_rate)).size > 50);
  assert.ok(review.moments.length > 0);
  assert.ok((await both("/api/verdict", MISSED_MATE)).reasons.length > 0);
});

test("so have a mating problem, a game of Ayo and an error", async () => {
  assert.ok((await both("/api/tsume?task=check", MISSED_MATE.replace(/ moves.*/, ""))).tree);
  const { ayo_games: games } = await both("/api/games", AYO_GAME);
  assert.ok((await both(`/api/ayo/games/${games[0].id}/review`)).review.positions.length > 40);
  assert.match((await both("/api/games", "startpos moves 7g7e 3c3d")).error.en, /^line 1/);
});

test("the SIMD kernel searches the native nodes with each shape of network", () => {
  const halfKp = join(folder, "nn.bin");
  const write = `import pathlib, random_network; random_network.write(pathlib.Path("${halfKp}"), "512x2-16-32", 1)`;
  execFileSync("python3", ["-B", "-c", write], { cwd: "benchmarks" });
  for (const [file, depth] of [
    [undefined, 11],
    [halfKp, 4],
  ]) {
    const args = ["bench", "--depth", depth, "--lang", "en", ...(file ? ["--eval", file] : [])];
    const nodes = new Bench(file && readFileSync(file), 16).signature(depth);
    assert.ok(nodes > 1000);
    assert.match(execFileSync(KANSOSEN, args).toString(), new RegExp(`\\b${nodes}\\b`));
  }
});
