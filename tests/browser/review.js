// Reviewing a game, and keeping it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import {
  EXAMPLE,
  KANSOSEN,
  expectRefusals,
  flow,
  paste,
  press,
  reviewed,
  sees,
  servedFlow,
  stands,
  touch,
} from "./harness.js";
import { BLUNDER, BRANCHED, HANDICAP, MARKED_UP, MARKUP, MISSED_MATE } from "./records.js";

flow("a pasted game is charted, stepped through, flipped and told", async ({ serve, open }) => {
  const page = await open((await serve()).link);
  await paste(page, BLUNDER);
  await reviewed(page);
  for (const series of ["engine", "practical", "risk"]) {
    assert.match(await page.locator(`.plot path.${series}`).getAttribute("d"), /^M\d/);
    assert.match(await page.locator(`.figures .${series} dd`).innerText(), /\d%$/);
  }
  assert.equal(await page.locator(".arrow.engine").count(), 1);
  assert.ok((await page.locator(".arrow.human").count()) > 0);
  await sees(page, ".story", "Family:");

  await page.keyboard.press("End");
  await stands(page, "+b", "9i");
  await page.locator(".moment", { hasText: "B-33+" }).click();
  await stands(page, "B", "8h");
  await sees(page, ".insight .callout", "win rate fell");

  const king = page.locator('[data-place="5i"]');
  const before = await king.boundingBox();
  await page.keyboard.press("f");
  assert.ok((await king.boundingBox()).y < before.y - 300);

  await page.getByLabel("Rank").selectOption("amateur");
  await sees(page, ".candidates", "keen amateurs");
  await reviewed(page);
  await press(page, "Download");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("(.kif)").click(),
  ]);
  assert.equal(file.suggestedFilename(), "Aoi-Ren-review.kif");
  const kif = new TextDecoder("shift_jis").decode(readFileSync(await file.path()));
  assert.match(kif, /３三角成.*\r\n(\*.*\r\n)*\*\[Kansosen\] Likeliest for keen amateurs/);
});

flow("any move can be tried, by click or by drag, and gets a verdict", async ({ serve, open }) => {
  const page = await open((await serve()).link);
  await paste(page, "position startpos moves 7g7f 3c3d 2g2f");
  await reviewed(page);
  await page.locator(".moves button", { hasText: "P-34" }).click();
  await touch(page, "8h", "3c");
  await press(page, "Promote");
  await stands(page, "+B", "3c");
  await sees(page, ".verdict", "does not hold");
  await page.keyboard.press("ArrowRight");
  await sees(page, '[data-place="3c"]:is([data-piece="b"], [data-piece="n"])');
  await page.keyboard.press("Escape");
  await page.locator('[data-place="6g"]').dragTo(page.locator('[data-place="6f"]'));
  await sees(page, ".verdict", "P-66");
});

flow("a first look comes before the review, and a closed tab's is called off", async (t) => {
  const { link } = await t.serve("--nodes", "250000");
  const page = await t.open(link);
  const file = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "game.kif"));
      return transfer;
    },
    [...readFileSync(EXAMPLE)],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer: file });
  await stands(page, "P", "7g");
  await page.keyboard.press("ArrowRight");
  await stands(page, "P", "7f");
  await sees(page, ".progress", "A first look");
  await sees(page, ".moment");
  await sees(page, ".story", /at 1,?000 nodes/);
  await sees(page, ".tools button:disabled", "Download");
  await page.close();

  // Reviews take turns, so the second would come only after the first had been saved.
  const other = await t.open(link);
  await paste(other, "position startpos");
  await reviewed(other);
  await other.getByRole("link", { name: "Review" }).click();
  await sees(other, ".shelf li:has-text('Kansosen vs Kansosen')", "Not analysed");
});

flow("the library outlives a killed server, and can be searched and pruned", async (t) => {
  const first = await t.serve();
  const page = await t.open(first.link);
  await paste(page, `${BLUNDER}まで6手で後手の勝ち\n`);
  await reviewed(page);
  await first.kill();
  await t.serve("--port", first.port, "--nodes", "1000000000");
  await page.goto(first.link);
  await page.getByRole("searchbox").fill("nobody");
  assert.equal(await page.locator(".shelf li:visible").count(), 0);
  await page.getByRole("searchbox").fill("aoi");
  await page.getByRole("link", { name: "Aoi vs Ren" }).click();
  await sees(page, ".story", "at 500 nodes");
  await page.goBack();
  await press(page, "Delete");
  await page.locator("dialog .primary").click();
  await page.locator(".shelf li").waitFor({ state: "detached" });
});

