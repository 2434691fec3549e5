// Ayo: the lesson, play, imported games, each way of ending, set positions and drills.
import assert from "node:assert/strict";
import { drop, flow, paste, press, sees, turnAfter } from "./harness.js";
import { AYO_GAME } from "./records.js";

const STILL = { reducedMotion: "reduce" };
const sow = (page, pit) => page.locator(`[data-pit="${pit}"]`).click({ force: true });
const stores = async (page) => (await page.locator(".ayo .score").allTextContents()).map(Number);
const reviewed = (page) => sees(page, ".story .prose p");

async function onBoard(page) {
  const labels = await page
    .locator("[data-pit]")
    .evaluateAll((pits) => pits.map((pit) => pit.ariaLabel));
  return labels.reduce((sum, label) => sum + Number(label.match(/\d+/)), 0);
}

flow("the lesson is played through, and each rule is stated", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/ayo`, STILL);
  await page.getByRole("link", { name: "Learn the rules" }).click();
  const steps = [
    { title: "Sowing", tries: { a: "in the other row" }, pit: "C", said: "take turns" },
    { title: "Capturing", wrong: "F", pit: "D", said: "captured 3 seeds", stores: [3, 0] },
    {
      title: "A chain capture",
      tries: { D: "is empty" },
      pit: "E",
      said: "captured 7",
      stores: [10, 3],
    },
    { title: "A lap", pit: "F", said: "F stayed empty", stores: [14, 7] },
    { title: "Feeding", tries: { A: "must feed" }, pit: "D", said: "could reach" },
    { title: "Ayo and Awari", tries: { F: "grand slam" }, pit: "B", said: "still has a move" },
    { title: "in Abapa", pit: "F", said: "captures nothing", stores: [20, 19] },
    { title: "Ayo and Abapa", pit: "E", said: "3 for South and 1 for North", stores: [25, 23] },
    { title: "in Awari", pit: "E", said: "2 each", stores: [24, 24] },
    { title: "Winning", pit: "D", said: "more than half", stores: [25, 10] },
  ];
  for (const step of steps) {
    await sees(page, "h1", step.title);
    for (const [pit, rule] of Object.entries(step.tries ?? {})) {
      await sow(page, pit);
      await sees(page, ".toast", rule);
      await press(page, "Close");
    }
    if (step.wrong) {
      await sow(page, step.wrong);
      await sees(page, ".callout.mistake", "nothing was captured");
      await press(page, "Try again");
    }
    await sow(page, step.pit);
    await sees(page, ".callout.good", step.said);
    if (step.stores) assert.deepEqual(await stores(page), step.stores);
    await page.locator(".task .primary").click();
  }
  await sees(page, "h1", "Play Ayo");
});

flow("Ayo is sown seed by seed, hinted, resigned and reviewed", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/ayo`);
  await sees(page, "select");
  const levels = await page.getByLabel("Strength").locator("option").allTextContents();
  assert.deepEqual(levels, ["Initiation", "Beginner", "Amateur", "Grandmaster"]);
  await press(page, "Start the game");
  await turnAfter(page, 0);
  await page.evaluate(() => {
    const board = document.querySelector(".ayo");
    window.sown = new Map();
    const note = () => {
      const pit = board.querySelector(".falling .letter")?.textContent.trim();
      if (pit) window.sown.set(pit, document.querySelector("h1").textContent);
    };
    new MutationObserver(note).observe(board, { childList: true, subtree: true });
  });
  await press(page, "Pit F, 4 seeds");
  await turnAfter(page, 2);
  const sown = await page.evaluate(() => [...window.sown]);
  assert.deepEqual(
    sown.slice(0, 4),
    [..."abcd"].map((pit) => [pit, "Sowing…"]),
  );
  assert.ok(sown.every(([, status]) => status === "Sowing…"));
  await sees(page, ".moves li:nth-child(2)", "You: F");

  await page.reload();
  await turnAfter(page, 2);
  await page.keyboard.press("?");
  await sees(page, "dialog .keys", "Sow a pit");
  await press(page, "Close");
  await press(page, "Hint");
  await sees(page, ".attempt", /^Sow [A-F]\. .* With the best play/);
  await page.locator(".advised").click();
  await turnAfter(page, 4);
  await press(page, "Resign");
  await page.locator("dialog .primary").click();
  const saved = await page.getByText("Save as OGN").getAttribute("href");
  assert.match(decodeURIComponent(saved), /\[Result "0-1"\]/);
  await press(page, "Review this game");
  await reviewed(page);
  await sees(page, ".heading", "North wins, as South resigned");
});

