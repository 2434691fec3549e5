// The library in WebAssembly ($KANSOSEN_WASM) reviews a game as the native program ($KANSOSEN) does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const GAME = "examples/self-play.kif";
const NODES = 2000;
/** The two builds round `exp` and `ln` differently. */
const TOLERANCE = 1e-4;

const module = new WebAssembly.Module(readFileSync(process.env.KANSOSEN_WASM));
// A review needs nothing of its host, not even a clock, so each import fails if it is called.
const imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  (imports[from] ??= {})[name] = () => assert.fail(`the review called ${name}`);
}
const wasm = new WebAssembly.Instance(module, imports).exports;

function review(record) {
  const view = (length) => {
    const address = wasm.buffer(length);
    return new Uint8Array(wasm.memory.buffer, address, length);
  };
  view(record.length).set(record);
  return JSON.parse(new TextDecoder().decode(view(wasm.review(NODES))));
}

/** Moves, scores and all else are equal, but for the last digits of fractions. */
function assertSame(actual, expected, path) {
  if (typeof expected === "number" && typeof actual === "number") {
    assert.ok(Math.abs(actual - expected) <= TOLERANCE, `${path}: ${actual}, not ${expected}`);
  } else if (expected && typeof expected === "object") {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), path);
    for (const key of Object.keys(expected)) {
      assertSame(actual[key], expected[key], `${path}.${key}`);
    }
  } else {
    assert.equal(actual, expected, path);
  }
}

test("a review has the native build's moves and scores", () => {
  const command = ["review", GAME, "--nodes", String(NODES), "--format", "json"];
  const native = JSON.parse(execFileSync(process.env.KANSOSEN, command));
  assert.ok(new Set(native.moves.map((move) => move.score)).size > 50);
  assertSame(review(readFileSync(GAME)), native, "review");
});

test("a bad record gives its error", () => {
  assert.match(review(Buffer.from("startpos moves 7g7e 3c3d")), /^line 1: .*cannot reach/);
});
