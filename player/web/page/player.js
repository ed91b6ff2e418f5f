// Keeps the core in step with the browser: it calls for frames, shows them, and pauses.

import { Core } from "./core.js";
import { Files } from "./files.js";
import { Fonts } from "./fonts.js";
import { Images } from "./images.js";
import { Renderer } from "./renderer.js";
import { Speaker } from "./speaker.js";
import { TouchKeys } from "./touch_keys.js";
import { tell } from "./view.js";

/**
 * @typedef {object} Options
 * @property {string} [play] The text of a play file. It is run at once, and the player takes over at its end.
 * @property {(stack: string[]) => void} [onStack] Gets the ids of the loops, from the bottom up, at each change.
 * @property {boolean} [trace] Writes the trace to the console. By default, if the address has `?trace`.
 */

/** A wait that is longer, in milliseconds, is left to a timer. */
const longWait = 40;

export class Player {
  /** @type {import("./core.js").Status | null} */
  status = null;
  #statusText = "";
  #core = new Core();
  #bundle;
  #view;
  #options;
  #fonts = new Fonts();
  #images;
  #renderer;
  #speaker;
  #touchKeys;
  #timer = 0;
  #hasAskedForFrame = false;
  #mustDraw = true;
  /** @type {Set<"hidden" | "loading" | "stopped">} */
  #pauses = new Set(["stopped"]);
  #pausedAt = performance.now();
  #pausedTime = 0;

  /**
   * @param {import("./bundle.js").Bundle} bundle
   * @param {import("./view.js").View} view
   * @param {Options} options
   */
  constructor(bundle, view, options) {
    this.#bundle = bundle;
    this.#view = view;
    this.#options = options;
    this.#images = new Images(bundle.files);
    this.#renderer = new Renderer(view.canvas, view.screen, this.#images, this.#fonts);
    this.#speaker = new Speaker(bundle.files, (message) => tell(view.root, message));
    this.#touchKeys = new TouchKeys(this, view);
  }