flow("a game of Ayo is played to its end by keyboard", async ({ serve, open }) => {
  const page = await open(`${(await serve()).link}#/ayo`, STILL);
  await page.getByLabel("Strength").selectOption("amateur");
  await page.getByLabel("You play").selectOption("north");
  await press(page, "Start the game");
  const [pits, over] = [page.locator('[aria-disabled="false"]'), page.getByText("Save as OGN")];
  for (let moves = 1; ; moves += 2) {
    await page
      .locator(`.moves li:nth-child(${moves + 1})`)
      .or(over)
      .first()
      .waitFor();
    await pits.or(over).first().waitFor();
    if (await over.isVisible()) break;
    const pit = await pits.first().getAttribute("data-pit");
    await page.keyboard.press(String("abcdef".indexOf(pit) + 1));
  }
  await sees(page, "h1", /seeds? to/);
  const [south, north] = await stores(page);
  await sees(page, "h1", new RegExp(`\\(${north} seeds? to ${south}\\)`));
});

flow("each way of ending is explained, and the stores show the result", async (t) => {
  const page = await t.open((await t.serve()).link, STILL);
  const cycle = "1... a C b D c F d A e B f E";
  const from = (start, rules, moves) => `[Variant "${rules}"]\n[FEN "${start}"]\n${moves}`;
  const endings = [
    [from("1-0-2-5-0-1-3-0-1-0-2-0-23-10-S", "Ayo", "D"), "more than half", [25, 10], 13],
    [AYO_GAME, "North cannot give any", [24, 24], 0],
    [from("0-0-0-0-0-1-1-0-0-0-0-0-23-23-S", "Awari", "F"), "more than half", [25, 23], 0],
    [from("0-0-0-0-0-0-1-1-0-0-0-0-23-23-S", "Ayo", "*"), "South has no seeds to sow", [23, 25], 0],
    [from("1-0-1-0-0-1-1-0-0-0-0-0-22-22-N", "Ayo", cycle), "their own row", [25, 23], 0],
    [from("1-0-1-0-0-1-1-0-0-0-0-0-22-22-N", "Awari", cycle), "split evenly", [24, 24], 0],
  ];
  for (const [record, rule, seeds, left] of endings) {
    await paste(page, record);
    await sees(page, ".study");
    await page.keyboard.press("End");
    await sees(page, ".ending", rule);
    assert.deepEqual([await stores(page), await onBoard(page)], [seeds, left]);
    const [most, least] = seeds.toSorted((one, other) => other - one);
    await sees(
      page,
      ".heading",
      most === least ? `${most} seeds each` : `${most} seeds to ${least}`,
    );
    await page.getByRole("link", { name: "Review", exact: true }).click();
  }
  await sees(page, `.shelf li:nth-child(${endings.length})`);
});

flow("a dropped game is reviewed, explored and drilled", async ({ serve, open }) => {
  const page = await open((await serve()).link, STILL);
  await drop(page, ["game.ogn", `[South "Adé"]\n[North "Bisi"]\n${AYO_GAME}`]);
  await reviewed(page);
  await sees(page, "h1", "Adé vs Bisi");
  await sees(page, ".plot .marker");

  const flagged = page.locator(".moves button:has(.badge.mistake, .badge.blunder)").first();
  const [, ply, played] = (await flagged.innerText()).match(/^(\d+)\s+\w+: (\w)/);
  await flagged.click();
  await sees(page, ".insight h2", `Move ${ply} `);
  await sees(page, ".insight .callout > p", new RegExp(`^Sowing ${played} turns`));
  const verdict = await page.locator(".insight .callout > p").first().innerText();
  const [, better] = verdict.match(/Better is (\w)/);
  await page.locator(".insight .chips button").last().click();
  await sees(page, ".exploring .chips [aria-current]");
  await press(page, "Back to the game");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator(".advised").getAttribute("data-pit"), better);
  await sow(page, better);
  await sees(page, ".exploring .insight .callout.good", `${better} is the best move`);
  await page.locator(".choice").last().click();
  await sees(page, ".exploring .insight h2", `Move ${Number(ply) + 1} `);

  await page.getByRole("link", { name: "Drills" }).click();
  await page.locator(".drills button", { hasText: new RegExp(`^${ply}Adé`) }).click();
  await sow(page, played);
  await sees(page, ".attempt .callout.blunder", verdict);
  await press(page, "Try again");
  await sow(page, better);
  await sees(page, ".attempt .callout.good", "Right");
  await page.reload();
  await sees(page, ".progress", /^1 of \d+ solved/);
});

flow("a position is set up, and a determined game in it is played out", async (t) => {
  const page = await t.open(`${(await t.serve()).link}#/ayo/edit`, STILL);
  await sow(page, "A");
  await sees(page, ".toast", "All 48 seeds");
  await press(page, "Empty the board");
  for (const pit of "DDDDEEb") await sow(page, pit);
  await page.getByLabel("South has captured").fill("19");
  await page.getByLabel("North has captured").fill("22");
  await press(page, "Value each move");
  await sees(page, ".choice", /^DSouth wins by 2Best/);
  await sees(page, ".choice", /^ENorth wins by \d+Blunder/);
  await sees(page, ".determined", "completely determined game");
  await page.locator(".determined .chips button").last().click();
  assert.deepEqual(await stores(page), [25, 22]);
  await page.getByRole("link", { name: "Edit this position" }).click();
  await sees(page, '[aria-label="Pit D, 4 seeds"]');
});
