// play_pages.mjs PREFIX PAGE...: starts a new game in each page, and saves a screenshot as PREFIX-NAME.png.

import assert from "node:assert/strict";
import path from "node:path";
import { Tab, launch } from "../web/browser.js";

const [prefix, ...pages] = process.argv.slice(2);
const browser = await launch(["--disable-gpu"]);
for (const file of pages) {
  const tab = await new Tab(await browser.newPage()).open(file);
  await tab.page.keyboard.press("Enter");
  await tab.sees(/ (pause|end) /);
  await tab.frames(30);
  await tab.page.screenshot({ path: `${prefix}-${path.parse(file).name}.png` });
  assert.deepEqual(tab.faults, []);
  await tab.page.close();
}
await browser.close();
