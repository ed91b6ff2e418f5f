import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { example, loopgraph, pack, phone, scratch, until } from "./browser.js";
import { assertSameAsNative, testInBrowser } from "./fixture.js";

for (const name of fs.readdirSync(example(""))) {
  testInBrowser(
    `${name} shows a picture, and each play file gives the native trace and hash`,
    async (tab) => {
      await tab.open(pack(example(name)), "");
      const grid = Array.from({ length: 4000 }, (_, i) => [(i % 80) / 80, i / 4000]);
      await until(async () => new Set(await tab.colors(grid)).size > 3);
      assert.deepEqual(tab.trace, []);
      const plays = fs.readdirSync(example(`${name}/tests`)).filter((file) => file.endsWith(".play"));
      assert.ok(plays.length > 0);
      for (const file of plays.map((play) => example(`${name}/tests/${play}`)))
        await assertSameAsNative(tab, example(name), file, fs.readFileSync(file, "utf8"));
    },
  );
}

testInBrowser("the platformer is played by keys, and its recording replays natively", async (tab) => {
  const { keyboard } = (await tab.open(pack(example("platformer")))).page;
  await keyboard.press("Enter");
  await tab.sees(/meadow/);
  await keyboard.down("ArrowRight");
  await keyboard.press("Space", { delay: 200 });
  await tab.frames(30);
  await keyboard.up("ArrowRight");
  await keyboard.press("Escape");
  await tab.sees(/paused/);

  await tab.page.getByLabel("Menu").click();
  const [download] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.page.getByText("Download the recording").click(),
  ]);
  assert.equal(download.suggestedFilename(), "platformer.play");
  const file = path.join(scratch, "recorded.play");
  await download.saveAs(file);
  assert.match(fs.readFileSync(file, "utf8"), /press Right/);
  const replay = loopgraph("run", example("platformer"), "--play", file, "--trace");
  assert.equal(replay.status, 0, replay.stderr);
  assert.deepEqual(replay.stdout.trimEnd().split("\n"), tab.trace);
});

testInBrowser("Mario is played by the mouse", async (tab) => {
  await tab.open(pack(example("mario")));
  await tab.page.keyboard.press("Enter");
  await tab.sees(/world_1_1/);
  await tab.page.mouse.click(...(await tab.firstButton()));
  await tab.sees(/init world_1_2/);
});

testInBrowser(
  "the platformer is played by touch",
  async (tab) => {
    const { page } = await tab.open(pack(example("platformer")));
    assert.equal((await page.locator("canvas").boundingBox())?.width, phone.viewport.width);
    await page.touchscreen.tap(...(await tab.firstButton()));
    await tab.sees(/meadow/);

    // One thumb runs while the other jumps.
    const touchPoints = [];
    const touch = await page.context().newCDPSession(page);
    for (const label of ["Right", "jump"]) {
      const box = await page
        .getByLabel(label, { exact: true })
        .evaluate((button) => button.getBoundingClientRect().toJSON());
      touchPoints.push({ x: box.x + box.width / 2, y: box.y + box.height / 2, id: touchPoints.length });
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await tab.frames();
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await tab.frames();
    await page.getByLabel("pause").tap();
    await tab.sees(/paused/);
    assert.match(
      await page.evaluate("game.recording().text()"),
      /press Right[^]*press Space[^]*release Right/,
    );
  },
  phone,
);

testInBrowser("the prompt takes keys, editing, pasted text and an input method", async (tab) => {
  const { page } = await tab.open(pack(example("cloak")));
  await page.keyboard.type("wesx");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("t\n");
  await tab.sees(/cloakroom/);

  await page.keyboard.type("east");
  for (const key of ["Control+a", "Control+x"]) {
    await page.keyboard.press(key);
    await tab.frames();
  }
  await page.keyboard.type("go ");
  for (const key of ["Control+v", "Enter"]) await page.keyboard.press(key);
  await tab.sees(/foyer/);

  const method = await page.context().newCDPSession(page);
  await method.send("Input.imeSetComposition", { text: "にし", selectionStart: 2, selectionEnd: 2 });
  await method.send("Input.insertText", { text: "西" });
  await page.keyboard.press("Enter");
  await until(async () => /go east[^]* 西\n/.test(await page.evaluate("game.recording().text()")));
});

testInBrowser(
  "a phone's keyboard comes when it is asked for, and types without keys",
  async (tab) => {
    const { page } = await tab.open(pack(example("cloak")));
    assert.notEqual(await page.evaluate("document.activeElement.tagName"), "TEXTAREA");
    // A game of cards fills an upright screen.
    assert.ok(((await page.locator("canvas").boundingBox())?.height ?? 0) > 600);
    await page.getByText("Type").tap();
    await page.keyboard.insertText("westx");
    await page.evaluate("document.execCommand('delete'); document.execCommand('insertLineBreak')");
    await tab.sees(/cloakroom/);
  },
  phone,
);
