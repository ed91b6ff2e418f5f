// The border between the page and the WebAssembly: ../host/page.hpp and ../host/exports.cpp are its other side.

/**
 * @typedef {{id: number, path: string, transparent: string}} ImageName
 * @typedef {{key: string, label: string, isDirection: boolean}} TouchKey
 * @typedef {object} Voice As in loopgraph/body.hpp.
 * @property {string} id
 * @property {string} path
 * @property {number} volume
 * @property {number} pitch
 * @property {number} pan
 * @property {number} fade
 * @property {boolean} repeats
 * @property {boolean} isPaused
 * @property {boolean} isEnding
 */

/**
 * @typedef {object} Status
 * @property {string[]} stack
 * @property {boolean} isRunning
 * @property {boolean} hasBody Of the top loop.
 * @property {string} halt
 * @property {number} fadeOpacity
 * @property {ImageName[]} images
 * @property {ImageName[]} nearImages
 * @property {Voice[]} voices
 * @property {TouchKey[]} touchKeys
 * @property {{selection: string, x: number, y: number} | null} prompt
 * @property {string} cursor
 * @property {boolean} fullScreen What the player has chosen in the game's settings.
 */

/**
 * @typedef {object} Exports A text goes in through Core.send(), and comes out as an address for Core.text().
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} inbox
 * @property {() => number} load
 * @property {(seed: number, traces: boolean, hasPlay: boolean) => number} start
 * @property {() => number} isResizable
 * @property {(width: number, height: number) => void} resize
 * @property {(time: number) => number} advance
 * @property {() => number} takeChange
 * @property {() => number} status
 * @property {(isFadingOut: boolean) => void} draw
 * @property {(isDown: boolean) => void} setKey
 * @property {() => number} namesKey
 * @property {(isDown: boolean) => void} setPadButton
 * @property {(...axes: number[]) => void} setPadAxes
 * @property {() => void} type
 * @property {() => void} setPreedit
 * @property {(x: number, y: number) => void} moveMouse
 * @property {() => void} leaveMouse
 * @property {(notches: number) => void} scroll
 * @property {(hasFocus: boolean) => void} setFocus
 * @property {(isFullScreen: boolean) => void} setFullScreen
 * @property {() => void} flush
 * @property {() => void} quit
 * @property {() => number} recording
 * @property {() => bigint} hash
 * @property {() => number} steps
 */

/**
 * @typedef {object} Imports
 * @property {() => number} now
 * @property {(message: string) => void} tell
 * @property {import("./files.js").Files} files
 * @property {import("./renderer.js").Renderer} renderer
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const notImplemented = 52; // WASI's ENOSYS

export class Core {
  /** @type {Exports} */
  call = /** @type {any} */ (null);

  /**
   * @param {WebAssembly.Module} module
   * @param {Imports} imports
   */
  async link(module, imports) {
    /** @type {Record<string, Record<string, any>>} */
    const linked = {
      page: this.#functionsOf(imports),
      wasi_snapshot_preview1: {
        environ_get: () => 0,
        environ_sizes_get: (/** @type {number[]} */ ...sizes) => {
          for (const address of sizes) new DataView(this.call.memory.buffer).setUint32(address, 0);
          return 0;
        },
      },
    };
    // The C library asks for more of an operating system than the core ever uses.
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      (linked[from] ??= {})[name] ??= () => notImplemented;
    }
    this.call = /** @type {any} */ ((await WebAssembly.instantiate(module, linked)).exports);
    this.call._initialize();
  }

  /**
   * Fills the inbox, for the next call.
   * @param {string | Uint8Array} content
   */
  send(content) {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    const address = this.call.inbox(bytes.length);
    new Uint8Array(this.call.memory.buffer).set(bytes, address >>> 0);
    return this.call;
  }

  /** @param {number} address */
  bytes(address) {
    const [start, size] = new Uint32Array(this.call.memory.buffer, address >>> 0, 2);
    return new Uint8Array(this.call.memory.buffer, start, size);
  }

  /** @param {number} address */
  text(address) {
    return decoder.decode(this.bytes(address));
  }

  /**
   * @param {Imports} imports
   * @returns {Record<string, (...numbers: number[]) => unknown>}
   */
  #functionsOf({ now, tell, files, renderer }) {
    return {
      now,
      log: (line, isWarning) => console[isWarning ? "warn" : "log"](this.text(line)),
      tell: (message) => tell(this.text(message)),
      fileSize: (path) => files.read(this.text(path))?.length ?? -1,
      readFile: (path) => void this.send(files.read(this.text(path)) ?? ""),
      writeFile: (path, bytes) => files.write(this.text(path), this.bytes(bytes)),
      decodeText: (encoding, bytes) => {
        try {
          return !!this.send(new TextDecoder(this.text(encoding), { fatal: true }).decode(this.bytes(bytes)));
        } catch {
          return false;
        }
      },
      textWidth: (line, isBold) => renderer.textWidth(this.text(line), !!isBold),
      setAdditive: (isAdditive) => renderer.setAdditive(!!isAdditive),
      drawRect: renderer.rect.bind(renderer),
      drawEllipse: renderer.ellipse.bind(renderer),
      drawGradient: renderer.gradient.bind(renderer),
      drawImage: renderer.image.bind(renderer),
      drawLine: (line, x, baseline, share, font, size, isBold, isSmooth, color) =>
        renderer.line(this.text(line), x, baseline, share, {
          path: this.text(font),
          size,
          isBold: !!isBold,
          isSmooth: !!isSmooth,
          color,
        }),
      clip: renderer.clip.bind(renderer),
      endClip: renderer.endClip.bind(renderer),
    };
  }
}
