// Every game in the folder that AYO_GAMES names is reviewed on the page, with the usual tables.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { drop, flow, sees } from "./harness.js";

flow("each recorded game of Ayo is reviewed on the page", async ({ serve, open }) => {
  const page = await open((await serve("--table-seeds", null)).link, { reducedMotion: "reduce" });
  const names = readdirSync(process.env.AYO_GAMES);
  for (const name of names) {
    await drop(page, [name, readFileSync(join(process.env.AYO_GAMES, name), "utf8")]);
    await sees(page, ".story .prose p");
    await sees(page, ".plot path.area");
    for (const moment of await page.locator(".moment:has(.mistake, .blunder)").all()) {
      await moment.click();
      await sees(page, ".insight .callout .chips button");
    }
    await page.getByRole("link", { name: "Review", exact: true }).click();
    await sees(page, ".shelf li");
  }
  assert.equal(await page.locator(".shelf .sparkline").count(), names.length);
});
