// What only the site does: working offline, links, sharing, updating, and mishaps in a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";

import {
  EXAMPLE,
  KANSOSEN,
  PHONE,
  SITE,
  flow,
  gate,
  paste,
  press,
  reviewed,
  sees,
  stands,
} from "./harness.js";
import { AYO_GAME, BLUNDER, MARKED_UP, MARKUP, MISSED_MATE } from "./records.js";

const SHORT_GAME = JSON.parse(execFileSync(KANSOSEN, ["convert", EXAMPLE, "--to", "jsonl"]))
  .moves.split(" ")
  .slice(0, 40)
  .join(" ");

const compressed = (name) => gzipSync(readFileSync(join(SITE, name))).length;
const total = (names) => [...new Set(names)].reduce((sum, name) => sum + compressed(name), 0);
const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const toLibrary = (page) => page.getByRole("link", { name: "Review", exact: true }).click();

/** Counts the questions that go to workers, and those that they answer. */
const countSearches = (page) =>
  page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Object.assign(window, { asked: [], answered: 0 });
    Worker.prototype.postMessage = function (order) {
      if (order.question) window.asked.push(order.question);
      this.addEventListener("message", ({ data }) => data.answer && window.answered++, {
        once: true,
      });
      postMessage.call(this, order);
    };
  });

flow(
  "the board needs 1.5 MB, the models show their progress, and all is under 14 MB",
  async (t) => {
    const [host, { promise, release }] = [await t.serve(), gate()];
    const sent = [];
    host.meddle = (name, response, content) => {
      if (!name.endsWith(".pack") || name.startsWith("core")) return void sent.push(name);
      response.write(content.subarray(0, 100_000));
      return promise.then(() => response.end(content.subarray(100_000)));
    };
    const page = await t.open(host.link);
    await press(page, "Try an example");
    await stands(page, "P", "7g");
    await page.keyboard.press("ArrowRight");
    await stands(page, "P", "7f");
    await sees(page, ".download", /Downloading: 0\.\d of \d\.\d MB/);
    assert.ok(total(sent) < 1.5e6, `${total(sent)} bytes`);
    assert.ok(total(readdirSync(SITE)) < 14e6);
    release();
    await sees(page, ".progress", /Position \d+ of/);
    await page.locator(".download").waitFor({ state: "detached" });
  },
);

flow("after one visit it installs, and reviews with no connection", async (t) => {
  const host = await t.serve();
  const first = await t.open(host.link, PHONE);
  await installed(first);
  const devtools = await first.context().newCDPSession(first);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // Playwright's profiles are all incognito.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await host.kill();
  await first.context().setOffline(true);

  const page = await t.open(host.link, PHONE);
  await paste(page, BLUNDER);
  await sees(page, ".moment", "B-33+");
  await toLibrary(page);
  await paste(page, AYO_GAME);
  await sees(page, ".story .prose p");
  // The browser itself fetches the manifest, and looks for a new release.
  t.errors.splice(
    0,
    Infinity,
    ...t.errors.filter((error) => !/Failed to load|fetching the script/.test(error)),
  );
});

flow("a new release waits to be asked, and keeps the library", async (t) => {
  const host = await t.serve();
  const page = await t.open(host.link);
  await paste(page, BLUNDER);
  await reviewed(page);
  await installed(page);

  cpSync(SITE, (host.folder = join(t.folder, "next")), { recursive: true });
  const old = readdirSync(SITE).find((name) => name.startsWith("page-"));
  const rewrite = (from, to, ...change) =>
    writeFileSync(
      join(host.folder, to),
      readFileSync(join(SITE, from), "utf8").replaceAll(...change),
    );
  rewrite(old, "page-next.txt", "<html>", '<html data-release="next">');
  rewrite("service-worker.js", "service-worker.js", old, "page-next.txt");
  host.asked.length = 0;
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await sees(page, ".update", "A new version");
  assert.equal(await page.locator("html").getAttribute("data-release"), null);
  await press(page, "Update");
  await sees(page, 'html[data-release="next"] .moment', "B-33+");
  assert.deepEqual(
    host.asked.filter((name) => name.endsWith(".pack")),
    [],
  );
});

flow("a record is shared from another app, as text or as a file", async (t) => {
  const host = await t.serve();
  const page = await t.open(host.link);
  await installed(page);
  const { share_target: target } = JSON.parse(readFileSync(join(SITE, "manifest.json")));
  const share = async (name, fill) => {
    await page.evaluate(
      ([{ action, method, enctype }, field]) => {
        const form = Object.assign(document.createElement("form"), {
          id: "share",
          action,
          method,
          enctype,
        });
        const input = document.createElement(field === "text" ? "textarea" : "input");
        if (field !== "text") input.type = "file";
        form.append(Object.assign(input, { name: field }));
        document.body.append(form);
      },
      [target, name],
    );
    await fill(page.locator("#share > *"));
    await page.locator("#share").evaluate((form) => form.submit());
  };
  await share(target.params.text, (box) => box.fill(BLUNDER));
  await sees(page, "h1", "Aoi vs Ren");
  await share(target.params.files[0].name, (box) => box.setInputFiles(EXAMPLE));
  await sees(page, "h1", "Kansosen vs Kansosen");
  assert.ok(!host.asked.includes("share"));
});

