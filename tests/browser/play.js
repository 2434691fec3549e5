// Games against the computer.

import assert from "node:assert/strict";

import { flow, press, reviewed, sees, stands, touch, turnAfter } from "./harness.js";

flow("a handicap game outlives a reload, and is reviewed in one click", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/play`);
  await page.getByLabel("Strength").selectOption("gentle");
  await page.getByLabel("Handicap").selectOption("bishop");
  await page.getByLabel("Its opening").selectOption({ label: "Fourth-file Rook" });
  await page.getByLabel("Its castle").selectOption("mino");
  await press(page, "Start the game");
  await turnAfter(page, 1);
  assert.equal(await page.locator('[data-piece="b"]').count(), 0);
  await touch(page, "2g", "2f");
  await stands(page, "P", "2f");
  await page.reload();
  await turnAfter(page, 3);
  await stands(page, "P", "2f");
  await press(page, "Take back");
  await turnAfter(page, 1);
  await touch(page, "7g", "7f");
  await turnAfter(page, 3);
  await press(page, "Resign");
  await page.locator("dialog .primary").click();
  await sees(page, "h1", "You lost");
  await press(page, "Review this game");
  await reviewed(page);
  await sees(page, "h1", "You vs Kansosen (Gentle, 12 kyu)");
});
