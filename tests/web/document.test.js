// The design document, which `loopgraph export` writes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { asset, example, loopgraph, phone, programs, root, scratch, until, writeGame } from "./browser.js";
import { testInBrowser } from "./fixture.js";

/** @typedef {import("./browser.js").Tab} Tab */

const desktop = { viewport: { width: 1280, height: 720 } };

/** Gives the page's file. @type {(game: string, ...more: string[]) => string} */
function exportPage(game, ...more) {
  const page = path.join(fs.mkdtempSync(path.join(scratch, "document-")), "flow.html");
  const { status, stderr } = loopgraph("export", game, "-o", page, ...more);
  assert.equal(status, 0, stderr);
  return page;
}

/** @type {(tab: Tab, name: string) => import("playwright-core").Locator} */
const loopNamed = (tab, name) => tab.page.getByTitle(`Play from ${name}`, { exact: true });
/** @type {(tab: Tab, name: string) => Promise<void>} */
const seesLit = (tab, name) => loopNamed(tab, name).and(tab.page.locator(".running")).waitFor();
/** @type {(tab: Tab, name: string) => Promise<{x: number, y: number, width: number, height: number}>} */
const placeOf = async (tab, name) => (await loopNamed(tab, name).boundingBox()) ?? assert.fail(name);
/** @type {(tab: Tab, name: string) => Promise<string>} */
async function textOfTab(tab, name) {
  await tab.page.locator("#tabs button", { hasText: name }).click();
  return tab.page.locator("#panel").innerText();
}

/** @type {(signal: string, to: string, more?: object) => object} */
const arrow = (signal, to, more = {}) => ({ on: { signal }, do: "replace", to, ...more });

// The vault takes the key. The hall's script would leave at once, so a replayed route would never get past it.
const castle = writeGame(
  {
    variables: [{ name: "key", initial: false }],
    groups: [{ id: "cellars", label: "Cellars", collapsed: true }],
    loops: [
      {
        id: "a",
        label: "Title",
        kind: "title",
        transitions: [{ on: { key: "Enter" }, do: "push", to: "hall" }],
      },
      {
        id: "hall",
        label: "Hall",
        script: "hall.lua",
        transitions: [
          arrow("take", "hall", { set: ["key = true"] }),
          arrow("open", "vault", { if: "key" }),
          arrow("slip", "pit"),
        ],
      },
      {
        id: "vault",
        label: "Vault",
        kind: "ending",
        script: "vault.lua",
        transitions: [arrow("back", "hall")],
      },
      { id: "pit", label: "Pit", group: "cellars" },
      { id: "attic", label: "Attic", text: "Café crème", transitions: [arrow("down", "hall")] },
    ],
    notes: [{ text: "Ask about the music", position: [0, -200] }],
    rules: [
      { id: "locked", label: "The vault is locked", never: "at(vault) and not key" },
      { id: "safe", label: "Nobody falls", never: "at(pit)" },
    ],
  },
  {
    "hall.lua": `function init() signal("slip") end function never(name) signal(name) end`,
    "vault.lua": `function init() log(tostring(vars.key)) end function never(name) signal(name) end`,
  },
);
const castlePage = exportPage(castle);

testInBrowser(
  "the running loop is lit, and a click plays from a loop with its stack and variables",
  async (tab) => {
    await tab.open(castlePage);
    await seesLit(tab, "Title");
    await tab.page.keyboard.press("Enter");
    await tab.page.getByTitle("List the loops of Cellars").and(tab.page.locator(".running")).waitFor();

    await loopNamed(tab, "Vault").click();
    await tab.sees(/^0 log "true"/);
    await seesLit(tab, "Vault");
    assert.equal(await loopNamed(tab, "Title").getAttribute("class"), "paused");
    assert.match(await textOfTab(tab, "Loop"), /back\s+replace Hall/);
    const recording = path.join(scratch, "vault.play");
    fs.writeFileSync(recording, await tab.page.evaluate("game.recording().text()"));
    assert.match(loopgraph("run", castle, "--play", recording, "--trace").stdout, /0 log "true"/);

    await loopNamed(tab, "Attic").click();
    await seesLit(tab, "Attic");
    assert.match(await tab.page.locator("#origin").innerText(), /started alone/);
    await tab.page.getByTitle("List the loops of Cellars").click();
    await tab.page.locator("#results").getByText("Play").click();
    await tab.sees(/^0 init pit/);
    await tab.page.getByText("Restart").click();
    await seesLit(tab, "Title");
    assert.equal(await tab.page.evaluate("localStorage.length"), 0);
  },
  desktop,
);