flow("a bad record is refused with its line", async ({ serve, open, errors }) => {
  const page = await open((await serve()).link);
  await paste(page, "▲７六歩\n△９九玉\n▲２六歩");
  await sees(page, "[role=alert]", "line 2");
  expectRefusals(errors);
});

flow("markup in names and comments stays text, served or offline", async (t) => {
  const page = await t.open((await t.serve()).link);
  await paste(page, MARKED_UP);
  await reviewed(page);
  await press(page, "Download");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("(.html)").click(),
  ]);
  const saved = join(t.folder, "saved.html");
  await file.saveAs(saved);
  for (const shown of [page, await t.open(pathToFileURL(saved).href)]) {
    await press(shown, "Forward one move");
    assert.equal(await shown.locator(".comment").innerText(), MARKUP);
    assert.equal(await shown.locator("h1").textContent(), `${MARKUP} vs <b>Ren</b>`);
    assert.equal(await shown.locator("img, b").count(), 0);
  }
  await page.getByRole("link", { name: "Review" }).click();
  await sees(page, ".shelf li", MARKUP);
});

servedFlow("review --format html works offline, and has text for want of scripts", async (t) => {
  const file = join(t.folder, "review.html");
  const args = ["review", "-", "--nodes", "500", "--lang", "en", "-o", file];
  execFileSync(KANSOSEN, args, { input: MISSED_MATE });
  const page = await t.open(pathToFileURL(file).href, { offline: true });
  await sees(page, ".moment", "missed a mate in 3");
  await page.locator(".line button", { hasText: "S*42" }).first().click();
  await sees(page, ".in-check");
  await press(page, "日本語");
  await sees(page, ".moment", "3手詰め");
  const plain = await t.open(pathToFileURL(file).href, { javaScriptEnabled: false });
  assert.match(await plain.locator("pre").innerText(), /missed a mate in 3/);
});

flow("the move marked best is best when played, and the legend follows the board", async (t) => {
  const page = await t.open((await t.serve()).link);
  await paste(page, BLUNDER);
  await reviewed(page);
  await press(page, "Next key moment");
  const legend = () => page.locator(".figures dd").allTextContents();
  const [before] = await legend();
  const args = ["review", "-", "--nodes", "500", "--format", "json"];
  const { best } = JSON.parse(execFileSync(KANSOSEN, args, { input: BLUNDER })).moves[2];
  await touch(page, best.slice(0, 2), best.slice(2, 4));
  if (best.endsWith("+")) await press(page, "Promote");
  await sees(page, ".verdict", "is the best move");
  assert.deepEqual(await legend(), [before, "–", "–", "–"]);

  await page.keyboard.press("Escape");
  await touch(page, "8h", "4d");
  await sees(page, ".verdict", "does not hold");
  const points = Number(/costs (\d+)/.exec(await page.locator(".verdict").innerText())[1]);
  assert.ok(Math.abs(parseInt(before) - points - parseInt((await legend())[0])) <= 1);
});

flow("branches within branches show their comments, served or offline", async (t) => {
  const served = await t.open((await t.serve()).link);
  await paste(served, BRANCHED);
  await reviewed(served);
  const file = join(t.folder, "review.html");
  execFileSync(KANSOSEN, ["review", "-", "--nodes", "50", "--lang", "en", "-o", file], {
    input: BRANCHED,
  });
  for (const page of [served, await t.open(pathToFileURL(file).href)]) {
    const branch = page.locator(".line", { hasText: "A branch in the record" });
    await press(page, "Forward one move");
    await branch.getByText("P-84").click();
    await sees(page, ".comment", "outer comment");
    await branch.getByText("P-26").click();
    await sees(page, ".comment", "inner comment");
    await stands(page, "p", "8d");
  }
});

flow("a handicap game is named, and so are its sides", async ({ serve, open }) => {
  const page = await open((await serve("--lang", "ja")).link);
  await paste(page, HANDICAP);
  await sees(page, ".tools button:enabled", "ダウンロード");
  await sees(page, ".heading", "二枚落ち");
  await sees(page, ".figures", "下手の勝率");
  assert.doesNotMatch(await page.locator("main").innerHTML(), /先手|後手|相掛かり/);
  await page.getByRole("link", { name: "検討", exact: true }).click();
  await sees(page, ".shelf li", /下手 対 上手.*二枚落ち/);
});

flow("a download says which characters it lost", async ({ serve, open }) => {
  const page = await open((await serve()).link);
  await paste(page, "先手：𠮷田\n▲７六歩");
  await reviewed(page);
  await press(page, "Download");
  await page.getByText("(.kif)").click();
  await sees(page, ".toast", "Shift_JIS");
});
