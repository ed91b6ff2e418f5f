// What other browsers, devices and sites do to a page, as Chromium can imitate it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { asset, pack, until, writeGame, writeScriptGame } from "./browser.js";
import { testInBrowser } from "./fixture.js";

const logger = pack(
  writeScriptGame(
    `function event(e) log(e.type, e.key) end
     function update() if input.axis("left_x") == 1 then log("right_x", input.axis("right_x")) end end`,
    {},
    { actions: { crouch: ["Ctrl"], walk: ["D"], fire: ["PadX"] } },
  ),
);
const card = pack(writeGame({ loops: [{ id: "a", home: true, timing: { mode: "event" } }] }));

testInBrowser("a pad without the standard mapping has no stick stuck at -1", async (tab) => {
  await tab.page.addInitScript(
    `navigator.getGamepads = () => [{ mapping: "", buttons: [], axes: [1, 0, -1, 0, 0, -1] }]`,
  );
  assert.match(await (await tab.open(logger)).sees(/right_x/), /right_x\s0/);
});

testInBrowser("a shortcut is the browser's, unless the game names both keys", async (tab) => {
  const { page } = await tab.open(logger);
  await page.evaluate(`addEventListener("keydown", (e) => console.log(e.key, e.defaultPrevented))`);
  await page.keyboard.press("Control+d");
  await tab.sees(/^d true/);
  await page.keyboard.press("Control+b");
  await tab.sees(/^b false/);
});

testInBrowser("closing the menu gives the keyboard back to the game", async (tab) => {
  const { page } = await tab.open(logger);
  await page.getByLabel("Menu").click();
  await page.getByLabel("Menu").click();
  await tab.frames();
  await page.keyboard.press("d");
  await tab.sees(/press\sD/);
});

testInBrowser("a still picture is drawn again after the canvas has been lost", async (tab) => {
  await tab.open(card);
  const before = await tab.colors([[0.1, 0.1]]);
  assert.notDeepEqual(before, ["000000"]);
  await tab.page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    canvas.getContext("2d")?.reset();
    canvas.dispatchEvent(new Event("contextrestored"));
  });
  await tab.frames();
  assert.deepEqual(await tab.colors([[0.1, 0.1]]), before);
});

testInBrowser("the canvas follows the display's pixel ratio", async (tab) => {
  const { page } = await tab.open(card);
  const device = await page.context().newCDPSession(page);
  for (const deviceScaleFactor of [2, 1.5]) {
    const metrics = { width: 640, height: 360, deviceScaleFactor, mobile: false };
    await device.send("Emulation.setDeviceMetricsOverride", metrics);
    // Chromium looks at media queries again only when some other feature is emulated too.
    await page.emulateMedia({ colorScheme: deviceScaleFactor === 2 ? "dark" : "light" });
    await until(
      async () => (await page.locator("canvas").getAttribute("width")) === `${640 * deviceScaleFactor}`,
    );
  }
});

testInBrowser("a player whose browser cannot decode a sound is told once, and plays on", async (tab) => {
  await tab.page.addInitScript(`BaseAudioContext.prototype.decodeAudioData = () => Promise.reject()`);
  const script = `function event(e) sound.play("tone.ogg") log(e.type) end`;
  const { page } = await tab.open(pack(writeScriptGame(script, { "tone.ogg": asset("tone.ogg") })));
  await page.keyboard.press("x");
  await tab.sees(/release/);
  assert.match(await page.getByRole("alert").innerText(), /cannot play some/);
  assert.match(tab.faults.splice(0).join(), /tone\.ogg/);
});

testInBrowser("a browser that is too old says so", async (tab) => {
  await tab.page.addInitScript("delete window.DecompressionStream");
  await tab.page.goto(pathToFileURL(card).href);
  assert.match(await tab.page.getByRole("alert").innerText(), /a browser from 2023/);
  await until(() => tab.faults.splice(0).length > 0);
});

testInBrowser("it plays in a frame that allows no storage, pads or full screen", async (tab) => {
  const site = path.join(path.dirname(logger), "site.html");
  fs.writeFileSync(
    site,
    `<iframe src="game.html?trace" sandbox="allow-scripts" allow="gamepad 'none'"></iframe>
     <div style="height: 9999px"></div>`,
  );
  await tab.page.goto(pathToFileURL(site).href);
  await tab.sees(/init a/);
  await tab.page.frameLocator("iframe").locator("canvas").click();
  await tab.page.keyboard.press("Space");
  await tab.sees(/release\sSpace/);
  assert.equal(await tab.page.evaluate("scrollY"), 0);
  tab.faults = tab.faults.filter((fault) => !/permissions policy/i.test(fault));
});
