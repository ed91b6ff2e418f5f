import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Tab, launch, loopgraph } from "./browser.js";

const browser = await launch(["--disable-gpu"]);
after(() => browser.close());

/**
 * A test with a browser profile of its own. It fails if the page has faults left at the end.
 * @param {string} name
 * @param {(tab: Tab) => Promise<void>} work
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
export function testInBrowser(name, work, device = { viewport: { width: 640, height: 360 } }) {
  test(name, async () => {
    const context = await browser.newContext(device);
    try {
      context.setDefaultTimeout(120e3);
      const tab = new Tab(await context.newPage());
      await work(tab);
      assert.deepEqual(tab.faults, []);
    } finally {
      await context.close();
    }
  });
}

/**
 * The page, opened without `?trace`, must give the trace and the hash that `loopgraph run` gives.
 * @type {(tab: Tab, game: string, playFile: string, play: string) => Promise<void>}
 */
export async function assertSameAsNative(tab, game, playFile, play) {
  const native = loopgraph("run", game, "--play", playFile, "--trace", "--hash");
  assert.equal(native.status, 0, native.stderr);
  const lines = await tab.page.evaluate(`(() => {
    const { log } = console;
    const lines = [];
    game.start("");
    history.replaceState(null, "", "?trace");
    console.log = (line) => lines.push(line);
    game.start(${JSON.stringify(play)});
    console.log = log;
    history.replaceState(null, "", "?");
    return [...lines, "hash " + game.hash(), ""];
  })()`);
  assert.deepEqual(lines, native.stdout.split("\n"), playFile);
}
