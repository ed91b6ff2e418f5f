// Plays the voices of a frame, as player/sound/mixer.cpp does.

/** @typedef {import("./core.js").Voice} Voice */

/** A sudden change would click, so each takes this many seconds at least. */
const shortestFade = 0.01;
/** Files up to this size are decoded ahead, and kept. Others are freed with their last voice. */
const smallFile = 300e3;
const bytesAhead = 8e6;

class Channel {
  #source;
  #gain;
  #sides;
  #ramp = { from: 0, to: 0, start: 0, end: 0 };
  #pausesAt = Infinity;

  /**
   * @param {AudioContext} context
   * @param {AudioBuffer} buffer
   * @param {Voice} voice
   */
  constructor(context, buffer, voice) {
    this.#source = new AudioBufferSourceNode(context, {
      buffer,
      loop: voice.repeats,
      playbackRate: voice.pitch,
    });
    this.#gain = new GainNode(context, { gain: 0, channelCount: 2, channelCountMode: "explicit" });
    const splitter = this.#source.connect(this.#gain).connect(context.createChannelSplitter(2));
    const merger = context.createChannelMerger(2);
    this.#sides = [0, 1].map((side) => {
      const gain = splitter.connect(context.createGain(), side);
      gain.connect(merger, 0, side);
      return /** @type {GainNode} */ (gain).gain;
    });
    merger.connect(context.destination);
    this.#source.onended = () => merger.disconnect();
    if (voice.fade === 0 && !voice.isPaused)
      this.#gain.gain.value = this.#ramp.from = this.#ramp.to = voice.volume;
    this.follow(voice);
    this.#source.start();
  }

  /** @param {Voice} voice */
  follow(voice) {
    const goal = voice.isPaused ? 0 : voice.volume;
    if (goal !== this.#ramp.to) this.#fadeTo(goal, voice.fade);
    this.#sides[0].value = Math.min(1 - voice.pan, 1);
    this.#sides[1].value = Math.min(1 + voice.pan, 1);
    // A source cannot pause, but it can play at no speed.
    const rate = this.#source.playbackRate;
    if (voice.isPaused && this.#pausesAt === Infinity) {
      rate.setValueAtTime(0, (this.#pausesAt = this.#ramp.end));
    } else if (!voice.isPaused) {
      rate.cancelScheduledValues(0).setValueAtTime(voice.pitch, this.#source.context.currentTime);
      this.#pausesAt = Infinity;
    }
  }

  stop() {
    this.#fadeTo(0, 0);
    this.#source.stop(this.#ramp.end);
  }

  /** @type {(goal: number, seconds: number) => void} */
  #fadeTo(goal, seconds) {
    const now = this.#source.context.currentTime;
    const { from, to, start, end } = this.#ramp;
    const volume = now >= end ? to : from + ((to - from) * (now - start)) / (end - start);
    this.#ramp = { from: volume, to: goal, start: now, end: now + Math.max(seconds, shortestFade) };
    this.#gain.gain
      .cancelScheduledValues(0)
      .setValueAtTime(volume, now)
      .linearRampToValueAtTime(goal, this.#ramp.end);
  }
}

export class Speaker {
  #files;
  #tell;
  #hasTold = false;
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {Map<string, Promise<AudioBuffer | null>>} */
  #buffers = new Map();
  /** @type {Map<string, {voice: Voice, channel?: Channel, hasStarted?: boolean}>} */
  #playing = new Map();
  #lastGesture = -Infinity;

  /**
   * @param {Map<string, import("./bundle.js").PackedFile>} files
   * @param {(message: string) => void} tell
   */
  constructor(files, tell) {
    this.#files = files;
    this.#tell = tell;
  }

  decodeAhead() {
    let left = bytesAhead;
    for (const { kind, path, size } of this.#files.values()) {
      if (kind === "sound" && size <= smallFile && (left -= size) > 0) this.#buffer(path);
    }
  }

  /** A browser lets a page make sound only after a gesture, so call this at each. */
  unlock() {
    this.#lastGesture = performance.now();
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") this.#context.resume();
    this.play([...this.#playing.values()].map(({ voice }) => voice));
  }

  /** @param {boolean} isHeld */
  setHeld(isHeld) {
    if (isHeld) this.#context?.suspend();
    else this.#context?.resume();
  }

  /** @param {Voice[]} voices */
  play(voices) {
    const before = this.#playing;
    this.#playing = new Map();
    // An effect that cannot be heard now must not be heard late.
    const isAudible = this.#context?.state === "running" || performance.now() - this.#lastGesture < 1000;
    for (const voice of voices) {
      const entry = before.get(voice.id) ?? { voice, hasStarted: !voice.repeats && !isAudible };
      before.delete(voice.id);
      this.#playing.set(voice.id, entry);
      entry.voice = voice;
      entry.channel?.follow(voice);
      const context = this.#context;
      if (entry.hasStarted || voice.isEnding || !context) continue;
      entry.hasStarted = true;
      this.#buffer(`/game/${voice.path}`).then((buffer) => {
        if (!buffer) return this.#tellOfSilence();
        if (this.#playing.get(voice.id) === entry) entry.channel = new Channel(context, buffer, entry.voice);
      });
    }
    for (const { voice, channel } of before.values()) {
      channel?.stop();
      const path = `/game/${voice.path}`;
      const isLarge = (this.#files.get(path)?.size ?? 0) > smallFile;
      if (isLarge && !voices.some((other) => other.path === voice.path)) this.#buffers.delete(path);
    }
  }

  /** Safari decodes Ogg Vorbis only from release 18.4. */
  #tellOfSilence() {
    if (!this.#hasTold) this.#tell("This browser cannot play some of the game's sounds. A newer one can.");
    this.#hasTold = true;
  }

  /** @param {string} path */
  #buffer(path) {
    const decode = () =>
      new OfflineAudioContext(2, 1, 48000)
        .decodeAudioData(new Uint8Array(this.#files.get(path)?.bytes ?? []).buffer)
        .catch(() => {
          console.warn(`This browser cannot play the sound ${path}.`);
          return null;
        });
    const buffer = this.#buffers.get(path) ?? decode();
    this.#buffers.set(path, buffer);
    return buffer;
  }
}
