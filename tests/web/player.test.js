import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { asset, pack, phone, until, writeGame, writeScriptGame } from "./browser.js";
import { assertSameAsNative, testInBrowser } from "./fixture.js";

const serif = fs.readFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf");

const counter = (id = "g") =>
  pack(
    writeScriptGame(
      `function init() log("has " .. vars.count .. " " .. #(store.get("bytes") or "") .. " " .. tostring(store.get("left"))) end
     function event(e)
       if e.type ~= "press" then return end
       vars.count = vars.count + 1
       store.put("bytes", (store.get("bytes") or "") .. "\\0\\255")
       log("counted")
     end
     function finish() store.put("left", true) end`,
      {},
      { id, variables: [{ name: "count", initial: 0, min: 0, max: 99, saved: true, scripted: true }] },
    ),
  );

/** @param {import("./browser.js").Tab} tab */
async function count(tab) {
  await tab.page.keyboard.press("x");
  await tab.sees(/counted/);
}

testInBrowser("a save lasts across reloads, and is kept apart by game", async (tab) => {
  const page = counter();
  await count(await tab.open(page));
  await count(tab);
  await (await tab.open(counter("other"))).sees(/has 0 0 nil/);
  await (await tab.open(page)).sees(/has 2 4 true/);
});

testInBrowser("a damaged save is set aside", async (tab) => {
  const page = counter();
  await count(await tab.open(page));
  await tab.open(counter("other"));
  const key = "loopgraph/saves/g/save";
  const damaged = await tab.page.evaluate(
    (name) => (localStorage[name] = localStorage[name].slice(0, -3)),
    key,
  );
  await (await tab.open(page)).sees(/has 0 0 nil/);
  assert.match(await tab.page.getByRole("alert").innerText(), /damaged/);
  assert.equal(await tab.page.evaluate((name) => localStorage[`${name}.damaged-1`], key), damaged);
});

testInBrowser("if the browser refuses storage, the player is told once and plays on", async (tab) => {
  await tab.page.addInitScript(
    `Object.defineProperty(window, "localStorage", { get() { throw new Error("No."); } })`,
  );
  await count(await tab.open(counter()));
  assert.match(await tab.page.getByRole("alert").innerText(), /progress is lost/);
  await tab.page.getByText("OK").click();
  await count(tab);
  await tab.page.evaluate("game.start()");
  await count(tab);
  assert.equal(await tab.page.getByRole("alert").count(), 0);
  assert.match(tab.faults.splice(0).join(), /not saved/);
});

const rooms = {
  loops: [
    {
      id: "a",
      home: true,
      transitions: [
        { on: { choice: "Continue" }, do: "load" },
        { on: { choice: "Door" }, area: [10, 10, 40, 40], do: "push", to: "b" },
      ],
    },
    {
      id: "b",
      checkpoint: true,
      transitions: [
        { on: { key: "K" }, do: "quit" },
        { on: { key: "Escape" }, do: "exit" },
      ],
    },
  ],
};

testInBrowser(
  "an area and a key's button are tapped, and Continue works after a reload",
  async (tab) => {
    const file = pack(writeGame(rooms));
    const { page } = await tab.open(file);
    await page.touchscreen.tap(...(await tab.at(0.1, 0.15)));
    await tab.sees(/init b/);
    await tab.open(file);
    await page.touchscreen.tap(...(await tab.firstButton()));
    await tab.sees(/init b/);
    await page.getByLabel("K", { exact: true }).tap();
    await page.getByText("Play again").tap();
    await tab.sees(/init a/);
  },
  phone,
);

testInBrowser("the game's settings switch the full screen, which is remembered", async (tab) => {
  const file = pack(writeGame({ loops: [{ id: "a", home: true, settings: ["full-screen"] }] }));
  const { page } = await tab.open(file);
  const isFull = () => page.evaluate("!!document.fullscreenElement");
  await page.keyboard.press("Enter");
  await until(isFull);
  await tab.open(file);
  await page.keyboard.press("x");
  await until(isFull);
  await page.keyboard.press("Alt+Enter");
  await until(async () => !(await isFull()));
});

testInBrowser("a host is told the stack, and starts from a play file", async (tab) => {
  const file = pack(writeGame(rooms));
  const options = `{ play: "choose Door\\nstep", onStack: (stack) => console.log("stack " + stack) }`;
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(`ById("game"))`, `ById("game"), ${options})`));
  await (await tab.open(file, "")).sees(/^stack a,b$/);
  await tab.page.keyboard.press("Escape");
  await tab.sees(/^stack a$/);
  assert.equal(await tab.page.evaluate("localStorage.length"), 0);
});