testInBrowser(
  "notes, rules and findings are shown, and a finding can be played",
  async (tab) => {
    await tab.open(castlePage);
    assert.match(await textOfTab(tab, "Notes"), /Ask about the music/);
    assert.match(await textOfTab(tab, "Rules"), /Holds\s*The vault is locked[^]*Broken\s*Nobody falls/);
    assert.match(await textOfTab(tab, "Findings"), /Warning\s*loop attic/);
    await tab.page
      .locator("#panel .row", { hasText: "rule safe" })
      .getByText("Play", { exact: true })
      .click();
    await tab.sees(/init pit/);
  },
  desktop,
);

testInBrowser(
  "the graph pans, zooms about the pointer, and is searched",
  async (tab) => {
    await tab.open(castlePage);
    const before = await placeOf(tab, "Vault");
    await tab.page.mouse.move(before.x + 9, before.y + 9);
    await tab.page.mouse.down();
    await tab.page.mouse.move(before.x - 31, before.y + 39, { steps: 2 });
    await tab.page.mouse.up();
    const dragged = await placeOf(tab, "Vault");
    assert.deepEqual([dragged.x - before.x, dragged.y - before.y].map(Math.round), [-40, 30]);
    assert.deepEqual(tab.trace, ["0 init a"]);

    await tab.page.mouse.move(dragged.x, dragged.y);
    await tab.page.mouse.wheel(0, -120);
    await until(async () => (await placeOf(tab, "Vault")).width > 1.2 * dragged.width);
    assert.ok(Math.abs((await placeOf(tab, "Vault")).x - dragged.x) < 1);

    await tab.page.getByRole("searchbox").fill("CAFE");
    await tab.page.keyboard.press("Enter");
    assert.deepEqual(await tab.page.locator(".found").boundingBox(), await placeOf(tab, "Attic"));
  },
  desktop,
);

