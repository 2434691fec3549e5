// Every action happens or says why not, and no work is lost.
import assert from "node:assert/strict";

import {
  FAILED,
  drop,
  expectRefusals,
  failOnce,
  flow,
  holdReplies,
  paste,
  press,
  reviewed,
  sees,
  stands,
  touch,
} from "./harness.js";
import { BLUNDER, MISSED_MATE } from "./records.js";

const focused = (page) => page.evaluate(() => Boolean(document.activeElement.closest(".side")));

async function startGame(page) {
  await page.getByLabel("Strength").selectOption("gentle");
  await press(page, "Start the game");
}

flow("each dropped file is accounted for", async ({ serve, open, errors }) => {
  const page = await open((await serve()).link);
  const lines = ["7g7f", "2g2f", ...Array(5).fill("5e5d 3c3d")].map(
    (moves) => `position startpos moves ${moves}`,
  );
  await drop(page, ["bad.kif", "nonsense"], ["some.usi", lines.join("\n")]);
  await sees(page, ".toast", "2 games were added");
  await sees(page, ".toast", "some.usi: line 7");
  await sees(page, ".toast", "bad.kif");
  await drop(page, ["again.usi", lines.slice(0, 2).join("\n")]);
  await sees(page, ".toast", "2 games were in the library already");
  expectRefusals(errors);
});

flow("an empty box, a refused link and a search all answer", async ({ serve, open, errors }) => {
  const page = await open((await serve()).link);
  await press(page, "Review");
  await sees(page, "[role=alert]", "nothing to read");
  const pasteInBox = (text) =>
    page.locator("textarea").evaluate((box, record) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", record);
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  await pasteInBox("https://example.org/game/1");
  await sees(page, "[role=alert]", "this link holds no position");
  await pasteInBox("先手：髙橋　太郎\n▲７六歩");
  await reviewed(page);
  await page.goBack();
  for (const wanted of ["髙橋太郎", "高橋 太郎"]) {
    await page.getByRole("searchbox").fill(wanted);
    assert.equal(await page.locator(".shelf li:visible").count(), 1);
  }
  await page.getByRole("searchbox").fill("佐藤");
  await sees(page, ".shelf", "No game matches");
  expectRefusals(errors);
});

flow("a problem survives another tab, an escaped link and being cleared", async (t) => {
  const page = await t.open(`${(await t.serve()).link}#/tsume/4k4.9.4%2BP4.9.9.9.9.9.9_b_G_1`);
  await stands(page, "+P", "5c");
  await page.getByRole("link", { name: "Drills" }).click();
  await page.getByRole("link", { name: "Tsume" }).click();
  await stands(page, "+P", "5c");
  await press(page, "Clear the board");
  assert.equal(await page.locator('[data-piece="+P"]').count(), 0);
  await press(page, "Bring back the last problem");
  await stands(page, "+P", "5c");
});

flow("a drill goes on after a failed request", async ({ serve, open, errors }) => {
  const page = await open((await serve()).link);
  await paste(page, MISSED_MATE);
  await reviewed(page);
  await page.getByRole("link", { name: "Drills" }).click();
  await sees(page, ".task");
  await failOnce(page, "/api/drills/");
  await press(page, "Show the answer");
  await sees(page, ".toast", FAILED);
  await touch(page, "S*", "5b");
  await sees(page, ".attempt", "there is no mate");
  expectRefusals(errors);
});

flow("a game goes on after a failed request, and takes back during thought", async (t) => {
  const page = await t.open(`${(await t.serve()).link}#/play`);
  await page.getByLabel("Its opening").selectOption("yagura");
  await page.getByLabel("Its castle").selectOption("mino");
  await startGame(page);
  await sees(page, "[role=alert]", "do not go together");
  await page.getByLabel("Its opening").selectOption("fourth-file");
  await startGame(page);
  await sees(page, ".task", "Its opening: Fourth-file Rook · Its castle: Mino");
  assert.ok(await focused(page));

  await failOnce(page, "/api/play/");
  await touch(page, "7g", "7f");
  await sees(page, ".callout", FAILED);
  const release = await holdReplies(page);
  await touch(page, "7g", "7f");
  await sees(page, "h1", "Thinking");
  await press(page, "Take back");
  release();
  await stands(page, "P", "7g");
  await sees(page, "h1", "Your move");
  assert.ok(await focused(page));

  await touch(page, "2g", "2f");
  await sees(page, ".moves li:nth-child(3)");
  await press(page, "Back one move");
  await sees(page, "h1", "Looking back at move 1");
  await press(page, "To the latest move");
  await press(page, "Resign");
  await page.locator("dialog .primary").click();
  await sees(page, "h1", "You lost");
  assert.equal(await page.locator(".to-move").count(), 0);
  await press(page, "New game");
  assert.ok(await focused(page));
  expectRefusals(t.errors);
});

flow("a second window never destroys a game", async ({ serve, open, errors }) => {
  const address = `${(await serve()).link}#/play`;
  const [first, second] = [await open(address), await open(address)];
  await sees(second, ".setup");
  await startGame(first);
  await sees(first, "h1", "Your move");
  await touch(first, "7g", "7f");
  await sees(first, ".moves li:nth-child(3)");
  await startGame(second);
  await sees(second, ".toast", "another window");
  await stands(second, "P", "7f");

  await press(second, "New game");
  await startGame(second);
  await second.locator("dialog .primary").click();
  await sees(second, ".toast", "kept in the library");
  await touch(first, "2g", "2f");
  await stands(first, "P", "7g");
  await stands(first, "P", "2g");
  await first.getByRole("link", { name: "Review" }).click();
  await sees(first, ".shelf li", "Up to move 2");
  expectRefusals(errors);
});

flow("a foul is named", async ({ serve, open, errors }) => {
  const page = await open((await serve()).link);
  await paste(page, BLUNDER.replace("▲６八銀 △９九角成", "▲７五歩 △７四歩 ▲同　歩 △８四歩"));
  await reviewed(page);
  await page.keyboard.press("End");
  await touch(page, "P*", "5e");
  await sees(page, ".toast", /pawn/);
  expectRefusals(errors);
});
