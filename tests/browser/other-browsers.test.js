// The site's main flows in Firefox and in WebKit, through WebDriver: Playwright drives only its own
// builds of them. WebKit needs a display, such as `xvfb-run` gives.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";

import { Builder, By, error } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";

import { AYO_GAME, BLUNDER } from "./records.js";
import { staticHost } from "./static-host.js";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);
const BROWSERS = {
  Firefox: [
    "geckodriver",
    { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  ],
  WebKit: ["WebKitWebDriver", { browserName: "MiniBrowser" }],
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function start(t, program, capabilities) {
  const port = await freePort();
  const child = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  let driver;
  t.after(() => Promise.resolve(driver?.quit()).finally(() => child.kill()));
  await waitForServer(`http://127.0.0.1:${port}`, PATIENCE_MS);
  const builder = new Builder().usingServer(`http://127.0.0.1:${port}`);
  driver = await builder.withCapabilities(capabilities).build();
  await driver.manage().window().setRect({ width: 1280, height: 900 });
  return driver;
}

/** What was found may be drawn again before the driver hands it over. */
function unlessStale(failure) {
  if (!(failure instanceof error.StaleElementReferenceError)) throw failure;
}

/** The steps of a flow. Each waits for what it needs, and fails with what the page then says. */
function steps(driver) {
  const find = (selector, text = "") => {
    const look = (all, wanted) =>
      [...document.querySelectorAll(all)].find((it) => it.textContent.includes(wanted));
    return driver
      .wait(
        () => driver.executeScript(look, selector, text).catch(unlessStale),
        PATIENCE_MS,
        undefined,
        50,
      )
      .catch(async () => {
        const page = await driver.findElement(By.css("body")).getText();
        assert.fail(`no ${selector} with "${text}" in:\n${page}`);
      });
  };
  // What was found may be drawn again before it is clicked.
  const click = (selector, text) =>
    driver.wait(
      async () =>
        (await find(selector, text)).click().then(
          () => true,
          () => false,
        ),
      PATIENCE_MS,
    );
  return {
    find,
    click,
    async give(record) {
      await click('nav a[href="#/review"]');
      await driver.executeScript((box, text) => (box.value = text), await find("textarea"), record);
      await click(".record-box .primary");
    },
    async move(from, to) {
      for (const place of [from, to]) await click(`[data-place="${place}"]`);
    },
  };
}

for (const [name, [program, capabilities]] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const host = await staticHost(process.env.KANSOSEN_SITE);
    t.after(host.kill);
    const driver = await start(t, program, capabilities);
    const { find, click, give, move } = steps(driver);
    await driver.get(`${host.link}LICENSE-MIT.txt`);
    await driver.executeScript(() =>
      localStorage.setItem("kansosen-settings-1", '{"lang": "en", "nodes": 10000}'),
    );
    await driver.get(host.link);

    await t.test("a game is reviewed, and a move tried", async () => {
      await give(BLUNDER);
      await find(".tools button:enabled", "Download");
      await click(".moment", "B-33+");
      await move("8h", "4d");
      await find(".verdict", "does not hold");
    });

    await t.test("its link opens it, and it outlives a reload", async () => {
      await click('[aria-label="Send as a link"]');
      const link = await (await find("dialog input")).getAttribute("value");
      await driver.get("about:blank");
      await driver.get(link);
      await find(".toast", "in the library already");
      await find(".story", "at 10000 nodes");
    });

    await t.test("a mistake is drilled, and the player's report made", async () => {
      await click('nav a[href="#/drills"]');
      await find(".task h1");
      await move("8h", "4d");
      await find(".attempt .callout.blunder");
      await click('nav a[href="#/review"]');
      await click('a[href="#/review/player"]');
      await find("main table");
    });

    await t.test("a problem is solved", async () => {
      await click('nav a[href="#/tsume"]');
      await click("button", "Solve");
      await find(".attempt .callout", "Mate in");
    });

    await t.test("the computer replies in shogi and in Ayo", async () => {
      await click('nav a[href="#/play"]');
      await click("button", "Start the game");
      await find("h1", "Your move");
      await move("7g", "7f");
      await find(".moves li:nth-child(3)");
      await click('nav a[href="#/ayo"]');
      await click("button", "Start the game");
      await find("h1", "Your move");
      await click('[data-pit="C"]');
      await find(".moves li:nth-child(3)");
    });

    await t.test("with the host gone, it opens and reviews", async () => {
      await driver.wait(
        () => driver.executeScript(() => Boolean(navigator.serviceWorker.controller)),
        PATIENCE_MS,
      );
      await host.kill();
      await driver.get("about:blank");
      await driver.get(host.link);
      await give(BLUNDER.replace("Aoi", "Mei"));
      await find(".moment", "B-33+");
      await give(AYO_GAME);
      await find(".story .prose p");
    });
  });
}
