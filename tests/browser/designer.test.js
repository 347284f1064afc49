import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { checkAccess, PHONE, Workshop } from "./support.js";

test("the designer sets up a position, asks why, plays it, steps back and pins it", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  const page = await workshop.visit(workshop.address);
  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  const dialog = page.getByRole("dialog");
  await page.getByRole("group", { name: "Seat 1" }).getByLabel("Faction").selectOption("Humans");
  await page.getByRole("group", { name: "Seat 2" }).getByLabel("Faction").selectOption("Dwarves");
  await page.getByLabel("Seed").fill("1");
  await page.getByLabel("Empty armies").check();
  await checkAccess(page);
  await button("Start the game").click();

  await button("Edit p2").click();
  for (const [name, stack] of [
    ["Ironbreaker", "Ironbreaker,"],
    ["Ironbreaker", "Ironbreaker ×2"],
    ["Cannon", "Cannon,"],
  ]) {
    await dialog.getByRole("button", { name: `${name}. Pick this` }).click({ delay: 50 });
    await page.locator(`.army [aria-label^="${stack}"]`).waitFor();
  }
  await checkAccess(page);
  await page.keyboard.press("Escape");

  const line = page.getByRole("textbox", { name: "Command line" });
  await line.fill("do p1 sho");
  await line.press("Tab");
  await page.waitForFunction(() => document.activeElement.value === "do p1 shoot ");
  await line.pressSequentially("20\n");
  await page.locator(".side.lit .banner").click();

  const shielded = page.locator('.army [aria-label^="Ironbreaker ×2, Defence 4 (printed 3)"]');
  await page.locator(".defence.raised").click();
  assert.match(await dialog.innerText(), /\+1, shield of p2's ironbreaker, scripts\/defence\/shield.rhai/);
  await page.keyboard.press("Escape");
  await page.locator(".targeted .refused .face").click();
  assert.match(await dialog.innerText(), /Ironbreaker still stands in line 1 \(rule 19\)/);
  await checkAccess(page);
  await page.keyboard.press("Escape");

  // The second click comes when the same card is lit for the next question.
  await shielded.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.locator(".card.lost").waitFor();
  }
  const saved = async () => (await fetch(`${workshop.address}game.scenario`)).text();
  assert.match(
    await saved(),
    /^new humans dwarves --seed 1 --empty\n(add p2.army .*\n){3}do p1 shoot 20\ntarget p2\nkill ironbreaker\n$/,
  );
  await checkAccess(page);

  await button(/^Ironbreaker costs/).click();
  await button(/^Cannon costs/).click();
  await page.locator(".kharnage").getByText("p1 wipes out p2's army").waitFor();
  await button("Pin").click();
  await dialog.getByLabel("Name").fill("wipe_out");
  await dialog.getByRole("button", { name: "Pin" }).click();
  await dialog.getByText("Pinned scenarios/wipe_out.scenario").waitFor();
  assert.match(workshop.run("test", "wipe_out"), /1 passed/);
  await page.keyboard.press("Escape");

  await button("One step back").click();
  await button(/^Cannon costs/).waitFor();
  await page.getByRole("slider").fill("5");
  await shielded.waitFor();
  await button("To the end").click();
  await page.locator(".is-kharnage").waitFor();
  await page.setViewportSize(PHONE);
  await checkAccess(page);
  await button("once").click();
  await page.locator(".exchange").getByText("auto --bot greedy").waitFor();
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("the table and the gallery follow the files, and a broken file stops nothing", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  await workshop.type("new humans dwarves --empty", "set p2.army cannon");
  const table = await workshop.visit(workshop.address);
  const gallery = await workshop.visit(`${workshop.address}#cards/dwarves`);
  await checkAccess(gallery);
  const path = "factions/dwarves.toml";
  const edited = workshop.read(path).replace(/(\[units\.cannon\][^[]*?)defence = \d/, "$1defence = 9");
  workshop.write(path, edited);
  await table.locator('.army [aria-label^="Cannon, Defence 9"]').waitFor();
  await table.getByText("the board differs").waitFor();
  await gallery.locator(".edited").getByText("dwarves.cannon").waitFor();
  assert.equal(await gallery.locator(".edited").count(), 1);

  workshop.write(path, edited.replace("defence = 9", "defense ="));
  await table.getByRole("alert").getByText("factions/dwarves.toml:").waitFor();
  await table.locator(".hand .lit .face").first().click();
  await table.locator(".battles .secret").waitFor();
  await checkAccess(table);
});

test("six armies on a small laptop show their counters and every living Unit", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  const army = "set p2.army warrior slayer ironbreaker crossbow miner cannon runesmith treasurer";
  await workshop.type("new halflings dwarves humans orcs goblins undead --empty", army, "set p1.counter.gold 12");
  await workshop.type("do p1 shoot 30", "target p2", "kill warrior slayer ironbreaker", "kill crossbow");
  await workshop.type("add p2.army warrior crossbow", "kill warrior");
  const page = await workshop.visit(workshop.address, {
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
  });
  for (const selector of ['[data-seat="p1"] .traits li', '[data-seat="p2"] .army']) {
    assert.ok(
      await page
        .locator(selector)
        .first()
        .evaluate((it) => it.scrollWidth <= it.clientWidth),
      `${selector} is cut off`,
    );
  }
  assert.match(await page.locator('[data-seat="p1"] .traits').innerText(), /gold 12/);
  assert.equal(await page.locator("[data-crowded] .lost").count(), 1);
});

