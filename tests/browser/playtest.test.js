import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";

import { checkAccess, PHONE, Workshop } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

/** In milliseconds. A tap that comes sooner is the second half of a double tap, which answers nothing. */
const DOUBLE_TAP = 600;
const MARKUP = "<img src=x onerror=alert(1)>";
const ON_PHONE = { viewport: PHONE, hasTouch: true, isMobile: true, locale: "fr-FR" };

/**
 * Waits until the page is asked, and says whether the game goes on.
 * @param {Page} page
 */
async function isAsked(page) {
  await page.locator("body:not(.busy) .dock.asked, .finale").waitFor();
  return !(await page.locator(".finale").isVisible());
}

/**
 * Does something that answers, and waits until the server has taken it.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
async function answer(page, act) {
  const taken = page.waitForResponse((reply) => reply.url().endsWith("/answer") && reply.status() < 500);
  await act();
  await taken;
}

/**
 * Plays to the end with the first thing that is lit: a card if there is one, or else a button.
 * @param {Page} page
 * @param {"click" | "tap"} how
 * @param {() => Promise<void>} meanwhile Called at each question.
 */
async function playOut(page, how, meanwhile) {
  while (await isAsked(page)) {
    await meanwhile();
    if (how === "tap") await page.waitForTimeout(DOUBLE_TAP);
    const cards = page.locator(".card.lit .face:visible, .side.lit .banner");
    await answer(page, async () => ((await cards.count()) > 0 ? cards : page.locator(".offer")).first()[how]());
  }
}

test("two people and a bot finish a game by clicks, on a desktop and a phone, through a crash", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  const designer = await workshop.visit(workshop.address);
  await designer.getByRole("link", { name: "Playtests" }).click();
  await designer.getByRole("button", { name: "Start the playtest" }).waitFor();
  await designer.getByRole("button", { name: "Add a seat" }).click();
  const seat = (n) => designer.getByRole("group", { name: `Seat ${n}` });
  await seat(1).getByLabel("Name").fill(MARKUP);
  await seat(2).getByLabel("Name").fill("Invité");
  await seat(3).getByLabel("Played by").selectOption("greedy");
  await designer.getByLabel("Seed").fill("4");
  await designer.getByLabel("The bots' pace").selectOption("At once");
  await checkAccess(designer);
  await designer.getByRole("button", { name: "Start the playtest" }).click();
  const link = (name) => designer.getByLabel(`The link for ${name}`).inputValue();
  const desktop = await workshop.visit(await link(MARKUP), { reducedMotion: "reduce" });
  const phone = await workshop.visit(await link("Invité"), { ...ON_PHONE, reducedMotion: "reduce" });
  await checkAccess(designer);

  // Both are asked at once, and the later seat picks first.
  await Promise.all([desktop, phone].map(isAsked));
  assert.match(await phone.locator(".question").innerText(), /Choisissez une carte de Bataille/);
  await checkAccess(phone);
  await answer(phone, () => phone.locator(".hand .lit .face").first().tap());
  await desktop.getByRole("button", { name: "Invité, Hidden card (Battle)" }).waitFor();
  await phone.locator(".dock:not(.asked)").waitFor();
  assert.equal(await phone.locator(".thinking").count(), 1);

  const done = new Set();
  /** Runs `job` the first time that a page shows `selector`. */
  const onceAt = async (page, selector, job) => {
    if (done.has(selector) || (await page.locator(selector).count()) === 0) return;
    done.add(selector);
    await job();
  };
  const crash = async () => {
    await workshop.kill();
    await desktop.getByText("The connection is lost").waitFor();
    await workshop.serve();
    await desktop.getByText("The connection is lost").waitFor({ state: "hidden" });
  };
  await Promise.all([
    playOut(desktop, "click", async () => {
      await onceAt(desktop, ".side.targeted .lit", () => checkAccess(desktop));
      await onceAt(desktop, ".pips .past", crash);
    }),
    playOut(phone, "tap", async () => {
      await onceAt(phone, ".side.lit", () => checkAccess(phone));
      await onceAt(phone, ".pips .past + .past", () => phone.reload().then(() => isAsked(phone)));
    }),
  ]);
  assert.equal(done.size, 4);
  assert.match(await desktop.locator(".log").innerText(), /Invité reveals/);

  await phone.locator(".finale textarea").fill(`Très bien ${MARKUP}`);
  await phone.getByRole("button", { name: "Envoyer" }).tap();
  await designer.getByText(`Très bien ${MARKUP}`).waitFor();
  await Promise.all([desktop, phone].map(checkAccess));
  const path = await designer.locator("code").innerText();
  assert.ok(workshop.read(path).includes(`# p2 (Invité) says: Très bien ${MARKUP}`));
  const scores = [...workshop.run("run", path).matchAll(/p\d scores (\d+)/g)].map((found) => found[1]);
  assert.equal(scores.length, 3);
  for (const page of [desktop, phone]) {
    assert.deepEqual((await page.locator(".finale .total").allInnerTexts()).sort(), scores.sort());
  }
});

