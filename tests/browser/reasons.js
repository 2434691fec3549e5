// From a pasted game to why a move was bad, to the player's report, to a drill that comes back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { KANSOSEN, PHONE, flow, paste, press, reviewed, sees, touch } from "./harness.js";
import { BLUNDER } from "./records.js";

const DAY_MS = 86_400_000;

const fitsTheScreen = async (page) =>
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

flow(
  "a mistake has its reason, its place in the report, and a drill that comes back",
  async (t) => {
    const page = await t.open((await t.serve()).link, PHONE);
    await paste(page, BLUNDER);
    await reviewed(page);
    await sees(page, ".summary", /The costliest move was Black's .*\(Piece left hanging\)/);
    await sees(page, ".advice", /^Black, to work on: Before you move, look at what/);
    await page.locator(".moment", { hasText: "Piece left hanging" }).first().click();
    await sees(page, ".told", /The horse on 33 is left hanging\. Black loses a bishop/);
    await page.getByRole("button", { name: "Show on the board" }).first().click();
    await sees(page, ".exploring .arrow.danger");
    assert.equal(await page.locator(".ring").count(), 2);

    await page.getByRole("link", { name: "Review" }).click();
    await page.getByRole("link", { name: "Player's report" }).click();
    await page.getByLabel("Player").selectOption("Aoi");
    await sees(page, ".habit", /^Piece left hanging/);
    await sees(page, ".habit .arrow.danger");
    await sees(page, ".figures tr", /^Piece left hanging11/);
    await fitsTheScreen(page);

    await page.getByRole("link", { name: "Practise these" }).first().click();
    await sees(page, ".progress", "0 of 1 solved");
    await press(page, "Hint");
    await sees(page, ".ring");
    await touch(page, "2g", "2f");
    await sees(page, ".attempt", /Right.*The game went .*The horse on 33/);
    await sees(page, ".drills", /1 of 1 solved.*Nothing is due.*Back on/);

    await page.clock.setFixedTime(Date.now() + 30 * DAY_MS);
    await page.reload();
    await sees(page, ".drills", /0 of 1 solved.*Due/);
  },
);

flow("a library without named players has no report, and says why", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/review/player`);
  await sees(page, "h1", "Nothing to report yet");
});

flow("a player's report is one file that needs no server", async ({ folder, open }) => {
  const file = join(folder, "report.html");
  const args = ["review", "-", "--player", "Aoi", "--nodes", "500", "--lang", "ja", "-o", file];
  execFileSync(KANSOSEN, args, { input: BLUNDER });
  const page = await open(pathToFileURL(file).href, PHONE);
  await sees(page, ".habit", /駒を取られた.*３三の馬がタダです/);
  await sees(page, ".habit .arrow.danger");
  await fitsTheScreen(page);
});

flow("the reader's rank is remembered, and each move's chance is charted by rank", async (t) => {
  const page = await t.open((await t.serve()).link, PHONE);
  const moves = "7g7f 3c3d 2g2f 8c8d";
  await paste(page, JSON.stringify({ moves, seconds: [75, 2, 3, 4], time_control: "10分" }));
  await reviewed(page);
  await sees(page, ".figures .time", "1:15");
  await sees(page, ".figures .hardness", /\d%/);
  await sees(page, ".candidates", "a guess from the game so far");
  await page.getByLabel("Rank").selectOption("3k");
  await sees(page, ".candidates", "What 3 kyu players would play");
  assert.equal(await page.getByText("a guess from the game so far").count(), 0);
  await page.reload();
  await reviewed(page);
  await sees(page, ".candidates", "What 3 kyu players would play");
  await page.getByText("How the choice changes with rank").click();
  await sees(page, ".by-rank li", /P-76 \d+% → \d+%/);
  await fitsTheScreen(page);
});

flow("a new user practises at once, at the rank chosen", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/drills`, PHONE);
  await sees(page, ".task", /Graded \d+ kyu/);
  await page.getByLabel("Rank").selectOption("3d");
  await sees(page, ".task", /Graded \d dan/);
  await press(page, "Show the answer");
  await sees(page, ".attempt .chips");
  await sees(page, ".drills li", "1 try");
  await fitsTheScreen(page);
});
