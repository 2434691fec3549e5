// Starts the real program on loopback, and opens its page in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const KANSOSEN = process.env.KANSOSEN ?? "target/debug/kansosen";
export const EXAMPLE = fileURLToPath(new URL("../../examples/self-play.kif", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Only so that a hang ends as a failure. */
const PATIENCE_MS = 90_000;

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/**
 * A test with a folder of its own, and with `serve` and `open`, whose servers and tabs end with it.
 * It fails on any error in a console, and on any request that leaves for another host.
 */
export function flow(name, body) {
  test(name, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "kansosen-"));
    const [errors, stops] = [[], []];
    t.after(async () => {
      await Promise.all(stops.map((stop) => stop()));
      rmSync(folder, { recursive: true });
    });

    async function serve(...args) {
      const defaults = [
        ["--nodes", "500"],
        ["--port", "0"],
        ["--lang", "en"],
        ["--jobs", "1"],
        ["--table-seeds", "8"],
        ["--library", folder],
      ].filter(([flag]) => !args.includes(flag));
      // A flag that is followed by `null` is left out.
      const given = args.filter((arg, index) => arg !== null && args[index + 1] !== null);
      const child = spawn(KANSOSEN, ["serve", ...defaults.flat(), ...given], {
        env: { ...process.env, KANSOSEN_TABLES: folder },
        stdio: ["ignore", "pipe", "ignore"],
      });
      const ended = once(child, "exit");
      const kill = () => (child.kill("SIGKILL"), ended);
      stops.push(kill);
      const failed = ended.then(() => ["the server ended"]);
      const [link] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
      return { link, port: new URL(link).port, kill };
    }

    async function open(address, options = {}) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        ...options,
      });
      stops.push(() => context.close());
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
      page.on("request", (request) => {
        const isOwn = /^(http:\/\/127\.0\.0\.1:|data:|file:)/.test(request.url());
        if (!isOwn) errors.push(request.url());
      });
      await page.goto(address);
      return page;
    }

    await body({ folder, serve, open, errors });
    assert.deepEqual(errors, []);
  });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const sees = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();

/** Waits for a piece, as SFEN writes it, to stand on a square. */
export const stands = (page, piece, square) =>
  sees(page, `[data-place="${square}"][data-piece="${piece}"]`);

/** Presses places of the board, such as "7g" and then "7f". */
export async function touch(page, ...places) {
  for (const place of places) await page.locator(`[data-place="${place}"]`).click();
}

export async function paste(page, text) {
  await page.locator("textarea").waitFor();
  await page.evaluate((record) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", record);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Drops files, each a name and a text, on the page. */
export async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, text] of all) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Chromium itself logs every request that is refused or fails. This takes those out of `errors`. */
export function expectRefusals(errors) {
  const others = errors.filter((error) => !error.startsWith("Failed to load resource"));
  assert.notEqual(others.length, errors.length);
  errors.splice(0, Infinity, ...others);
}

/** Waits until this many moves are listed, and it is the player's turn. */
export async function turnAfter(page, moves) {
  await sees(page, `.moves li:nth-child(${moves + 1}):last-child`);
  await sees(page, "h1", "Your move");
}

export const reviewed = (page) => sees(page, ".tools button:enabled", "Download");
