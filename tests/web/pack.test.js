import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { example, loopgraph, pack, programs, root, scratch, writeGame, writeScriptGame } from "./browser.js";
import { testInBrowser } from "./fixture.js";

test("the Mario page is under 1 MB", () => assert.ok(fs.statSync(pack(example("mario"))).size < 1e6));

test("a page holds only the listed files, and no path of this machine", () => {
  const font = fs.readFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf");
  for (const script of ["", `gfx.text_size("x", { font = "serif.ttf" })`]) {
    const game = writeScriptGame(`function init() ${script} end -- packed`, {
      "diary.lua": "-- secret",
      "serif.ttf": font,
    });
    const html = fs.readFileSync(pack(game), "latin1");
    const parts = [...html.matchAll(/id="loopgraph-\w+">([^<]*)/g)].map(([, data]) =>
      gunzipSync(Buffer.from(data, "base64")),
    );
    const all = [html, ...parts.map((part) => part.toString("latin1"))].join();
    assert.ok(all.includes("-- packed"));
    for (const text of ["-- secret", "diary.lua", scratch, root, `${os.homedir()}/`])
      assert.ok(!all.includes(text), text);
  }
});

test("a zip has the same page, as index.html", () => {
  const zip = path.join(scratch, "new/cloak.zip");
  assert.equal(loopgraph("pack", example("cloak"), "--web", "-o", zip).status, 0);
  assert.equal(execFileSync("unzip", ["-Z1", zip], { encoding: "utf8" }), "index.html\n");
  assert.ok(
    execFileSync("unzip", ["-p", zip], { maxBuffer: Infinity }).equals(
      fs.readFileSync(pack(example("cloak"))),
    ),
  );
});

test("only an earlier pack is replaced, and only by --force", () => {
  for (const file of ["x.html", "x.zip"].map((name) => path.join(scratch, name))) {
    const packTo = (/** @type {string[]} */ ...more) =>
      loopgraph("pack", example("cloak"), "--web", "-o", file, ...more);
    assert.equal(packTo().status, 0);
    assert.match(packTo().stderr, /--force replaces it/);
    assert.equal(packTo("--force").status, 0);
    fs.writeFileSync(file, "mine");
    assert.match(packTo("--force").stderr, /no packed game/);
    assert.equal(fs.readFileSync(file, "utf8"), "mine");
  }
});

test("what a page cannot be is refused, with the cause", () => {
  const page = path.join(scratch, "refused.html");
  assert.match(loopgraph("pack", example("cloak"), "--web", "-o", scratch).stderr, /ends in \.html or \.zip/);
  assert.match(loopgraph("pack", example("cloak"), "--web", "-o", page, "--player", "x").stderr, /--player/);

  const game = writeScriptGame("", { "1.bin": "", "2.bin": "", "3.bin": "" });
  for (const name of ["1.bin", "2.bin", "3.bin"]) fs.truncateSync(path.join(game, name), 50 << 20);
  assert.match(
    loopgraph("pack", game, "--web", "-o", page, "--include", "*.bin").stderr,
    /a page holds 128 MiB/,
  );

  const alone = path.join(scratch, "bin/loopgraph");
  fs.cpSync(path.join(programs, "loopgraph"), alone);
  assert.match(
    spawnSync(alone, ["pack", example("cloak"), "--web", "-o", page], { encoding: "utf8" }).stderr,
    /run `\.\/dev web`/,
  );
  assert.ok(!fs.existsSync(page));
});

testInBrowser("a title stays text, and the notices can be read", async (tab) => {
  const title = `</title></script><script>console.error("run")</script><!-- &amp; Игра`;
  const { page } = await tab.open(pack(writeGame({ title, loops: [{ id: "a", home: true, text: title }] })));
  assert.equal(await page.title(), title);
  await page.getByLabel("Menu").click();
  await page.getByText("Notices").click();
  assert.match(await page.getByRole("dialog").innerText(), /Lua[^]*Permission is hereby granted/);
});
