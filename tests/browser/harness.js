// Starts the real program on loopback, and opens its page in Chromium. With $KANSOSEN_SITE, the same
// flows run against the site in that folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launch } from "./chromium.js";
import { staticHost } from "./static-host.js";

export const SITE = process.env.KANSOSEN_SITE;
export const KANSOSEN = process.env.KANSOSEN ?? "target/debug/kansosen";
export const EXAMPLE = fileURLToPath(new URL("../../examples/self-play.kif", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Only so that a hang ends as a failure. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

const browser = await launch();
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

    /** The site's settings, in place of the server's flags. */
    let settings;
    async function serve(...args) {
      if (!SITE) return program(...args);
      const flag = (name, usual) => (args.includes(name) ? args[args.indexOf(name) + 1] : usual);
      settings = { nodes: Number(flag("--nodes", 500)), lang: flag("--lang", "en") ?? undefined };
      const host = await staticHost(SITE, flag("--port", 0));
      stops.push(host.kill);
      return host;
    }

    async function program(...args) {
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

    /** Tabs with the same options share a profile, and so the site's library. */
    const contexts = new Map();
    async function contextFor({ profile, ...options }) {
      const key = JSON.stringify([SITE ? profile : contexts.size, options]);
      if (!contexts.has(key)) {
        const viewport = { width: 1280, height: 800 };
        contexts.set(key, await browser.newContext({ viewport, ...options }));
        stops.push(() => contexts.get(key).close());
      }
      return contexts.get(key);
    }

    async function open(address, { before, ...options } = {}) {
      const page = await (await contextFor(options)).newPage();
      await page.addInitScript(preset, settings ?? {});
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
      page.on("request", (request) => {
        const isOwn = /^(http:\/\/127\.0\.0\.1:|blob:|data:|file:)/.test(request.url());
        if (!isOwn) errors.push(request.url());
      });
      await before?.(page);
      await page.goto(address);
      return page;
    }

    await body({ folder, serve, program, open, errors });
    assert.deepEqual(errors, []);
  });
}

/** Runs in the page. What the reader has chosen stays. */
function preset(settings) {
  if (Object.keys(settings).length === 0 || location.protocol !== "http:") return;
  const key = "kansosen-settings-1";
  localStorage.setItem(
    key,
    JSON.stringify({ ...settings, ...JSON.parse(localStorage.getItem(key)) }),
  );
}

/** A flow that needs the program itself. */
export const servedFlow = SITE ? () => {} : flow;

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
  if (!SITE) assert.notEqual(others.length, errors.length);
  errors.splice(0, Infinity, ...others);
}

/** Waits until this many moves are listed, and it is the player's turn. */
export async function turnAfter(page, moves) {
  await sees(page, `.moves li:nth-child(${moves + 1}):last-child`);
  await sees(page, "h1", "Your move");
}

export const reviewed = (page) => sees(page, ".tools button:enabled", "Download");

/** Fails the next request to a path, as a lost server does, or a worker that keeps dying. */
export async function failOnce(page, path) {
  if (!SITE) return page.route(`**${path}**`, (route) => route.abort(), { times: 1 });
  await page.evaluate((start) => {
    const { postMessage } = Worker.prototype;
    let deaths = 3;
    Worker.prototype.postMessage = function (order) {
      if (!order.request?.path.startsWith(start) || deaths-- <= 0)
        return postMessage.call(this, order);
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" })));
    };
  }, path);
}

export const FAILED = SITE ? "The work stopped" : "not answering";

/** Holds up the computer's moves, and gives the function that lets them go. */
export async function holdReplies(page) {
  const { promise, release } = gate();
  if (SITE) {
    await page.exposeFunction("released", () => promise);
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = async function (order) {
        if (new TextDecoder().decode(order.request?.body).includes('"reply"')) await released();
        postMessage.call(this, order);
      };
    });
  } else {
    await page.route("**/api/play/**", async (route) => {
      if (route.request().postDataJSON()?.action === "reply") await promise;
      await route.continue();
    });
  }
  return release;
}

export function gate() {
  let release;
  const promise = new Promise((resolve) => (release = resolve));
  return { promise, release };
}