testInBrowser("a script gets keys, the mouse, the wheel and a gamepad", async (tab) => {
  await tab.page.addInitScript(
    `window.pad = { mapping: "standard", buttons: [], axes: [0, 0, 0, 0] }; navigator.getGamepads = () => [null, pad]`,
  );
  const { page } = await tab.open(
    pack(
      writeScriptGame(
        `function event(e) log(e.type, e.key or e.notches or e.x, e.y) end
     function update() if input.axis("right_y") == -1 then log("tilted") end end`,
        {},
        { actions: { fire: ["PadX"] } },
      ),
    ),
  );
  for (const [key, name] of [
    ["a", "A"],
    ["Shift+Digit1", "1"],
    ["Shift+Slash", "Slash"],
    ["=", "Equals"],
    ["Tab", "Tab"],
  ]) {
    await page.keyboard.press(key);
    await tab.sees(new RegExp(`press\\s${name}\\s`));
    await tab.sees(new RegExp(`release\\s${name}\\s`));
  }
  await page.mouse.click(...(await tab.at(0.25, 0.5)), { button: "right" });
  await tab.sees(/mouse\s80(\.0)?\s90/);
  await tab.sees(/press\sMouseRight/);
  await page.mouse.wheel(0, 200);
  await tab.sees(/wheel\s2/);
  await page.evaluate("pad.buttons[2] = { pressed: true }");
  await tab.sees(/press\sPadX/);
  await page.evaluate("pad.axes[3] = -1");
  await tab.sees(/tilted/);
  await page.keyboard.down("q");
  await page.evaluate("document.activeElement.blur()");
  await tab.sees(/release\sQ/);
});