test("the keyboard alone plays a game, and enlarges a card", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  const [link] = await workshop.playtest({
    seats: [{ faction: "orcs" }, { faction: "goblins", bot: "random" }],
    seed: "2",
  });
  const page = await workshop.visit(link);
  const tabTo = async (selector) => {
    for (let tabs = 0; !(await page.locator(`${selector}:focus`).count()); tabs += 1) {
      assert.ok(tabs < 20, `Tab does not reach ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await isAsked(page);
  await tabTo(".zoom");
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("dialog").innerText(), /Initiative \d+/);
  await checkAccess(page);
  await page.keyboard.press("Escape");
  for (let answers = 0; await isAsked(page); answers += 1) {
    if (answers % 2 === 0) await tabTo(":is(.offer, .hand .lit .face)");
    await answer(page, () => page.keyboard.press(answers % 2 === 0 ? "Enter" : "1"));
  }
  assert.match(await page.locator(".finale h2").innerText(), /^The hill goes to /);
});

test("a small phone shows the points to spend and the whole score table, in French", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  const [link] = await workshop.playtest({
    seats: [{ faction: "orcs" }, { faction: "halflings", bot: "greedy" }],
    seed: "3",
  });
  const page = await workshop.visit(link, {
    ...ON_PHONE,
    viewport: { width: 360, height: 640 },
    reducedMotion: "reduce",
  });
  let kills = 0;
  await playOut(page, "tap", async () => {
    if ((await page.locator(".targeted .lit").count()) === 0) return;
    kills += 1;
    const top = () => page.evaluate(() => scrollY);
    const before = await top();
    await page.waitForTimeout(100);
    assert.equal(await top(), before, "it glides, though no motion is wanted");
    assert.equal(
      await page.locator(".dock .attack > b").innerText(),
      await page.locator(".hill .attack > b").innerText(),
    );
  });
  assert.ok(kills > 0);
  await page.getByRole("button", { name: "Commenter" }).tap();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox").fill("Trop de pièges");
  await dialog.getByRole("button", { name: "Envoyer" }).tap();
  await dialog.getByRole("listitem").getByText("Trop de pièges").waitFor();
  for (const selector of ["html", ".finale .wide"]) {
    assert.ok(
      await page.locator(selector).evaluate((it) => it.scrollWidth <= it.clientWidth),
      `${selector} is too wide`,
    );
  }
});

test("a script's fault pauses the game, until the designer mends it", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  const script = (body) =>
    workshop.write("scripts/brittle.rhai", `//! Breaks.\nfn defence(me, value, attack) { ${body} }\n`);
  await workshop.kill();
  script('if game.round == 2 { throw "oops" } value');
  workshop.write(
    "factions/orcs.toml",
    workshop
      .read("factions/orcs.toml")
      .replace(/^abilities = .*\n/gm, "")
      .replace(/^\[units\.\w+\]\n/gm, '$&abilities = ["brittle"]\n'),
  );
  await workshop.serve();
  const [link] = await workshop.playtest({
    seats: [
      { faction: "humans", name: "Guest" },
      { faction: "orcs", bot: "greedy" },
    ],
    seed: "3",
  });
  const page = await workshop.visit(link, { reducedMotion: "reduce" });
  for (;;) {
    await page.locator("body:not(.busy) .dock.asked, .alert").waitFor();
    if (await page.getByText("The game is paused").isVisible()) break;
    await answer(page, () => page.keyboard.press("1"));
  }
  assert.equal(await page.locator(".question").innerText(), "Waiting for the game to go on…");
  const designer = await workshop.visit(`${workshop.address}#playtests`);
  await designer.getByText("scripts/brittle.rhai:2: oops").waitFor();
  script("value");
  await designer.getByRole("button", { name: /^Go on/ }).click();
  assert.ok(await isAsked(page));
});

test("an answer is given once, after a lost connection and from two tabs", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  const [link] = await workshop.playtest({ seats: [{ faction: "orcs" }, { faction: "humans" }], seed: "2" });
  const [first, second] = [await workshop.visit(link), await workshop.visit(link)];
  await Promise.all([first, second].map(isAsked));
  await Promise.all([first, second].map((page) => page.context().setOffline(true)));
  const [wanted, other] = [0, 1].map((at) => [first, second][at].locator(".hand .lit .face").nth(at));
  const face = await wanted.locator("img").getAttribute("src");
  await Promise.all([wanted.click(), other.click()]);
  await first.getByText("The connection is lost").waitFor();
  for (const page of [first, second]) {
    await answer(page, () => page.context().setOffline(false));
    assert.equal(await page.locator(".battles .secret img").getAttribute("src"), face);
  }
});

test("a link works through a reverse proxy with a path prefix", async (t) => {
  let port = 0;
  const proxy = createServer((asked, reply) => {
    if (!asked.url.startsWith("/games/")) return reply.writeHead(404).end();
    const headers = { ...asked.headers, host: `127.0.0.1:${port}` };
    const onward = request({
      host: "127.0.0.1",
      port,
      path: asked.url.slice("/games".length),
      method: asked.method,
      headers,
    });
    onward.on("response", (given) => given.pipe(reply.writeHead(given.statusCode, given.headers)));
    asked.pipe(onward.on("error", () => reply.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const outside = `http://127.0.0.1:${proxy.address().port}/games`;
  const workshop = await Workshop.open("--url", outside);
  t.after(() => workshop.close().finally(() => proxy.close().closeAllConnections()));
  port = Number(new URL(workshop.address).port);
  const [link] = await workshop.playtest({ seats: [{ faction: "orcs" }, { faction: "humans" }], seed: "2" });
  assert.ok(link.startsWith(outside));
  const page = await workshop.visit(link.replace(/\/$/, ""));
  await page.locator(".hand .lit .face").first().click();
  await page.getByRole("heading", { name: "Waiting for Humans…" }).waitFor();
  await page.getByLabel("Language").selectOption("Français");
  await page.getByRole("heading", { name: "Manche 1 sur 4" }).waitFor();
  await checkAccess(page);
});
