// On a small phone, upright or on its side, the board and what is said of it are in view together.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { KANSOSEN, PHONE, SITE, flow, paste, press, sees, stands } from "./harness.js";
import { AYO_GAME, BLUNDER } from "./records.js";

const SCREENS = [
  { width: 375, height: 553 },
  { width: 844, height: 340 },
];
const WORDS = {
  en: {
    moment: "Next key moment",
    solve: "Solve",
    try: "Try it yourself",
    edit: "Edit the problem",
    undo: "Take back",
    resign: "Resign",
  },
  ja: {
    moment: "次の勝負どころ",
    solve: "解かせる",
    try: "自分で解く",
    edit: "問題を編集",
    undo: "待った",
    resign: "投了",
  },
};

async function tap(page, ...places) {
  for (const place of places) await page.locator(`[data-place="${place}"]`).tap();
}

/** Every corner of the board and of each of `parts` is on the screen, and nothing covers it. */
async function together(page, ...parts) {
  const all = [".stage > :is(.board, .ayo)", ...parts];
  // Until every part has arrived, the board may still be where the last screen had it.
  for (const part of all) await sees(page, part);
  for (const part of all) {
    const isSeen = await page
      .locator(part)
      .first()
      .evaluate((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const corners = [left + 4, right - 4].flatMap((x) =>
          [top + 4, bottom - 4].map((y) => [x, y]),
        );
        return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
      });
    assert.ok(isSeen, `${part} at ${page.url()}`);
  }
  assert.equal(await page.evaluate(() => scrollY + scrollX), 0);
}

for (const viewport of SCREENS) {
  for (const [lang, words] of Object.entries(WORDS)) {
    flow(`every screen fits ${viewport.width}×${viewport.height} in ${lang}`, async (t) => {
      const [file, offline] = ["live.ki2", "review.html"].map((name) => join(t.folder, name));
      writeFileSync(file, BLUNDER);
      const { link } = await t.serve("--lang", null, "--follow", file);
      const phone = { ...PHONE, viewport, locale: lang };
      const page = await t.open(link, phone);
      const go = (tab) => page.locator(`nav a[href="#/${tab}"]`).tap();
      assert.equal(await page.locator("html").getAttribute("lang"), lang);

      await paste(page, BLUNDER);
      await sees(page, ".moment");
      await press(page, words.moment);
      await together(page, ".insight > h2", ".insight .callout > p");
      await tap(page, "8h", "4d");
      await together(page, ".verdict > p:nth-child(2)");

      await go("drills");
      await together(page, ".task h1");
      await tap(page, "8h", "4d");
      await together(page, ".task h1", ".attempt .callout > strong", ".attempt .callout > p");

      await go("live");
      await (SITE ? sees(page, ".hero pre") : together(page, ".headline:not(.stale)"));

      await go("tsume");
      await together(page, ".card .primary", ".palette");
      await press(page, words.solve);
      await together(page, ".attempt .callout");
      await press(page, words.edit);
      await press(page, words.try);
      await tap(page, "S*", "5b");
      await together(page, ".attempt .callout");

      for (const tab of ["play", "ayo"]) {
        await go(tab);
        await page.locator(".setup .primary").tap();
        await together(page, ".task:not(.setup) h1", `.task button:text-is("${words.undo}")`);
        await press(page, words.resign);
        await page.locator("dialog .primary").tap();
        await together(
          page,
          `.task h1:has-text("${lang === "ja" ? "負け" : "You lost"}")`,
          ".task:not(.setup) .row > button",
        );
      }

      const sow = (pit) => page.locator(`[data-pit="${pit}"]`).tap();
      await page.goto(`${link}#/ayo/lesson/4`);
      await together(page, ".task h1", ".attempt > p", ".task .row");
      await sow("F");
      await together(page, ".attempt .callout", ".task .row");
      await page.goto(`${link}#/ayo/edit`);
      await together(page, ".task .primary");
      await page.locator(".task .primary").tap();
      await together(page, ".choice");
      await go("review");
      await paste(page, AYO_GAME);
      await sees(page, ".moment");
      await press(page, words.moment);
      await together(page, ".insight > h2", ".insight .callout > p", ".insight .chips");

      if (SITE) return;
      execFileSync(KANSOSEN, ["review", file, "--nodes", "500", "--lang", lang, "-o", offline]);
      const saved = await t.open(pathToFileURL(offline).href, phone);
      await press(saved, words.moment);
      await together(saved, ".insight .callout > p");
    });
  }
}

flow("a double tap answers no question, and Back takes the question away", async (t) => {
  const page = await t.open((await t.serve()).link, { ...PHONE, viewport: SCREENS[0] });
  await page.getByRole("link", { name: "Tsume" }).tap();
  await press(page, "Try it yourself");
  await tap(page, "1f");
  await sees(page, ".target");
  const square = await page.locator('[data-place="5b"]').boundingBox();
  await tap(page, "5b");
  await sees(page, "dialog.promotion");
  const dialog = await page.locator("dialog").boundingBox();
  assert.ok(dialog.y >= square.y + square.height || dialog.y + dialog.height <= square.y);
  await page.touchscreen.tap(square.x + square.width / 2, square.y + square.height / 2);
  await stands(page, "B", "1f");
  await page.goBack();
  await page.locator("dialog").waitFor({ state: "detached" });
});

flow("parts that were hidden when the language changed are translated", async (t) => {
  const page = await t.open(`${(await t.serve()).link}#/tsume`);
  await press(page, "Solve");
  await press(page, "日本語");
  await press(page, "問題を編集");
  await sees(page, ".editor", "盤を空にする");
  assert.doesNotMatch(await page.locator(".side").innerText(), /[a-z]{3}/);
});
