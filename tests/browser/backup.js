// The whole library as one file.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { drop, expectRefusals, flow, paste, press, reviewed, sees } from "./harness.js";
import { AYO_GAME, BLUNDER, MISSED_MATE } from "./records.js";

async function exported(page, path) {
  await page.getByRole("link", { name: "Review", exact: true }).click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Export the library"),
  ]);
  await file.saveAs(path);
  return path;
}

async function importInto(page, file) {
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await page.locator(".backup input").setInputFiles(file);
}

flow("a library goes to the program and back, with its reviews and drills", async (t) => {
  const here = await t.open((await t.serve()).link);
  await paste(here, BLUNDER);
  await reviewed(here);
  await here.getByRole("link", { name: "Drills" }).click();
  await press(here, "Show the answer");
  await sees(here, ".attempt .callout");
  await drop(here, ["game.ogn", AYO_GAME]);
  await sees(here, ".story .prose p");

  // With so many nodes, only a review that came in the file can appear.
  const other = ["--library", join(t.folder, "other"), "--nodes", "1000000000"];
  const there = await t.open((await t.program(...other)).link, { profile: "other" });
  await importInto(there, await exported(here, join(t.folder, "out.zip")));
  await sees(there, ".toast", "2 games were added");
  await there.getByRole("link", { name: "Aoi vs Ren" }).click();
  await sees(there, ".story", "at 500 nodes");
  await there.getByRole("link", { name: "Drills" }).click();
  await sees(there, ".drills button", "Aoi");
  await drop(there, ["mate.usi", MISSED_MATE]);
  await sees(there, ".study");

  const back = await exported(there, join(t.folder, "back.zip"));
  await importInto(here, back);
  await sees(here, ".toast", /1 game was added.*2 games were in the library already/);
  await sees(here, ".shelf li:nth-child(3)");

  const buffer = readFileSync(back).subarray(0, 1000);
  await importInto(here, { name: "cut.zip", mimeType: "application/zip", buffer });
  await sees(here, ".toast", "cut short");
  expectRefusals(t.errors);
});
