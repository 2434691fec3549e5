// A composer's check, the answer's tree, and brinkmates.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { expectRefusals, flow, paste, press, sees, stands, touch } from "./harness.js";

const CLASSIC = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";

flow("a record's own solution is judged, and its tree is walked and saved", async (t) => {
  const page = await t.open(`${(await t.serve()).link}#/tsume`);
  await paste(page, `sfen ${CLASSIC} moves S*5b 4a5b`);
  await sees(page, ".callout", "solution of 2 moves will be checked");
  await press(page, "Solve");
  await sees(page, ".line h3", "Move 1: wrong solution");
  await sees(page, ".line h3", "The mate that the solver finds");
  await press(page, "Edit the problem");
  await paste(page, CLASSIC);
  await page.locator(".callout").first().waitFor({ state: "hidden" });
  await press(page, "Solve");
  await page.getByRole("button", { name: "Other defences (1)" }).click();
  await page.locator(".fold .chips button").last().click();
  await page.getByRole("button", { name: "Checks that fail" }).click();
  await sees(page, ".fold h3", "Move 1, a check that fails");
  await sees(page, ".fold [aria-current]");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save as KIF")]);
  assert.match(readFileSync(await file.path(), "utf8"), /変化：2手[^]*another defence/);
});

flow("a leftover piece, a slow mate, a pawn drop and a fifth gold are each told", async (t) => {
  const page = await t.open(`${(await t.serve()).link}#/tsume`);
  await paste(page, "7nk/9/8G/9/9/9/9/9/9 b GP2r2b2g4s3n4l17p 1");
  await stands(page, "G", "1c");
  await touch(page, "9i", "8i", "7i");
  await sees(page, ".toast", "no more of that piece");
  assert.equal(await page.locator('[data-place$="i"][data-piece="G"]').count(), 2);
  await press(page, "Try it yourself");
  await touch(page, "P*", "1b");
  await sees(page, ".toast", /pawn/);
  await press(page, "Show the answer");
  await sees(page, ".callout", "Left in hand: P");
  await press(page, "Edit the problem");
  await paste(page, "4k4/9/3PPP3/9/9/9/9/9/9 b 3G 1");
  await stands(page, "P", "5c");
  await press(page, "Try it yourself");
  await touch(page, "G*", "4b");
  await sees(page, ".attempt", /Not that one.*still mates/);
  expectRefusals(t.errors);
});

flow("a brinkmate is set, tried and solved", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/tsume`);
  await paste(page, "7nl/7k1/6p2/7Pp/9/9/9/9/9 b GS2r2b3g3s3n3l15p 1");
  await stands(page, "P", "2d");
  await page.getByRole("radio", { name: "Brinkmate" }).check();
  await press(page, "Try it yourself");
  await touch(page, "G*", "2c");
  await sees(page, ".attempt", "defends");
  await press(page, "Try again");
  await touch(page, "S*", "2c");
  await stands(page, "k", "1c");
  await touch(page, "2c", "3d");
  await page.locator('dialog [value="2c3d+"]').click();
  await sees(page, ".attempt", "That is brinkmate");
  await press(page, "Show the answer");
  await sees(page, ".callout", /Brinkmate in 3\..*The threat/);
  await page.getByRole("button", { name: "Other defences" }).first().click();
  await sees(page, ".fold h3", "Move 4, another defence");
});
