// A game's page beside love.js, in Chromium. It fetches love.js into a temporary folder.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { Tab, example, launch, loopgraph, pack, scratch, writeGame } from "../web/browser.js";

/** @type {(what: string, ours: string, peer: string, result: string, target: string, isMet: boolean) => void} */
function report(what, ours, peer, result, target, isMet) {
  console.log(`| ${[what, ours, peer, result, target, isMet ? "met" : "**missed**"].join(" | ")} |`);
}

/** A title card like Mario's, in the build that needs no threads. Gives its folder. */
function packWithLove() {
  const run = (/** @type {string[]} */ [program, ...words]) => execFileSync(program, words, { cwd: scratch });
  run(["npm", "install", "--prefix", ".", "--ignore-scripts", "--no-audit", "--no-fund", "love.js@11.4.1"]);
  fs.mkdirSync(path.join(scratch, "card"));
  fs.writeFileSync(
    path.join(scratch, "card/main.lua"),
    `function love.draw() love.graphics.print("Press Enter to set out.") if not drawn then drawn = true print("drawn") end end`,
  );
  run(["node", "node_modules/love.js/index.js", "--compatibility", "--title", "Card", "card", "love"]);
  return path.join(scratch, "love");
}

const love = packWithLove();
const mario = pack(example("mario"));
fs.copyFileSync(mario, path.join(love, "mario.html"));
const megabytes = (/** @type {number} */ bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
const loveBytes = ["index.html", "game.js", "game.data", "love.js", "love.wasm"]
  .map((name) => gzipSync(fs.readFileSync(path.join(love, name)), { level: 9 }).length)
  .reduce((sum, size) => sum + size);
const { size } = fs.statSync(mario);
report(
  "The Mario page, as a file",
  megabytes(size),
  `love.js, compressed: ${megabytes(loveBytes)}`,
  `${(loveBytes / size).toFixed(1)} times as small`,
  "under 1 MB",
  size < 1e6,
);

// love.js cannot start from a file, so both are served.
const server = http.createServer(({ url = "" }, response) => {
  const type = url.endsWith(".wasm")
    ? "application/wasm"
    : url.endsWith(".html")
      ? "text/html"
      : "text/javascript";
  fs.readFile(path.join(love, url), (error, bytes) =>
    response.writeHead(error ? 404 : 200, { "Content-Type": type }).end(bytes),
  );
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const browser = await launch(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);

/** The best of five, each with an empty cache, in milliseconds from the request. @param {string} name */
async function firstFrame(name) {
  let best = Infinity;
  for (let run = 0; run < 5; ++run) {
    const page = await browser.newPage();
    await page.addInitScript(`window.drawn = new Promise((done) => {
      const note = () => done(performance.now());
      console.log = (line) => line === "drawn" && note();
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
        fillText.call(this, text, ...rest);
        if (text.startsWith("Press Enter")) note();
      };
    })`);
    await page.goto(`http://127.0.0.1:${port}/${name}`);
    best = Math.min(best, await page.evaluate("drawn"));
    await page.close();
  }
  return best;
}
const [ours, theirs] = [await firstFrame("mario.html"), await firstFrame("index.html")];
report(
  "The first frame of a page",
  `${ours.toFixed(0)} ms`,
  `love.js: ${theirs.toFixed(0)} ms`,
  `${(theirs / ours).toFixed(1)} times as fast`,
  "sooner",
  ours < theirs,
);
await browser.close();
server.close();

const plain = await launch(["--disable-gpu"]);
const tab = await new Tab(await plain.newPage({ viewport: { width: 1280, height: 720 } })).open(
  pack(example("platformer")),
);
await tab.page.keyboard.press("Enter");
await tab.sees(/meadow/);
await tab.frames(60);
await tab.page.keyboard.down("ArrowRight");
/** @type {number[]} */
const [steps, frames] = await tab.page.evaluate(`(async () => {
  const start = await new Promise(requestAnimationFrame);
  const before = game.steps();
  let [now, frames] = [start, 0];
  for (; now - start < 5000; ++frames) now = await new Promise(requestAnimationFrame);
  return [game.steps() - before, frames].map((count) => (count * 1000) / (now - start));
})()`);
report(
  "The platformer in a page of 1280 × 720",
  `${steps.toFixed(1)} steps and ${frames.toFixed(1)} frames a second`,
  "",
  "",
  "60 of each",
  Math.min(steps, frames) > 58,
);

const loops = Array.from({ length: 1000 }, (_, index) => ({
  id: `room${index}`,
  position: [(index % 40) * 240, Math.floor(index / 40) * 120],
  home: true,
  transitions: [{ on: { choice: "Onward" }, do: "replace", to: `room${(index + 1) % 1000}` }],
}));
const flow = path.join(scratch, "flow.html");
loopgraph("export", writeGame({ start: "room0", loops }), "-o", flow);
await tab.open(flow);
await tab.frames(60);
const zoomRate = await tab.page.locator("#viewport").evaluate(async (viewport) => {
  const start = performance.now();
  for (let turn = 0; turn < 60; ++turn) {
    viewport.dispatchEvent(new WheelEvent("wheel", { deltaY: turn < 30 ? 20 : -20 }));
    await new Promise(requestAnimationFrame);
  }
  return 60e3 / (performance.now() - start);
});
report(
  "Zooming a design document of 1,000 loops",
  `${zoomRate.toFixed(0)} frames a second`,
  "",
  "",
  "30",
  zoomRate >= 30,
);
await plain.close();
