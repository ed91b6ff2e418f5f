// Packs games, and opens their pages in Chromium as a double-click does.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL, fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const programs = process.env.LOOPGRAPH_PROGRAMS ?? path.join(root, "build/bin");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "loopgraph-web-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

export const phone = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
export const example = (/** @type {string} */ name) => path.join(root, "resources/examples", name);
export const asset = (/** @type {string} */ name) =>
  fs.readFileSync(path.join(root, "tests/world/assets", name));

/** @param {string[]} words */
export function loopgraph(...words) {
  return spawnSync(path.join(programs, "loopgraph"), words, { encoding: "utf8", maxBuffer: Infinity });
}

/**
 * Gives its folder.
 * @param {object} fields Of the game file.
 * @param {Record<string, string | Buffer>} [files]
 */
export function writeGame(fields, files = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, "game-"));
  const game = {
    format: "loopgraph",
    version: 2,
    id: "g",
    start: "a",
    screen: { width: 320, height: 180 },
    ...fields,
  };
  for (const [name, bytes] of Object.entries({ "g.loops.json": JSON.stringify(game), ...files }))
    fs.writeFileSync(path.join(folder, name), bytes);
  return folder;
}

/** @type {(script: string, files?: Record<string, string | Buffer>, fields?: object) => string} */
export function writeScriptGame(script, files = {}, fields = {}) {
  return writeGame(
    { loops: [{ id: "a", home: true, script: "a.lua" }], ...fields },
    { "a.lua": script, ...files },
  );
}

/** Gives the page's file. @param {string} game */
export function pack(game) {
  const page = path.join(fs.mkdtempSync(path.join(scratch, "page-")), "game.html");
  const { status, stderr } = loopgraph("pack", game, "--web", "-o", page);
  if (status !== 0) throw new Error(stderr);
  return page;
}

/** @param {string[]} [more] */
export function launch(more = []) {
  const executablePath = spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-sync", ...more] });
}

/** Asks until the answer is true. @param {() => unknown} condition */
export async function until(condition, describe = () => `${condition}`) {
  for (
    const deadline = Date.now() + 60e3;
    !(await condition());
    await new Promise((wake) => setTimeout(wake, 20))
  ) {
    if (Date.now() > deadline) throw new Error(`This never came: ${describe()}`);
  }
}

/** A page with a game, and what it has written to the console. */
export class Tab {
  /** @type {string[]} */
  trace = [];
  /** @type {string[]} Warnings, errors, and any use of the network. */
  faults = [];
  #seen = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("console", (line) => (line.type() === "log" ? this.trace : this.faults).push(line.text()));
    page.on("pageerror", (error) => this.faults.push(`${error}`));
    page.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || this.faults.push(request.url()),
    );
  }

  /** @param {string} file */
  async open(file, query = "?trace") {
    await this.page.goto(pathToFileURL(file) + query);
    await this.page.evaluate("playing.then((opened) => void (window.game = opened))");
    await this.frames();
    return this;
  }

  /** Waits for a line of the trace, after the one that was waited for last. @param {RegExp} pattern */
  async sees(pattern) {
    const index = () => this.trace.findIndex((line, at) => at >= this.#seen && pattern.test(line));
    await until(
      () => index() >= 0,
      () => [pattern, ...this.trace.slice(-8), ...this.faults].join("\n"),
    );
    this.#seen = index() + 1;
    return this.trace[this.#seen - 1];
  }

  async frames(count = 3) {
    await this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** The place in the window of a share of the game's screen. @type {(x: number, y: number) => Promise<[number, number]>} */
  async at(x, y) {
    const box = await this.page
      .locator("canvas")
      .evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
    return [box.x + x * box.width, box.y + y * box.height];
  }

  /** The first place down the middle of the screen at which the pointer is a hand. */
  async firstButton() {
    for (let y = 0; y < 1; y += 1 / 30) {
      const place = await this.at(0.46, y);
      await this.page.mouse.move(...place);
      await this.frames(2);
      if (await this.page.locator(".lg-stage").evaluate((stage) => stage.style.cursor === "pointer"))
        return place;
    }
    throw new Error("There is no button.");
  }

  /** As `rrggbb`, at shares of the screen. @param {number[][]} places */
  async colors(places) {
    const canvas = this.page.locator("canvas");
    return canvas.evaluate((/** @type {HTMLCanvasElement} */ shown, all) => {
      const copy = new OffscreenCanvas(shown.width, shown.height).getContext("2d", {
        willReadFrequently: true,
      });
      copy?.drawImage(shown, 0, 0);
      return all.map(([x, y]) =>
        [...(copy?.getImageData(x * shown.width, y * shown.height, 1, 1).data.slice(0, 3) ?? [])]
          .map((part) => part.toString(16).padStart(2, "0"))
          .join(""),
      );
    }, places);
  }
}