test("neither an old Kharnage nor a resting mouse hides the table", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  await workshop.type("new humans dwarves --empty", "set p2.army cannon", "do p1 shoot 9", "target p2", "kill cannon");
  await workshop.type("set p2.army warrior");
  const page = await workshop.visit(workshop.address, { reducedMotion: "reduce" });
  await page.getByRole("button", { name: "To the start" }).click();
  await page.locator(".is-kharnage").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "To the end" }).click();
  await page.locator(".is-kharnage").waitFor();
  assert.equal(await page.locator(".kharnage").count(), 0);

  await page.locator(".army .face").hover();
  await page.locator(".preview.shown").waitFor();
  await page.getByRole("textbox", { name: "Command line" }).fill("set p2.army slayer");
  await page.keyboard.press("Enter");
  await page.locator('.army [aria-label^="Slayer"]:hover').waitFor();
  assert.equal(await page.locator(".preview.shown").count(), 0);
});

test("the score table adds up when Domination has come from elsewhere", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  await workshop.type("new humans orcs --seed 1", "set p1.domination 2", "auto game");
  const page = await workshop.visit(workshop.address);
  const cells = page.locator(".finale tr", { hasText: "Humans" }).locator("td");
  await cells.first().waitFor();
  const [total, ...parts] = (await cells.allInnerTexts()).map((text) => parseInt(text)).reverse();
  assert.equal(
    parts.reduce((sum, part) => sum + part),
    total,
  );
});

test("a replay steps back and forth with no server and no network", async (t) => {
  const workshop = await Workshop.open();
  t.after(() => workshop.close());
  await workshop.kill();
  workshop.write("game.scenario", "new halflings orcs --seed 2 --set neutral=roost\nauto game\n");
  workshop.run("replay", "game.scenario", "-o", "game.html");
  const page = await workshop.visit("about:blank", { offline: true });
  const asked = [];
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || asked.push(request.url()));
  const address = pathToFileURL(join(workshop.project, "game.html")).href;
  await page.goto(address);
  await page.getByRole("heading", { name: "Round 1 of 4" }).waitFor();
  await checkAccess(page);
  const cards = () => page.locator(".board .face").evaluateAll((all) => all.map((card) => card.ariaLabel));
  const start = await cards();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  assert.notDeepEqual(await cards(), start);
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  assert.deepEqual(await cards(), start);
  await page.getByRole("button", { name: "To the end" }).click();
  const winner = /(p\d) wins the hill/.exec(workshop.run("run", "game.scenario"))[1];
  assert.equal(await page.locator(".finale .winner .chip").innerText(), winner);
  await checkAccess(page);
  assert.deepEqual(asked, [address]);
});
