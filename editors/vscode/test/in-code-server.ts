// Uses the packaged extension in a running code-server, as a designer would. `.ci/editors` starts it.
// Arguments: the server's address, a copy of the starter set, and a folder for screenshots.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Locator } from "playwright-core";

const [address, project, pictures] = process.argv.slice(2);
assert(address && project && pictures, "expected an address and two folders");

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "chromium" });
const page = await browser.newPage({ viewport: { width: 1100, height: 480 } });
page.setDefaultTimeout(60_000);
const { keyboard } = page;

const picture = (name: string): Promise<Buffer> => page.screenshot({ path: join(pictures, `${name}.png`) });
const find = (selector: string, hasText?: string | RegExp): Locator => page.locator(selector, { hasText }).first();
const line = (text: string): Locator => find(".view-line", text);

async function repeat(key: string, times: number): Promise<void> {
  for (let done = 0; done < times; done++) await keyboard.press(key);
}

/** Takes the quick fix with that title. A list that is asked for as diagnostics arrive comes empty. */
async function fix(title: string): Promise<void> {
  const row = find(".action-widget .monaco-list-row", title);
  for (let tries = 0; tries < 20 && !(await row.isVisible()); tries++) {
    await keyboard.press("Control+.");
    await row.waitFor({ timeout: 3000 }).catch(() => undefined);
  }
  await row.waitFor();
  await picture("quick-fix");
  await keyboard.press("Enter");
}

/** Opens a file, with the cursor at that line and column. */
async function open(name: string, place: string): Promise<void> {
  await keyboard.press("Control+P");
  await find(".quick-input-box input").fill(`${name}:${place}`);
  await find(".quick-input-list-entry", name).click();
  await find(".tab.active", name).waitFor();
  await find(".statusbar-item", `Ln ${place.replace(":", ", Col ")}`).waitFor();
}

async function assertColoured(text: string, selector: string): Promise<void> {
  await line(text).locator(selector).first().waitFor();
  const classes = await line(text).locator("span span").evaluateAll((all) => all.map((it) => it.getAttribute("class")));
  assert(new Set(classes).size >= 3, `"${text}" has too few colours`);
}

try {
  await page.goto(`${address}/?folder=${encodeURIComponent(project)}`);
  await find(".explorer-item", "kharnage.toml").waitFor();
  const path = join(project, "scripts/defence/shield.rhai");
  const saved = readFileSync(path, "utf8");

  // A misspelt property is underlined, explained and fixed, with nothing saved.
  await open("shield.rhai", "5:19");
  await keyboard.type("d");
  await find(".squiggly-error").waitFor();
  await assertColoured("attack.kindd", "span:text-is('if')");
  await keyboard.press("Escape");
  await keyboard.press("Control+K");
  await keyboard.press("Control+I");
  await find(".monaco-hover", "an attack has no property `kindd`; did you mean `kind`?").waitFor();
  await find(".monaco-hover", "Quick Fix...").waitFor();
  await picture("explained");
  await keyboard.press("Escape");
  await fix("Change to `kind`");
  await line("attack.kind ==").waitFor();
  await find(".squiggly-error").waitFor({ state: "detached" });
  await find(".tab.active.dirty").waitFor();
  assert.equal(readFileSync(path, "utf8"), saved);

  await keyboard.press("Home");
  await keyboard.type("me.a");
  await find(".suggest-widget .monaco-list-row", "allies").waitFor();
  await picture("completion");
  await keyboard.press("Escape");
  await repeat("Backspace", 4);

  await open("conjure.scenario", "8:26");
  await find(".codelens-decoration", "Passes").waitFor();
  await assertColoured("p1.army.len()", "span:text-is('expect')");
  await keyboard.type("0");
  await find(".codelens-decoration", "Fails at line 8").waitFor();
  await keyboard.press("F8");
  await find(".marker-widget", "20").waitFor();
  await picture("scenario");
  await keyboard.press("Escape");

  await open("dwarves.toml", "1:1");
  await keyboard.press("Control+End");
  await keyboard.insertText('\n[units.sapper]\nline = 1\ndefence = 1\nabilities = ["shield 3", "tunnel 2"]');
  await repeat("ArrowLeft", 16);
  await keyboard.press("Control+K");
  await keyboard.press("Control+I");
  await find(".monaco-hover", "+3 Defence against shots.").waitFor();
  await find(".squiggly-error").waitFor();
  await picture("card-text");
  await keyboard.press("Escape");

  await keyboard.press("End");
  await repeat("ArrowLeft", 6);
  await fix("Create the script scripts/tunnel.rhai");
  await find(".squiggly-error").waitFor({ state: "detached" });
  assert(existsSync(join(project, "scripts/tunnel.rhai")));

  await repeat("ArrowLeft", 10);
  await keyboard.press("F2");
  await find(".rename-box input").fill("parry");
  await keyboard.press("Enter");
  await line('"parry 3"').waitFor();
  await find(".tab", "parry.rhai").waitFor();
  assert(!existsSync(path));
  await picture("renamed");
} catch (error) {
  await picture("failure");
  throw error;
} finally {
  await browser.close();
}
