/** @typedef {import("./core.js").ImageName} ImageName */
/** @typedef {ImageBitmap | HTMLCanvasElement} Picture */

/** Beyond this many pixels, what is neither shown nor near is freed. */
const pixelBudget = 32e6;
/** So many pixels of small images are decoded ahead, as a script may draw one at any time. */
const pixelsAhead = 8e6;
const smallImage = 1e6;

/**
 * @param {number} width
 * @param {number} height
 * @param {boolean} [isRead] Whether its pixels will be read.
 */
export function newContext(width, height, isRead = false) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: isRead }));
}

/**
 * @param {Picture} picture
 * @param {string} color `#rrggbb`
 */
function withTransparent(picture, color) {
  const context = newContext(picture.width, picture.height, true);
  context.drawImage(picture, 0, 0);
  const image = context.getImageData(0, 0, picture.width, picture.height);
  const pixels = new DataView(image.data.buffer);
  const key = parseInt(color.slice(1).padEnd(8, "f"), 16);
  for (let at = 0; at < pixels.byteLength; at += 4) if (pixels.getUint32(at) === key) pixels.setUint32(at, 0);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/** Has the browser decode the game's images, which it does in the background. */
export class Images {
  #files;
  /** @type {Map<string, {done: Promise<void>, picture?: Picture, pixels: number}>} The least recently used first. */
  #decoded = new Map();
  /** @type {Map<number, {picture?: Picture}>} */
  #shown = new Map();

  /** @param {Map<string, import("./bundle.js").PackedFile>} files */
  constructor(files) {
    this.#files = files;
  }

  decodeAhead() {
    let left = pixelsAhead;
    for (const { kind, path, width, height } of this.#files.values()) {
      if (kind === "image" && width * height <= smallImage && (left -= width * height) > 0)
        this.#entry(path.slice("/game/".length), "");
    }
  }

  /**
   * Gives what to wait for, if some of the shown ones are not there yet.
   * @param {ImageName[]} shown
   * @param {ImageName[]} near
   */
  prepare(shown, near) {
    const entries = [...shown, ...near].map(({ path, transparent }) => this.#entry(path, transparent));
    this.#shown = new Map(shown.map(({ id }, index) => [id, entries[index]]));
    let pixels = [...this.#decoded.values()].reduce((sum, entry) => sum + entry.pixels, 0);
    for (const [name, entry] of this.#decoded) {
      if (pixels <= pixelBudget || entries.includes(entry)) break;
      pixels -= entry.pixels;
      this.#decoded.delete(name);
    }
    const missing = entries.slice(0, shown.length).filter((entry) => !entry.picture);
    return missing.length > 0 ? Promise.all(missing.map((entry) => entry.done)) : null;
  }

  /** @param {number} id */
  get(id) {
    return this.#shown.get(id)?.picture;
  }

  /**
   * @param {string} path
   * @param {string} transparent
   */
  #entry(path, transparent) {
    const name = `${transparent}:${path}`;
    const entry = this.#decoded.get(name) ?? this.#decode(path, transparent);
    this.#decoded.delete(name);
    this.#decoded.set(name, entry);
    return entry;
  }

  /**
   * @param {string} path
   * @param {string} transparent
   */
  #decode(path, transparent) {
    const { bytes, width, height } = /** @type {import("./bundle.js").PackedFile} */ (
      this.#files.get(`/game/${path}`)
    );
    const done = createImageBitmap(new Blob([bytes])).then(
      (picture) => void (entry.picture = transparent ? withTransparent(picture, transparent) : picture),
      () => {
        console.warn(`This browser cannot show the image ${path}.`);
        const standIn = newContext(width, height);
        standIn.fillStyle = "magenta";
        standIn.fillRect(0, 0, width, height);
        entry.picture = standIn.canvas;
      },
    );
    /** @type {{done: Promise<void>, picture?: Picture, pixels: number}} */
    const entry = { done, pixels: width * height };
    return entry;
  }
}
