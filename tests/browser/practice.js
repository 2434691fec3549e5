// Drills, and mating problems.

import assert from "node:assert/strict";

import { flow, paste, press, reviewed, sees, stands, touch } from "./harness.js";
import { BLUNDER, MISSED_MATE } from "./records.js";

async function drillOf(record, { serve, open }) {
  const page = await open((await serve()).link);
  await paste(page, record);
  await reviewed(page);
  await page.getByRole("link", { name: "Drills" }).click();
  await sees(page, ".progress", "0 of");
  return page;
}

async function mateInThree(page) {
  await touch(page, "1f", "5b");
  await press(page, "Promote");
  await sees(page, ".attempt", "Go on");
  const left = (await page.locator('[data-place="4a"][data-piece]').count()) === 0;
  await touch(page, "S*", left ? "4b" : "6b");
  await sees(page, ".attempt", "That is mate");
}

flow("a mistake is drilled until a good move is found", async (t) => {
  const page = await drillOf(BLUNDER, t);
  await page.getByLabel("Whose mistakes").selectOption("Aoi");
  await page.locator(".drills li button").first().click();
  await touch(page, "8h", "3c");
  await press(page, "Promote");
  await sees(page, ".attempt", "the move played in the game");
  await press(page, "Show the answer");
  await sees(page, ".arrow.engine");
  await press(page, "Try again");
  await touch(page, "2g", "2f");
  await sees(page, ".attempt", "Right");
  await page.reload();
  await sees(page, ".progress", "1 of");
});

flow("a missed mate is played out against the longest defence", async (t) => {
  const page = await drillOf(MISSED_MATE, t);
  await touch(page, "S*", "5b");
  await sees(page, ".attempt", "there is no mate");
  await press(page, "Try again");
  await mateInThree(page);
  await sees(page, ".drills", "1 of 1 solved");
});

flow("a problem is set up, solved and stepped through", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/tsume`);
  await press(page, "Try it yourself");
  await mateInThree(page);
  await press(page, "Edit the problem");
  await press(page, "Clear the board");
  await page.getByRole("radio", { name: "Black's pawn" }).check();
  await touch(page, "5c", "G*");
  await page.reload();
  await stands(page, "P", "5c");
  await press(page, "Solve");
  await sees(page, ".attempt", "Mate in 1");
  await sees(page, ".attempt", "Verdict: sound");
  await page.keyboard.press("ArrowRight");
  await stands(page, "G", "5b");
});

flow("a pasted problem shows its second solution, or its lack of any", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/tsume`);
  await paste(page, "4k4/9/9/4P4/9/9/9/9/9 b 2r2b4g4s4n4l17p 1");
  await stands(page, "P", "5d");
  await press(page, "Solve");
  await sees(page, ".attempt", "There is no mate");
  await press(page, "Edit the problem");
  await paste(page, "8k/9/9/7P1/9/9/9/9/9 b R3GSr2bg3s4n4l17p 1");
  await stands(page, "P", "2d");
  await press(page, "Solve");
  await sees(page, ".attempt", /Verdict: unsound.*second solution/);
  const before = await page.locator(".board").getAttribute("data-sfen");
  await page.locator(".line .chips button").first().click();
  assert.notEqual(await page.locator(".board").getAttribute("data-sfen"), before);
});
