// Languages, colours, the keyboard, and a phone.

import assert from "node:assert/strict";

import { PHONE, flow, paste, press, reviewed, sees, stands } from "./harness.js";
import { BLUNDER } from "./records.js";

flow("language, pieces and colours change at once, and are remembered", async (t) => {
  const page = await t.open((await t.serve()).link);
  await paste(page, BLUNDER);
  await reviewed(page);
  const paper = () =>
    page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const light = await paper();
  await press(page, "Settings");
  for (const name of ["Letters", "Dark", "日本語"]) await page.getByRole("radio", { name }).check();
  await press(page, "閉じる");
  await sees(page, ".moves", "▲７六歩");
  await page.reload();
  await sees(page, ".moment", "３三の馬がタダです");
  assert.notEqual(await paper(), light);
  assert.equal(await page.locator(".piece .kanji:visible").count(), 0);
  assert.equal(await page.locator("html").getAttribute("lang"), "ja");
});

flow("a move is made by keyboard alone", async ({ serve, open }) => {
  const page = await open((await serve()).link);
  await paste(page, BLUNDER);
  await reviewed(page);
  await page.getByRole("button", { name: "Settings" }).focus();
  for (const key of ["Tab", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "57 Black's pawn");
  for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".verdict", "P-56");
});

flow("a phone gets in by the printed link, and every page fits it", async ({ serve, open }) => {
  const page = await open((await serve("--lan", "127.0.0.1", "--lang", "ja")).link, PHONE);
  const fits = async (selector) => {
    await sees(page, selector);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width, page.url());
  };
  await fits(".shelf h2");
  assert.doesNotMatch(page.url(), /token/);
  await page.reload();
  await page.locator("textarea").fill(BLUNDER);
  await press(page, "検討する");
  await fits(".moment");
  for (const place of ["5g", "5f"]) await page.locator(`[data-place="${place}"]`).tap();
  await stands(page, "P", "5f");
  await fits(".verdict");
  const tabs = {
    復習: ".drills",
    中継: "pre",
    詰将棋: ".palette",
    対局: ".setup",
    アヨ: ".wide .setup",
  };
  for (const [name, selector] of Object.entries(tabs)) {
    await page.getByRole("link", { name, exact: true }).tap();
    await fits(selector);
  }
});