flow("a link carries a game to another device, and a name in it stays text", async (t) => {
  const { link } = await t.serve();
  const coach = await t.open(link);
  await paste(coach, MARKED_UP);
  await press(coach, "Forward one move");
  await press(coach, "Send as a link");
  const address = await coach.locator("dialog input").inputValue();
  assert.ok(address.startsWith(`${link}#/game/`));

  const pupil = await t.open(address, PHONE);
  await stands(pupil, "P", "7f");
  assert.equal(await pupil.locator(".comment").innerText(), MARKUP);
  assert.equal(await pupil.locator("h1").textContent(), `${MARKUP} vs <b>Ren</b>`);
  assert.equal(await pupil.locator("img, b").count(), 0);

  const huge = `${link}#/game/${deflateSync(Buffer.alloc(30e6, 32)).toString("base64url")}`;
  for (const broken of [address.slice(0, -30), huge]) {
    await toLibrary(pupil);
    await pupil.goto(broken);
    await sees(pupil, "[role=alert]", "cut short or damaged");
  }
});

flow("a download that breaks off says so, and the game is kept", async (t) => {
  const host = await t.serve();
  host.meddle = (name, response, content) =>
    name.startsWith("engine") && response.end(content.subarray(0, 1e6));
  const page = await t.open(host.link);
  await paste(page, BLUNDER);
  await sees(page, ".banner [role=alert]", "A download broke off");
  host.meddle = () => false;
  await press(page, "Try again");
  await sees(page, ".moment", "B-33+");

  host.meddle = (name, response, content) =>
    name.startsWith("core") && response.end(content.subarray(0, 1e5));
  await sees(await t.open(host.link, { profile: "new" }), "[role=alert]", "A download broke off");
});

flow("full storage says so, and loses nothing", async (t) => {
  const page = await t.open((await t.serve()).link);
  await paste(page, BLUNDER);
  await reviewed(page);
  await toLibrary(page);
  // Chromium's own override of the quota is heeded only after a while.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = function () {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await paste(page, MISSED_MATE);
  await sees(page, "[role=alert]", "no room left");
  assert.equal(await page.locator("textarea").inputValue(), MISSED_MATE);
  await page.evaluate(() => window.makeRoom());
  await press(page, "Review");
  await reviewed(page);
  await toLibrary(page);
  await sees(page, ".shelf li:nth-child(2)");
});

flow("without storage it says so, reviews, and exports", async (t) => {
  const block = (page) =>
    page.addInitScript(() => {
      for (const name of ["indexedDB", "caches", "localStorage"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("blocked", "SecurityError");
          },
        });
      }
    });
  const page = await t.open((await t.serve()).link, { ...PHONE, before: block });
  await sees(page, ".unkept", "keep nothing");
  await paste(page, BLUNDER);
  await sees(page, ".moment", "B-33+");
  await toLibrary(page);
  await sees(page, ".shelf li", "Aoi vs Ren");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Export the library"),
  ]);
  assert.match(readFileSync(await file.path(), "latin1"), /games\/\w{16}\.game/);
});

flow("workers that die, a frozen tab and a reload all leave the same review", async (t) => {
  const { link } = await t.serve("--nodes", "5000");
  const figures = async (page) => {
    await reviewed(page);
    return [
      await page.locator(".plot path.engine").getAttribute("d"),
      await page.locator(".story").innerText(),
    ];
  };
  const calm = await t.open(link, { profile: "calm", before: countSearches });
  await paste(calm, `startpos moves ${SHORT_GAME}`);
  const expected = await figures(calm);
  const questions = await calm.evaluate(() => new Set(window.asked).size);

  const page = await t.open(link, { before: countSearches });
  const answered = (count) =>
    page.waitForFunction((it) => window.answered > it, count, { polling: 50 });
  await paste(page, `startpos moves ${SHORT_GAME}`);
  await answered(10);
  await Promise.all(page.workers().map((it) => it.evaluate(() => close()).catch(() => {})));
  await answered(30);
  const devtools = await page.context().newCDPSession(page);
  for (const state of ["frozen", "active"])
    await devtools.send("Page.setWebLifecycleState", { state });
  await answered(80);
  await page.reload();
  assert.deepEqual(await figures(page), expected);
  assert.ok((await page.evaluate(() => window.asked.length)) < questions - 20);
});

flow("a worker that dies silently as it starts is replaced", async (t) => {
  const host = await t.serve();
  let deaths = 1;
  host.meddle = (name, response) =>
    name.startsWith("worker") && deaths-- > 0 && response.end("close()");
  const page = await t.open(host.link, { serviceWorkers: "block" });
  await paste(page, BLUNDER);
  await sees(page, ".moment", "B-33+");
  assert.ok(deaths < 0);
});

flow("two tabs that change one game at once both keep their changes", async (t) => {
  const { link } = await t.serve();
  const first = await t.open(link);
  await paste(first, BLUNDER);
  await reviewed(first);
  const second = await t.open(first.url());
  await reviewed(second);

  // The first tab's review is made, and then held back while the second saves another.
  const { promise, release } = gate();
  await first.exposeFunction("released", () => promise);
  await first.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = async function (order) {
      if (order.answers) await (window.isHeld = released());
      postMessage.call(this, order);
    };
  });
  await first.getByLabel("Rank").selectOption("3k");
  await first.waitForFunction(() => Boolean(window.isHeld));
  await second.getByLabel("Rank").selectOption("2d");
  await sees(second, ".candidates", "2 dan");
  await reviewed(second);
  release();
  await reviewed(first);

  const levels = await first.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const files = (await done(indexedDB.open("kansosen")))
      .transaction("files")
      .objectStore("files");
    const key = (await done(files.getAllKeys())).find((it) => it.endsWith(".game"));
    const text = new TextDecoder().decode((await done(files.get(key))).slice(0, -4));
    return Object.keys(JSON.parse(text.slice(text.indexOf("\n"))).reviews);
  });
  assert.deepEqual(levels, ["2d", "3k", "auto"]);
});

flow("it says what needs the program", async (t) => {
  const page = await t.open(`${(await t.serve("--lang", null)).link}#/live`, { locale: "ja" });
  await sees(page, ".hero", "外部エンジンは使えません");
});
