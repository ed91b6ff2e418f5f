// The page's script, which is the global `loopgraph`. docs/shipping.md says how to embed it.

import { readBundle, unpack } from "./bundle.js";
import { listenToGamepads } from "./gamepad.js";
import { listenToKeyboard } from "./keyboard.js";
import { Player } from "./player.js";
import { listenToPointer } from "./pointer.js";
import { View, tell } from "./view.js";

/** @type {(content: Blob, name: string) => void} */
function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60e3);
}

/**
 * Plays the game that is packed into this page, in an element that it then fills. Call it once.
 * @param {HTMLElement} root
 * @param {import("./player.js").Options} [options]
 * @returns {Promise<Pick<Player, "start" | "recording" | "hash" | "steps"> & {focus: () => void}>}
 */
export async function open(root, options = {}) {
  root.classList.add("lg");
  try {
    if (!window.DecompressionStream || !window.WebAssembly)
      throw new Error("It needs WebAssembly, and a browser from 2023 or later.");
    const module = unpack("loopgraph-player").then(WebAssembly.compile);
    const bundle = await readBundle();
    const view = new View(root, bundle);
    const player = new Player(bundle, view, options);
    await player.load(module);

    listenToKeyboard(player, view);
    listenToPointer(player, view);
    listenToGamepads(player);
    view.again.onclick = () => {
      view.focus();
      player.start();
    };
    if (document.fullscreenEnabled) view.addMenuItem("Full screen", () => player.toggleFullScreen());
    view.addMenuItem("Download the recording", () =>
      download(player.recording(), bundle.game.replace(/\.loops\.json$/, ".play")),
    );
    view.addMenuItem("Notices", () =>
      view.showNotices(new TextDecoder().decode(bundle.files.get("/page/notices.txt")?.bytes)),
    );
    return {
      start: (play) => player.start(play),
      recording: () => player.recording(),
      hash: () => player.hash(),
      steps: () => player.steps(),
      focus: () => view.focus(),
    };
  } catch (error) {
    tell(root, `The game cannot start. ${error instanceof Error ? error.message : error}`);
    throw error;
  }
}