testInBrowser(
  "on a phone a loop is tapped, two fingers zoom, and a list leads back to the graph",
  async (tab) => {
    await tab.open(castlePage);
    await loopNamed(tab, "Title").tap();
    await tab.page.getByText("Started at “Title”").waitFor();
    assert.equal(await tab.page.evaluate("document.documentElement.scrollWidth"), phone.viewport.width);

    const { width } = await placeOf(tab, "Title");
    const session = await tab.page.context().newCDPSession(tab.page);
    const fingers = (/** @type {number} */ gap) => [-gap, gap].map((x) => ({ x: 195 + x, y: 600 }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await until(async () => Math.abs((await placeOf(tab, "Title")).width / width - 2) < 0.05);

    await textOfTab(tab, "Notes");
    assert.equal(await tab.page.locator("#graph").isVisible(), false);
    await tab.page.locator("#panel").getByText("Ask about the music").tap();
    await tab.page.locator(".found").waitFor();
  },
  phone,
);

for (const viewport of [phone.viewport, { width: 760, height: 390 }]) {
  testInBrowser(
    `touch keys do not cover the game on a phone that is ${viewport.width} wide`,
    async (tab) => {
      const transitions = ["Left", "Up", "K"].map((key) => ({ on: { key }, do: "restart" }));
      const { page } = await tab.open(
        exportPage(writeGame({ loops: [{ id: "a", home: true, transitions }] })),
      );
      const game = (await page.locator("canvas").boundingBox()) ?? assert.fail();
      for (const key of ["Left", "Up", "K"]) {
        const box = (await page.getByLabel(key, { exact: true }).boundingBox()) ?? assert.fail();
        assert.ok(box.y >= game.y + game.height || box.x + box.width <= game.x, key);
        assert.ok(box.y + box.height <= viewport.height, key);
      }
      await page.getByLabel("K", { exact: true }).tap();
      await tab.sees(/end a/);
    },
    { ...phone, viewport },
  );
}

testInBrowser(
  "a user's text stays text, and the page has no path of this machine",
  async (tab) => {
    const text = `</script></title><img src=x onerror="console.error(1)"><!--`;
    const game = writeGame({
      title: text,
      loops: [
        { id: "a", label: text, text, home: true, transitions: [arrow(text, "a", { label: text })] },
        { id: "b", label: text },
      ],
      notes: [{ text, position: [0, -200] }],
      rules: [{ id: "r", label: text, never: "at(b)" }],
    });
    await tab.open(exportPage(game, "--dark", "--legend"));
    assert.equal(await tab.page.title(), text);
    assert.equal(await tab.page.locator("h1").innerText(), text);
    for (const name of ["Loop", "Notes", "Rules"])
      assert.ok((await textOfTab(tab, name)).includes(text), name);
    await textOfTab(tab, "Findings");
    await tab.page.getByRole("searchbox").fill("<img");
    assert.ok((await tab.page.locator("#results").innerText()).includes(text));
    assert.equal(await tab.page.locator("img, parsererror").count(), 0);

    const unpacked = await tab.page.evaluate(async () => {
      let all = document.documentElement.outerHTML;
      for (const { textContent } of document.querySelectorAll("script[type]")) {
        const bytes = Uint8Array.from(atob(textContent), (letter) => letter.charCodeAt(0));
        all += await new Response(
          new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
        ).text();
      }
      return all;
    });
    assert.ok(unpacked.includes("the loopgraph authors"));
    for (const folder of [scratch, root, programs]) assert.ok(!unpacked.includes(folder), folder);
  },
  desktop,
);

testInBrowser(
  "a draft that cannot run still shows its graph and why",
  async (tab) => {
    const draft = writeGame({
      groups: [{ id: "g", group: "g" }],
      loops: [{ id: "a", group: "g", script: "gone.lua", transitions: [arrow("go", "nowhere")] }],
    });
    await tab.open(exportPage(draft));
    assert.match(await tab.page.getByRole("alert").innerText(), /cannot start/);
    assert.match(await tab.page.locator("#panel").innerText(), /nowhere/);
    await loopNamed(tab, "a").click();
  },
  desktop,
);

testInBrowser(
  "among 1,000 loops the last is found and played",
  async (tab) => {
    const loops = Array.from({ length: 1000 }, (_, index) => ({
      id: `room${index}`,
      position: [(index % 40) * 240, Math.floor(index / 40) * 120],
      ...(index < 999 ? { transitions: [arrow("on", `room${index + 1}`)] } : { kind: "ending", home: true }),
    }));
    await tab.open(exportPage(writeGame({ start: "room0", loops })));
    assert.ok((await placeOf(tab, "room0")).height > 20);
    await tab.page.getByRole("searchbox").fill("room999");
    await tab.page.locator("#results").getByText("Play").click();
    await seesLit(tab, "room999");
    assert.match(await tab.page.locator("#origin").innerText(), /a short play/);
    const { x, y } = await placeOf(tab, "room999");
    assert.ok(x > 0 && x < 800 && y > 0 && y < 720);
  },
  desktop,
);

for (const name of fs.readdirSync(example(""))) {
  testInBrowser(`each loop of ${name} starts from its box`, async (tab) => {
    await tab.open(exportPage(example(name)));
    let startedAlone = 0;
    for (const button of await tab.page.getByTitle("Play from").all()) {
      await button.dispatchEvent("click");
      if (!/a short play/.test(await tab.page.locator("#origin").innerText())) ++startedAlone;
      await tab.frames(2);
    }
    assert.equal(
      startedAlone,
      loopgraph("check", example(name)).stdout.split("[unreachable-loop]").length - 1,
    );
  });
}

test("a file that the game is not seen to use can be included", () => {
  const game = writeGame({ loops: [{ id: "a", home: true }] }, { "photo.jpg": asset("photo.jpg") });
  const sizeOf = (/** @type {string[]} */ ...more) => fs.statSync(exportPage(game, ...more)).size;
  assert.ok(sizeOf("--include", "*.jpg") > sizeOf() + asset("photo.jpg").length / 4);
});

test("without the runtime, the export says what to run", () => {
  const prefix = fs.mkdtempSync(path.join(scratch, "prefix-"));
  const painter = "libexec/loopgraph/export-picture";
  fs.cpSync(path.join(programs, "loopgraph"), path.join(prefix, "bin/loopgraph"));
  fs.cpSync(path.join(programs, "..", painter), path.join(prefix, painter));
  const page = path.join(prefix, "flow.html");
  const { status, stderr } = spawnSync(path.join(prefix, "bin/loopgraph"), ["export", castle, "-o", page]);
  assert.equal(status, 2);
  assert.match(`${stderr}`, /^[^\n]*run `\.\/dev web`[^\n]*\n$/);
  assert.ok(!fs.existsSync(page));
});
