// Draws the items of a frame on a canvas, as player/render/renderer.cpp does with OpenGL.

import { newContext } from "./images.js";

/** @typedef {{path: string, size: number, isBold: boolean, isSmooth: boolean, color: number}} LineStyle */

const measuringSize = 100;
const largestText = 2000;
const mostWidths = 20000;
const mostStampPixels = 8e6;
const [flipX, flipY, flipDiagonal, smooth] = [1, 2, 4, 8];

/** @param {number} color 0xRRGGBBAA */
const css = (color) => `#${(color >>> 0).toString(16).padStart(8, "0")}`;
/** The nudge sends two edges that differ by rounding alone the same way, so that no seam opens between tiles. */
const snapped = (/** @type {number} */ position) => Math.floor(position + 0.5093);

export class Renderer {
  #screen;
  #context;
  #images;
  #fonts;
  #measuring = newContext(1, 1);
  /** @type {CanvasRenderingContext2D | null} */
  #fadingOut = null;
  /** @type {Map<string, number>} */
  #widths = new Map();
  /** @type {Map<string, HTMLCanvasElement>} Tinted sprites and hard-edged texts, which a canvas cannot draw directly. */
  #stamps = new Map();
  #stampPixels = 0;
  #zoomX = 1;
  #zoomY = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{width: number, height: number}} screen
   * @param {import("./images.js").Images} images
   * @param {import("./fonts.js").Fonts} fonts
   */
  constructor(canvas, screen, images, fonts) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#screen = screen;
    this.#images = images;
    this.#fonts = fonts;
  }

  /**
   * @param {(isFadingOut: boolean) => void} drawList Calls the functions below.
   * @param {number} fadeOpacity
   */
  draw(drawList, fadeOpacity) {
    const context = this.#context;
    const { width, height } = context.canvas;
    this.#zoomX = width / this.#screen.width;
    this.#zoomY = height / this.#screen.height;
    const drawOnBlack = (/** @type {boolean} */ isFadingOut) => {
      this.setAdditive(false);
      context.fillStyle = "#000";
      context.fillRect(0, 0, width, height);
      drawList(isFadingOut);
      this.endClip();
    };
    if (fadeOpacity === 0) {
      this.#fadingOut = null;
      return drawOnBlack(false);
    }
    if (this.#fadingOut?.canvas.width !== width || this.#fadingOut.canvas.height !== height)
      this.#fadingOut = newContext(width, height);
    drawOnBlack(true);
    this.#fadingOut.drawImage(context.canvas, 0, 0);
    drawOnBlack(false);
    this.setAdditive(false);
    context.globalAlpha = fadeOpacity;
    context.drawImage(this.#fadingOut.canvas, 0, 0);
    context.globalAlpha = 1;
  }

  /** Call it when images get new ids, or the browser has emptied the canvases. */
  forgetStamps() {
    this.#stamps.clear();
    this.#stampPixels = 0;
  }

  /** @type {(line: string, isBold: boolean) => number} */
  textWidth(line, isBold) {
    const key = `${+isBold}${line}`;
    let width = this.#widths.get(key);
    if (width === undefined) {
      if (this.#widths.size > mostWidths) this.#widths.clear();
      this.#measuring.font = this.#fonts.css("", measuringSize, isBold);
      this.#widths.set(key, (width = this.#measuring.measureText(line).width / measuringSize));
    }
    return width;
  }

  /** @param {boolean} isAdditive */
  setAdditive(isAdditive) {
    this.#context.globalCompositeOperation = isAdditive ? "lighter" : "source-over";
  }

  /** @type {(x: number, y: number, w: number, h: number) => void} */
  clip(x, y, w, h) {
    this.endClip();
    this.#context.save();
    this.#context.beginPath();
    this.#context.rect(...this.#pixelsOf(x, y, w, h));
    this.#context.clip();
  }

  endClip() {
    const blend = this.#context.globalCompositeOperation;
    this.#context.restore();
    this.#context.globalCompositeOperation = blend;
  }

  /** @type {(x: number, y: number, w: number, h: number, angle: number, radius: number, color: number) => void} */
  rect(x, y, w, h, angle, radius, color) {
    const context = this.#context;
    context.fillStyle = css(color);
    if (angle === 0 && radius <= 0) return context.fillRect(...this.#pixelsOf(x, y, w, h));
    this.#fillTurned(x, y, w, h, angle, () => context.roundRect(-w / 2, -h / 2, w, h, Math.max(radius, 0)));
  }

  /** @type {(x: number, y: number, w: number, h: number, angle: number, color: number) => void} */
  ellipse(x, y, w, h, angle, color) {
    this.#context.fillStyle = css(color);
    this.#fillTurned(x, y, w, h, angle, () => this.#context.ellipse(0, 0, w / 2, h / 2, 0, 0, 2 * Math.PI));
  }

  /** @type {(x: number, y: number, w: number, h: number, top: number, bottom: number) => void} */
  gradient(x, y, w, h, top, bottom) {
    const box = this.#pixelsOf(x, y, w, h);
    if (!box.every(Number.isFinite)) return;
    const gradient = this.#context.createLinearGradient(0, box[1], 0, box[1] + box[3]);
    gradient.addColorStop(0, css(top));
    gradient.addColorStop(1, css(bottom));
    this.#context.fillStyle = gradient;
    this.#context.fillRect(...box);
  }

  /**
   * @type {(x: number, y: number, w: number, h: number, angle: number, tint: number, id: number,
   *         left: number, top: number, width: number, height: number, flags: number) => void}
   */
  image(x, y, w, h, angle, tint, id, left, top, width, height, flags) {
    const context = this.#context;
    let picture = this.#images.get(id);
    if (!picture || width === 0 || height === 0) return;
    if (tint >>> 8 !== 0xffffff) {
      picture = this.#tinted(picture, id, [left, top, width, height], tint | 255);
      left = top = 0;
    }
    context.globalAlpha = (tint & 255) / 255;
    context.imageSmoothingEnabled = (flags & smooth) !== 0;
    if (flags & smooth) context.imageSmoothingQuality = width > 2 * w * this.#zoomX ? "medium" : "low";
    if (angle === 0 && (flags & ~smooth) === 0) {
      context.drawImage(picture, left, top, width, height, ...this.#pixelsOf(x, y, w, h));
    } else {
      if (angle === 0) {
        [x, y, w, h] = this.#pixelsOf(x, y, w, h);
        context.translate(x + w / 2, y + h / 2);
      } else {
        this.#turn(x, y, w, h, angle);
      }
      context.scale(flags & flipX ? -w : w, flags & flipY ? -h : h);
      if (flags & flipDiagonal) context.transform(0, 1, 1, 0, 0, 0);
      context.drawImage(picture, left, top, width, height, -0.5, -0.5, 1, 1);
      context.resetTransform();
    }
    context.globalAlpha = 1;
  }

  /** @type {(text: string, x: number, baseline: number, share: number, style: LineStyle) => void} */
  line(text, x, baseline, share, style) {
    const context = this.#context;
    const size = Math.min(style.size * this.#zoomY, largestText);
    const y = Math.round(baseline * this.#zoomY);
    if (text === "" || y < -size || y > context.canvas.height + 2 * size) return;
    const font = this.#fonts.css(style.path, size, style.isBold);
    /** @type {(on: CanvasRenderingContext2D, left: number, base: number, color: number) => void} */
    const write = (on, left, base, color) => {
      on.font = font;
      // Hinted widths would differ from the measured ones.
      on.textRendering = "geometricPrecision";
      on.textAlign = "left";
      on.fillStyle = css(color);
      on.fillText(text, left, base);
      if (style.isBold && style.path) on.fillText(text, left + size / 24, base);
    };
    const measure = () => {
      this.#measuring.font = font;
      return this.#measuring.measureText(text).width;
    };
    const width = style.path
      ? measure()
      : share === 0 && style.isSmooth
        ? 0
        : this.textWidth(text, style.isBold) * size;
    const left = Math.round(x * this.#zoomX - share * width);
    if (style.isSmooth || width > 4 * largestText) return write(context, left, y, style.color);

    const margin = Math.ceil(size / 2);
    const stamp = this.#stamp(`${font} ${style.isBold} ${style.color >>> 8} ${text}`, () => {
      const on = newContext(Math.ceil(width) + 2 * margin, 4 * margin, true);
      write(on, margin, 3 * margin, style.color | 255);
      const image = on.getImageData(0, 0, on.canvas.width, on.canvas.height);
      for (let at = 3; at < image.data.length; at += 4) image.data[at] = image.data[at] < 128 ? 0 : 255;
      on.putImageData(image, 0, 0);
      return on.canvas;
    });
    context.globalAlpha = (style.color & 255) / 255;
    context.drawImage(stamp, left - margin, y - 3 * margin);
    context.globalAlpha = 1;
  }

  /** @type {(x: number, y: number, w: number, h: number) => [number, number, number, number]} */
  #pixelsOf(x, y, w, h) {
    const left = snapped(x * this.#zoomX);
    const top = snapped(y * this.#zoomY);
    // In a small window, a thin line must not vanish.
    const width = snapped((x + w) * this.#zoomX) - left || +(w > 0);
    return [left, top, width, snapped((y + h) * this.#zoomY) - top || +(h > 0)];
  }

  /** @type {(x: number, y: number, w: number, h: number, angle: number) => void} */
  #turn(x, y, w, h, angle) {
    this.#context.setTransform(
      this.#zoomX,
      0,
      0,
      this.#zoomY,
      (x + w / 2) * this.#zoomX,
      (y + h / 2) * this.#zoomY,
    );
    this.#context.rotate(angle);
  }

  /** @type {(x: number, y: number, w: number, h: number, angle: number, outline: () => void) => void} */
  #fillTurned(x, y, w, h, angle, outline) {
    if (w <= 0 || h <= 0) return;
    this.#turn(x, y, w, h, angle);
    this.#context.beginPath();
    outline();
    this.#context.fill();
    this.#context.resetTransform();
  }

  /**
   * @param {import("./images.js").Picture} picture
   * @param {number} id
   * @param {[number, number, number, number]} part
   * @param {number} color
   */
  #tinted(picture, id, part, color) {
    return this.#stamp(`${id} ${part} ${color}`, () => {
      const [, , width, height] = part;
      const on = newContext(width, height);
      const drawPart = () => on.drawImage(picture, ...part, 0, 0, width, height);
      drawPart();
      on.globalCompositeOperation = "multiply";
      on.fillStyle = css(color);
      on.fillRect(0, 0, width, height);
      on.globalCompositeOperation = "destination-in";
      drawPart();
      return on.canvas;
    });
  }

  /** @type {(key: string, paint: () => HTMLCanvasElement) => HTMLCanvasElement} */
  #stamp(key, paint) {
    const known = this.#stamps.get(key);
    if (known) return known;
    if (this.#stampPixels > mostStampPixels) this.forgetStamps();
    const stamp = paint();
    // A canvas costs about that much even if it is tiny.
    this.#stampPixels += Math.max(stamp.width * stamp.height, 4096);
    this.#stamps.set(key, stamp);
    return stamp;
  }
}