testInBrowser("a hidden tab pauses, and does not catch up", async (tab) => {
  const { page } = await tab.open(
    pack(
      writeGame({
        loops: [
          {
            id: "a",
            home: true,
            timing: { mode: "event" },
            transitions: [{ on: { after: 1000 }, do: "quit" }],
          },
        ],
      }),
    ),
  );
  await page.clock.install();
  const setHidden = (/** @type {boolean} */ value) =>
    page.evaluate((isHidden) => {
      Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  await page.clock.fastForward(5000e3);
  await setHidden(false);
  await tab.frames();
  assert.ok(await page.getByText("Play again").isHidden());
  await page.clock.fastForward(1000e3);
  await page.getByText("Play again").waitFor();
});

for (const [name, spin] of Object.entries({
  "in a coroutine, catching errors":
    "coroutine.wrap(function() while true do pcall(function() while true do local t = {} end end) end end)()",
  "in a bare loop": "while true do end",
  "in tail calls": "local function again() return again() end again()",
  "in a pattern": `("a"):rep(99):find(("a-"):rep(30) .. "b")`,
})) {
  testInBrowser(`a script that spins ${name} halts with its message`, async (tab) => {
    await tab.open(pack(writeScriptGame(`function event(e) ${spin} end`)));
    await tab.page.keyboard.press("x");
    await tab.page.getByText("Play again").waitFor();
    assert.match(tab.faults.splice(0).join(), /a\.lua:1.*has not returned within 4 s/);
  });
}

testInBrowser("a script learns the same of images, fonts and maps as on the desktop", async (tab) => {
  const map = (/** @type {string} */ compression, /** @type {string} */ data) =>
    `<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">
       <tileset firstgid="1" name="s" tilewidth="2" tileheight="2" tilecount="4" columns="2"><image source="sheet.png"/></tileset>
       <layer name="l" width="2" height="1"><data encoding="base64" compression="${compression}">${data}</data></layer></map>`;
  const game = writeScriptGame(
    `function init()
       log(gfx.image_size("photo.jpg"))
       log(pcall(gfx.image_size, "a.lua"))
       log(pcall(sound.play, "photo.jpg"))
       for _, text in ipairs { "AVAST To office", "Привет, мир", "مرحبا 你好 e\\u{301}" } do
         log(gfx.text_size(text, { font = "serif.ttf", width = 70 }))
         log(gfx.text_size(text, { bold = true }))
       end
       store.put("big", { 2^70, 123456789012345678901.0, 5e-324 })
       log(table.unpack(store.get("big")))
       log(read_json("wide.json")[1])
       world.load_map("zlib.tmx")
       world.load_map("zstd.tmx")
       log(1e300 * 10, 2^53, 0.1 + 0.2, math.maxinteger, ("%5.2f %q"):format(1 / 3, 0.1), ("x"):rep(3):upper())
       log(pcall(function() local function deep(n) return 1 + deep(n + 1) end deep(1) end))
       log(pcall(function() local function deep() ("x"):gsub(".", deep) end deep() end))
     end`,
    {
      "photo.jpg": asset("photo.jpg"),
      "sheet.png": asset("sheet.png"),
      "serif.ttf": serif,
      "empty.play": "step",
      "wide.json": Buffer.from('\ufeff["é😀"]', "utf16le"),
      "zlib.tmx": map("zlib", "eJxjZGBgYAJiAAAYAAQ="),
      "zstd.tmx": map("zstd", "KLUv/SAIQQAAAQAAAAIAAAA="),
    },
  );
  await assertSameAsNative(await tab.open(pack(game), ""), game, path.join(game, "empty.play"), "step");
});

testInBrowser("shapes, images and text are drawn as the frame says", async (tab) => {
  await tab.open(
    pack(
      writeScriptGame(
        `function draw()
       gfx.rect(0, 0, 40, 40, "#ff0000")
       gfx.mode{ blend = "add" } gfx.rect(20, 0, 20, 40, "#00ff00") gfx.mode()
       gfx.circle(60, 20, 20, "#0000ff")
       gfx.image("corners.jpg", 80, 0, { w = 40, h = 40 })
       gfx.image("corners.jpg", 120, 0, { w = 40, h = 40, flip_x = true })
       gfx.image("corners.jpg", 160, 0, { w = 40, h = 40, angle = math.pi / 2 })
       gfx.image("corners.jpg", 200, 0, { w = 40, h = 40, color = "#ff0000" })
       gfx.text("█", 0, 50, { size = 60, font = "serif.ttf", color = "#00ffff", smooth = false })
     end`,
        { "corners.jpg": asset("corners.jpg"), "serif.ttf": serif },
      ),
    ),
  );
  const at = (/** @type {number[][]} */ ...places) => tab.colors(places.map(([x, y]) => [x / 320, y / 180]));
  await until(async () => (await at([10, 10]))[0] === "ff0000");
  assert.deepEqual(await at([30, 10], [60, 20], [42, 2], [20, 90]), ["ffff00", "0000ff", "000000", "00ffff"]);
  const [topLeft, topRight, bottomLeft] = await at([90, 10], [110, 10], [90, 30]);
  assert.equal(new Set([topLeft, topRight, bottomLeft]).size, 3);
  assert.deepEqual(await at([130, 10], [170, 10], [210, 10]), [
    topRight,
    bottomLeft,
    `${topLeft.slice(0, 2)}0000`,
  ]);
});

for (const file of ["tone.ogg", "float64.wav"]) {
  testInBrowser(
    `${file} is heard after the first gesture, on its side, unless it is paused or stopped`,
    async (tab) => {
      // What goes to the speakers goes to a meter for each side instead.
      await tab.page.addInitScript(`window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        const sides = this.createChannelSplitter(2);
        const meters = [0, 1].map((side) => sides.connect(this.createAnalyser(), side));
        Object.defineProperty(this, "destination", { value: sides });
        window.heard = () => meters.map((meter) => {
          const samples = new Float32Array(2048);
          meter.getFloatTimeDomainData(samples);
          return Math.max(...samples) - Math.min(...samples) > 0.01;
        }).join();
      }
    }`);
      const { page } = await tab.open(
        pack(
          writeScriptGame(
            `local voice
       function init() voice = sound.play("${file}", { repeats = true, pan = 1 }) end
       function event(e) if e.key == "S" then sound.stop(voice) end end`,
            { [file]: asset(file) },
            {
              loops: [
                {
                  id: "a",
                  home: true,
                  script: "a.lua",
                  transitions: [{ on: { key: "P" }, do: "push", to: "b" }],
                },
                { id: "b", transitions: [{ on: { key: "P" }, do: "exit" }] },
              ],
            },
          ),
        ),
      );
      assert.equal(await page.evaluate("typeof heard"), "undefined");
      for (const [index, key] of [..."xpps"].entries()) {
        await page.keyboard.press(key);
        await until(async () => (await page.evaluate("heard()")) === `false,${index % 2 === 0}`);
      }
    },
  );
}

testInBrowser(
  "a finger scrolls a long menu without picking from it",
  async (tab) => {
    const transitions = Array.from({ length: 60 }, (_, i) => ({
      on: { choice: `Entry ${i}` },
      say: `picked ${i}`,
      do: "stay",
    }));
    const { page } = await tab.open(pack(writeGame({ loops: [{ id: "a", home: true, transitions }] })));
    const [x, y] = await tab.firstButton();
    const touch = await page.context().newCDPSession(page);
    for (const down of [300, 200, 100, 0]) {
      await touch.send("Input.dispatchTouchEvent", {
        type: down === 300 ? "touchStart" : "touchMove",
        touchPoints: [{ x, y: y + down }],
      });
      await tab.frames();
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await tab.frames();
    assert.doesNotMatch(tab.trace.join(), /picked/);
    await page.touchscreen.tap(...(await tab.firstButton()));
    assert.ok(Number((await tab.sees(/picked/)).match(/picked (\d+)/)?.[1]) > 5);
  },
  phone,
);
