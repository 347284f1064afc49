// A real server on a copy of the starter set, and Chromium on it.
//
// KHARNAGE names the binary, and CHROMIUM the browser. With FROM_DISK=1 the page's files are read
// from assets/web/, so that an edit to them needs no build.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const REPOSITORY = resolve(import.meta.dirname, "../..");
export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };
const BINARY = resolve(process.env.KHARNAGE ?? join(REPOSITORY, "target/debug/kharnage"));
/** A debug build on a busy machine is slow, and no test measures time. */
const PATIENCE = 60_000;

/** @typedef {import("playwright-core").Page} Page */

function browserPath() {
  const name = process.env.CHROMIUM ?? "chromium";
  return [name, ...process.env.PATH.split(delimiter).map((folder) => join(folder, name))].find(existsSync);
}

export class Workshop {
  folder = mkdtempSync(join(tmpdir(), "kharnage-page-"));
  project = join(this.folder, "cards");
  /** What any page has logged as an error. */
  errors = [];

  /** @param {string[]} args For `kharnage serve`. */
  static async open(...args) {
    const workshop = new Workshop();
    execFileSync(BINARY, ["init", "--starter", workshop.project], workshop.#options(workshop.folder));
    await workshop.serve("--port", "0", ...args);
    const flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
    workshop.browser = await chromium.launch({ executablePath: browserPath(), args: flags });
    return workshop;
  }

  /** @param {string} cwd */
  #options(cwd = this.project) {
    return { cwd, encoding: "utf8", env: { ...process.env, HOME: this.folder, XDG_DATA_HOME: this.folder } };
  }

  /** @param {string[]} args */
  async serve(...args) {
    const stdio = ["ignore", "pipe", "ignore"];
    this.server = spawn(BINARY, ["serve", "--no-open", ...args], { ...this.#options(), stdio });
    [this.address] = await once(createInterface(this.server.stdout), "line");
  }

  async kill() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  async close() {
    await this.browser.close();
    await this.kill();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.errors, []);
  }

  /** @param {string[]} args */
  run(...args) {
    return execFileSync(BINARY, args, this.#options());
  }

  /** @param {string} path */
  read(path) {
    return readFileSync(join(this.project, path), "utf8");
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  write(path, text) {
    writeFileSync(join(this.project, path), text);
  }

  /**
   * A page in a browser of its own.
   * @param {string} address
   * @param {import("playwright-core").BrowserContextOptions} [options]
   */
  async visit(address, options = {}) {
    const context = await this.browser.newContext({ viewport: DESKTOP, locale: "en-GB", ...options });
    context.setDefaultTimeout(PATIENCE);
    if (process.env.FROM_DISK) {
      const path = (route) => join(REPOSITORY, "assets/web", basename(route.request().url()));
      await context.route(/assets\/.*(js|css|svg)$/, (route) => route.fulfill({ path: path(route) }));
    }
    const page = await context.newPage();
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (message) => /Security Policy/.test(message.text()) && this.errors.push(message.text()));
    page.on("dialog", (dialog) => this.errors.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
    await page.goto(address);
    return page;
  }

  /**
   * As the designer's page would.
   * @param {string} path
   * @param {unknown} body
   */
  async post(path, body) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const reply = await (await fetch(this.address + path, request)).json();
    assert.equal(reply.isFault, false, reply.text);
  }

  /** @param {string[]} lines */
  async type(...lines) {
    for (const line of lines) await this.post("command", { line });
  }

  /**
   * Starts a playtest, and gives each seat's link.
   * @param {{ seats: { faction: string, name?: string, bot?: string }[], seed: string, neutral?: string }} order
   * @returns {Promise<string[]>}
   */
  async playtest(order) {
    await this.post("playtests", order);
    const { state } = await (await fetch(`${this.address}state?view=playtests`)).json();
    return state.playtests[0].seats.map((seat) => seat.link);
  }
}

/**
 * Waits until every picture in sight has come, and nothing moves.
 * @param {Page} page
 */
export async function settled(page) {
  await page.waitForFunction(() => {
    const pictures = [...document.images].filter((image) => image.src && image.loading !== "lazy");
    const moves = (animation) => animation.playState === "running" && animation.effect.getTiming().iterations < 9;
    return pictures.every((image) => image.naturalWidth > 0) && !document.getAnimations().some(moves);
  });
}

/**
 * Fails if axe-core finds a fault, or if the page is wider than its window.
 * @param {Page} page
 */
export async function checkAccess(page) {
  await settled(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)).slice(0, 5), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it scrolls sideways");
}
