// The files that the core sees: those in the page, and the browser's storage.

import { bytesOf } from "./bundle.js";

const storageFolder = "/storage/";

/** @param {Uint8Array} bytes */
function characterPerByte(bytes) {
  const chunk = 8192;
  let text = "";
  for (let at = 0; at < bytes.length; at += chunk)
    text += String.fromCharCode(...bytes.subarray(at, at + chunk));
  return text;
}

export class Files {
  #packed;
  #tell;
  #hasTold = false;

  /**
   * @param {Map<string, import("./bundle.js").PackedFile>} packed
   * @param {(message: string) => void} tell
   */
  constructor(packed, tell) {
    this.#packed = packed;
    this.#tell = tell;
  }

  /** @param {string} path */
  read(path) {
    if (path.startsWith(storageFolder)) {
      try {
        const stored = localStorage.getItem(path.slice(storageFolder.length));
        return stored === null ? undefined : bytesOf(stored);
      } catch {
        return undefined; // The player is told when there is something to lose.
      }
    }
    const file = this.#packed.get(path);
    // See ../host/measured_media.cpp.
    if (file?.kind === "image") return bytesOf(`image ${file.width} ${file.height}`);
    return file?.kind === "sound" ? bytesOf("sound") : file?.bytes;
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  write(path, bytes) {
    try {
      localStorage.setItem(path.slice(storageFolder.length), characterPerByte(bytes));
      return true;
    } catch {
      if (!this.#hasTold)
        this.#tell(
          "This browser has no room for the save, or refuses it. Your progress is lost when you leave.",
        );
      this.#hasTold = true;
      return false;
    }
  }
}