  /** @param {Promise<WebAssembly.Module>} module */
  async load(module) {
    const { files, game } = this.#bundle;
    const tellPlayer = (/** @type {string} */ message) => tell(this.#view.root, message);
    const imports = {
      now: () => this.#clock(performance.now()),
      tell: tellPlayer,
      files: new Files(files, tellPlayer),
      renderer: this.#renderer,
    };
    this.#images.decodeAhead();
    await Promise.all([
      this.#fonts.load(files.values()),
      module.then((code) => this.#core.link(code, imports)),
    ]);
    this.#throwIfFailed(this.#core.send(game).load());
    if (this.#core.call.isResizable()) this.#view.letScreenGrow();
    this.start(this.#options.play);
    this.#listenToPage();
    this.#frame(performance.now());
    setTimeout(() => this.#speaker.decodeAhead(), 100);
  }

  /**
   * Starts the game anew. With a play file, as for Options.play, the save is left alone.
   * @param {string} [play]
   */
  start(play) {
    const seed = Math.floor(Math.random() * 2 ** 32);
    const traces = this.#options.trace ?? new URLSearchParams(location.search).has("trace");
    this.#setPaused("stopped", false);
    this.#throwIfFailed(this.#core.send(play ?? "").start(seed, traces, play !== undefined));
    this.#core.call.resize(this.#view.screen.width, this.#view.screen.height);
    this.#speaker.play([]);
    this.#renderer.forgetStamps();
    this.#statusText = "";
    if (this.#isFullScreen()) this.#core.call.setFullScreen(true);
    this.#wake();
  }

  /** The play so far, as a play file. */
  recording() {
    return new Blob([this.#core.bytes(this.#core.call.recording()).slice()], {
      type: "application/octet-stream",
    });
  }

  /** As `loopgraph run --hash` prints it. */
  hash() {
    return BigInt.asUintN(64, this.#core.call.hash()).toString(16).padStart(16, "0");
  }

  steps() {
    return this.#core.call.steps();
  }

  /** @param {(core: Core) => void} deliver */
  input(deliver) {
    if (this.#pauses.has("stopped")) return;
    deliver(this.#core);
    this.#wake();
  }

  /** @type {(name: string, isDown: boolean) => void} */
  setKey(name, isDown) {
    this.input((core) => core.send(name).setKey(isDown));
  }

  /** @param {string} name */
  namesKey(name) {
    return !!this.#core.send(name).namesKey();
  }

  /** A browser allows sound and the full screen only after a gesture. */
  onGesture() {
    this.#speaker.unlock();
    if (this.status?.fullScreen && navigator.userActivation?.isActive) this.#setFullScreen(true);
  }

  toggleFullScreen() {
    this.#setFullScreen(!this.#isFullScreen());
  }

  #isFullScreen() {
    return document.fullscreenElement === this.#view.root;
  }

  /** @param {boolean} isOn */
  #setFullScreen(isOn) {
    if (isOn === this.#isFullScreen()) return;
    if (!document.fullscreenEnabled) return this.input((core) => core.call.setFullScreen(false));
    // After a refusal, the next gesture tries again.
    (isOn ? this.#view.root.requestFullscreen() : document.exitFullscreen()).catch(() => {});
  }

  #listenToPage() {
    const { root } = this.#view;
    this.#view.onResize = () => {
      this.#mustDraw = true;
      this.input(({ call }) => call.resize(this.#view.screen.width, this.#view.screen.height));
      // At once, as the canvas is blank.
      this.#frame(performance.now());
    };
    for (const type of ["keydown", "pointerdown", "pointerup"])
      root.addEventListener(type, () => this.onGesture(), true);
    root.addEventListener("fullscreenchange", () => {
      this.input((core) => core.call.setFullScreen(this.#isFullScreen()));
      // Where a browser can, it leaves a short press of Escape to the game.
      if (this.#isFullScreen()) /** @type {any} */ (navigator).keyboard?.lock(["Escape"]).catch(() => {});
    });
    // A browser that runs short of memory, or whose graphics driver restarts, empties every canvas.
    const repaint = () => {
      this.#renderer.forgetStamps();
      this.#mustDraw = true;
      this.#wake();
    };
    this.#view.canvas.addEventListener("contextrestored", repaint);
    const followVisibility = () => {
      this.#setPaused("hidden", document.hidden);
      this.#speaker.setHeld(document.hidden);
      // A hidden page may be discarded without warning. Safari has no event for an emptied canvas.
      if (document.hidden) this.input((core) => core.call.flush());
      else repaint();
    };
    document.addEventListener("visibilitychange", followVisibility);
    followVisibility();
    // As when a window is closed, each script's `finish` runs, and may save.
    addEventListener("pagehide", ({ persisted }) =>
      this.input(({ call }) => (persisted ? call.flush() : call.quit())),
    );
  }

  /** @param {number} failure The address of a message. */
  #throwIfFailed(failure) {
    const message = this.#core.text(failure);
    if (!message) return;
    if (!this.#statusText) this.#setPaused("stopped", true);
    throw new Error(message);
  }

  /** The game's time leaves out its pauses, so it has nothing to catch up on. @param {number} time */
  #clock(time) {
    return time - this.#pausedTime;
  }

  /** @type {(cause: "hidden" | "loading" | "stopped", isPaused: boolean) => void} */
  #setPaused(cause, isPaused) {
    const wasPaused = this.#pauses.size > 0;
    this.#pauses[isPaused ? "add" : "delete"](cause);
    if (!wasPaused) this.#pausedAt = performance.now();
    if (!wasPaused || this.#pauses.size > 0) return;
    this.#pausedTime += performance.now() - this.#pausedAt;
    this.#wake();
  }

  #wake() {
    if (this.#hasAskedForFrame) return;
    this.#hasAskedForFrame = true;
    requestAnimationFrame((time) => {
      this.#hasAskedForFrame = false;
      this.#frame(time);
    });
  }

  /** @param {number} time */
  #frame(time) {
    clearTimeout(this.#timer);
    if (this.#pauses.size > 0) return;
    try {
      const next = this.#core.call.advance(this.#clock(time));
      this.#mustDraw = !!this.#core.call.takeChange() || this.#mustDraw;
      const wait = next - this.#clock(performance.now());
      if (wait < longWait) this.#wake();
      else if (wait < Infinity)
        this.#timer = window.setTimeout(() => this.#wake(), Math.min(wait - longWait / 2, 1e9));
      this.#followStatus();
      if (this.#pauses.size === 0) this.#draw();
    } catch (error) {
      this.#setPaused("stopped", true);
      this.#speaker.play([]);
      tell(this.#view.root, `The game has stopped: ${error}`);
      throw error;
    }
  }

  #draw() {
    if (!this.#mustDraw || !this.status || !this.#statusText) return;
    this.#mustDraw = false;
    this.#renderer.draw(this.#core.call.draw, this.status.fadeOpacity);
  }

  #followStatus() {
    const text = this.#core.text(this.#core.call.status());
    if (text === this.#statusText) return;
    const before = this.#statusText ? this.status : null;
    /** @type {import("./core.js").Status} */
    const status = (this.status = JSON.parse((this.#statusText = text)));
    this.#view.follow(status);
    this.#touchKeys.show(status.touchKeys);
    this.#speaker.play(status.voices);
    if (before && status.fullScreen !== before.fullScreen) this.#setFullScreen(status.fullScreen);
    if (status.halt && !before?.halt) console.error(status.halt);
    const loading = this.#images.prepare(status.images, status.nearImages);
    if (loading) {
      // The last picture stays meanwhile.
      this.#setPaused("loading", true);
      loading.then(() => {
        this.#draw();
        this.#setPaused("loading", false);
      });
    }
    // Not from within the frame, as the listener may start the game anew.
    if (`${status.stack}` !== `${before?.stack}`) queueMicrotask(() => this.#options.onStack?.(status.stack));
  }
}
