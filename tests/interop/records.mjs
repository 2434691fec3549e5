// Usage: node records.mjs KANSOSEN SHARED WORK, with tsshogi installed beside this file.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import * as ts from "tsshogi";

const [program, shared, work] = process.argv.slice(2);

function convert(...args) {
  const ran = spawnSync(program, ["convert", ...args], { encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(ran.status, 0, ran.stderr);
  return ran.stdout.split("\n").filter(Boolean);
}

const board = (sfen) => sfen.split(" ").slice(0, 3).join(" ");

/** Every line of a JKF game from its first move, as destinations, origins and promotions. */
function jkfLines(entries, before = []) {
  const [found, line] = [[], [...before]];
  for (const { move, forks = [] } of entries) {
    found.push(...forks.flatMap((fork) => jkfLines(fork, line)));
    if (move) {
      const from = move.from ? `${move.from.x}${move.from.y}` : move.piece;
      line.push(`${from}${move.to.x}${move.to.y}${move.promote ? "+" : ""}`);
    }
  }
  return [line.join(" "), ...found];
}

/** The table's words for endings, and ours. */
const ENDINGS = {
  interrupt: "interrupted",
  enteringOfKing: "declare",
  repetitionDraw: "repetition",
  foulWin: "foul",
  foulLose: "foul",
  "any:封じ手": "sealed",
  "any:49手詰": "mate",
  "any:61手詰": "mate",
};

/** The table has tsshogi's 3, and says not to rely on it: see docs/records.md. */
const BRANCHES = { "Kifu-for-JS/kif/fork-test.kif": 2 };

/** Checks every row, weak ones too, and returns the files. */
function checkPublicFiles() {
  const folder = path.join(shared, "records/public");
  const rows = fs.readFileSync(path.join(folder, "expected.tsv"), "utf8").trimEnd().split("\n");
  const files = new Set();
  for (const row of rows.slice(1)) {
    const [name, start, moves, branches, end] = row.split("\t");
    const [file, line = 1] = path.join(folder, name).split("#L");
    const [game, tree] = ["jsonl", "jkf"].map((to) => JSON.parse(convert(file, "--to", to)[line - 1]));
    const ourStart = game.start === "startpos" ? ts.InitialPositionSFEN.STANDARD : game.start;
    assert.deepEqual(
      [board(ourStart), game.moves, jkfLines(tree.moves).length - 1, game.end ?? "none"],
      [board(start), moves, BRANCHES[name] ?? Number(branches), ENDINGS[end] ?? end],
      name,
    );
    if (end.startsWith("foul")) {
      const blackToMove = start.includes(" b ") === (moves.split(" ").length % 2 === 0);
      assert.equal(game.winner === "black", blackToMove === (end === "foulWin"), name);
    }
    files.add(file);
  }
  console.log(`records: ${rows.length - 1} public rows read as expected`);
  return [...files];
}

/** Seeded games among crowds of like pieces, where KI2 needs all its words of direction. */
function randomGames(count) {
  const starts = [
    "k8/9/3+P1+P3/3+P1+P3/3+P+P+P3/2+p+p+p4/2+p1+p4/2+p1+p4/8K w - 1",
    "k8/9/3S1S3/9/3S1S3/3g1g3/3g1g3/9/8K b 2N2n 1",
    "k8/pp7/4+R4/3+R5/9/5+b3/4+b4/7PP/8K b - 1",
    "2sgkg3/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
  ];
  let seed = 1;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const hand = ts.handPieceTypes;
  return Array.from({ length: count }, (_, index) => {
    const record = new ts.Record(ts.Position.newBySFEN(starts[index % starts.length]));
    for (let tries = 0; tries < 20000 && record.length < 60; tries++) {
      const from = pick(pick([hand, ts.Square.all, ts.Square.all, ts.Square.all]));
      const move = record.position.createMove(from, pick(ts.Square.all));
      if (move) record.append(pick([move, move.withPromote()]));
    }
    return record.usi;
  });
}

const READERS = {
  kif: ts.importKIF,
  kifu: ts.importKIF,
  ki2: ts.importKI2,
  ki2u: ts.importKI2,
  csa: ts.importCSA,
  jkf: ts.importJKFString,
  usi: (text) => ts.Record.newByUSI(text.trim()),
};

function checkTsshogiReadsOurs(files) {
  const written = (to) => {
    const folder = path.join(work, to);
    convert(...files, "--to", to, "-o", folder + path.sep);
    const decoder = new TextDecoder(["kif", "ki2"].includes(to) ? "shift_jis" : "utf-8");
    const read = (name) => decoder.decode(fs.readFileSync(path.join(folder, name)));
    return new Map(fs.readdirSync(folder).map((name) => [path.parse(name).name, read(name)]));
  };
  const texts = Object.fromEntries(Object.keys(READERS).map((to) => [to, written(to)]));
  for (const [name, jkf] of texts.jkf) {
    const lines = jkfLines(JSON.parse(jkf).moves);
    const start = ts.Record.newByUSI(texts.usi.get(name).trim()).initialPosition.sfen;
    for (const [to, read] of Object.entries(READERS)) {
      const record = read(texts[to].get(name));
      assert.ok(!(record instanceof Error), `${name}.${to}: ${record}`);
      const theirs = jkfLines(ts.exportJKF(record).moves);
      const ours = ["csa", "usi"].includes(to) ? lines.slice(0, 1) : lines;
      assert.deepEqual(
        [board(record.initialPosition.sfen), theirs[0], new Set(theirs)],
        [board(start), ours[0], new Set(ours)],
        `${name}.${to}`,
      );
    }
  }
  console.log(`records: tsshogi reads ${texts.jkf.size} games in each of ${Object.keys(READERS)}`);
}

const random = path.join(work, "random.usi");
fs.writeFileSync(random, randomGames(100).join("\n"));
checkTsshogiReadsOurs([...checkPublicFiles(), random, path.join(shared, "games/pro-test.jsonl")]);
