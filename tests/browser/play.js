// Games against the computer.

import assert from "node:assert/strict";

import { flow, press, reviewed, sees, stands, touch } from "./harness.js";

/** Waits until this many moves are listed, and it is the player's turn. */
async function turnAfter(page, moves) {
  await sees(page, `.moves li:nth-child(${moves + 1}):last-child`);
  await sees(page, "h1", "Your move");
}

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
  await sees(page, "h1", "You vs Kansosen (Gentle)");
});

flow("Ayo is sown seed by seed, with hints and a review", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/ayo`);
  await sees(page, "select");
  const levels = await page.getByLabel("Strength").locator("option").allTextContents();
  assert.deepEqual(levels, ["Initiation", "Beginner", "Amateur", "Grandmaster"]);
  await press(page, "Start the game");
  await turnAfter(page, 0);
  await page.evaluate(() => {
    const board = document.querySelector(".ayo");
    window.sown = new Set();
    const note = () => window.sown.add(board.querySelector(".falling .letter")?.textContent.trim());
    new MutationObserver(note).observe(board, { childList: true, subtree: true });
  });
  await press(page, "Pit F, 4 seeds");
  await turnAfter(page, 2);
  assert.deepEqual((await page.evaluate(() => [...window.sown])).slice(0, 4), [..."abcd"]);

  await page.reload();
  await turnAfter(page, 2);
  await press(page, "Hint");
  await page.locator(".advised").click();
  await turnAfter(page, 4);
  await sees(page, '[data-pit][aria-disabled="false"]');
  await press(page, "Review this game");
  await sees(page, ".attempt", /our moves/);
  await page.keyboard.press("Home");
  await sees(page, ".attempt", /The next move.* F/);
});

flow("a game of Ayo is played to its end by keyboard", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/ayo`, { reducedMotion: "reduce" });
  await page.getByLabel("Strength").selectOption("amateur");
  await page.getByLabel("You play").selectOption("north");
  await press(page, "Start the game");
  const [pits, over] = [page.locator('[aria-disabled="false"]'), page.getByText("Save as OGN")];
  for (let moves = 1; ; moves += 2) {
    await page
      .locator(`.moves li:nth-child(${moves + 1})`)
      .or(over)
      .first()
      .waitFor();
    await pits.or(over).first().waitFor();
    if (await over.isVisible()) break;
    const pit = await pits.first().getAttribute("data-pit");
    await page.keyboard.press(String("abcdef".indexOf(pit) + 1));
  }
  await sees(page, "h1", /\d+ seeds to \d+/);
});
