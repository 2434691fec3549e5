// Following a file as it is written.

import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { expectRefusals, press, reviewed, sees, servedFlow, stands } from "./harness.js";
import { MARKUP } from "./records.js";

const START = `先手：${MARKUP}\n後手：Ren\n手数----指手--\n   1 ７六歩(77)\n   2 ３四歩(33)\n`;

servedFlow("the live page and the overlay keep up with a file", async ({ folder, serve, open }) => {
  const file = join(folder, "game.kif");
  const page = await open(`${(await serve("--follow", file)).link}#/live`);
  await sees(page, ".callout", "game.kif");
  writeFileSync(file, START);
  await stands(page, "p", "3d");
  await sees(page, ".headline", /^(Black|White) \d+%/);

  await press(page, "Stream overlay");
  const overlay = await open(await page.locator("dialog input").inputValue());
  await page.keyboard.press("Escape");
  await sees(overlay, '.overlay[data-moves="2"]', MARKUP);
  const backgrounds = await overlay.evaluate(() =>
    [document.documentElement, document.body].map((it) => getComputedStyle(it).backgroundColor),
  );
  assert.deepEqual(backgrounds, Array(2).fill("rgba(0, 0, 0, 0)"));

  // Half a line, cut inside a character, and left for longer than any wait of the server's.
  const line = Buffer.from("   3 ２二角成(88)\n");
  appendFileSync(file, line.subarray(0, 9));
  await pause(1500);
  assert.equal(await page.locator(".banner .callout").textContent(), "");
  await stands(page, "b", "2b");
  appendFileSync(file, line.subarray(9));
  await stands(page, "+B", "2b");
  await sees(overlay, '.overlay[data-moves="3"] .headline', /only one move|2 moves/);

  writeFileSync(file, START);
  await sees(overlay, '.overlay[data-moves="2"]');
  appendFileSync(file, "   3 ２六歩(27)\n   4 投了\n");
  await stands(page, "P", "2f");
  await sees(overlay, ".headline", "Black won");
  assert.equal(await overlay.locator(".gauge:visible, .player strong").count(), 0);
  assert.equal(await page.locator(".to-move").count(), 0);
  await press(page, "Review this game");
  await reviewed(page);
});

servedFlow(
  "a take-back in a branch is followed, and stepping back has a way to live",
  async (t) => {
    const file = join(t.folder, "game.kif");
    writeFileSync(file, START);
    const page = await t.open(`${(await t.serve("--follow", file)).link}#/live`);
    await stands(page, "p", "3d");
    appendFileSync(file, "\n変化：2手\n   2 ８四歩(83)\n");
    await stands(page, "p", "8d");
    await sees(page, ".headline:not(.stale)", "%");
    await press(page, "Back one move");
    assert.equal(await page.locator(".headline").isVisible(), false);
    await press(page, "Back to live");
    await stands(page, "p", "8d");
    await sees(page, ".headline", "%");
  },
);

servedFlow("the overlay fits long titles, leaves with its server, and comes back", async (t) => {
  const file = join(t.folder, "game.kif");
  writeFileSync(
    file,
    START.replace("Ren", "藤井聡太 竜王・名人・王位・叡王・王座・棋王・王将・棋聖".repeat(3)),
  );
  const args = ["--follow", file, "--lan", "127.0.0.1"];
  const first = await t.serve(...args);
  const page = await t.open(first.link.replace("/?", "/overlay?"));
  await sees(page, ".headline", "%");
  const [plate, headline] = await Promise.all(
    [".overlay", ".headline"].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(headline.x + headline.width <= plate.x + plate.width);
  await first.kill();
  await page.locator(".overlay").waitFor({ state: "hidden" });
  await t.serve(...args, "--port", first.port);
  await sees(page, ".overlay");
  expectRefusals(t.errors);
});
