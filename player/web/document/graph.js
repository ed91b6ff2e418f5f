// The picture of the graph, which pans and zooms, and the marks on it.

import { element } from "../page/view.js";

/** @typedef {import("./contents.js").Box} Box */

const legibleZoom = 0.7;
const mostZoom = 4;
/** In pixels of the screen. */
const margin = 24;
const leastDrag = 5;

export class Graph {
  #viewport;
  #bounds;
  #world;
  #marks;
  #x = 0;
  #y = 0;
  #zoom = 1;
  #repaintTimer = 0;

  /**
   * @param {HTMLElement} viewport
   * @param {import("./contents.js").Contents} contents
   */
  constructor(viewport, { svg, bounds }) {
    this.#viewport = viewport;
    this.#bounds = bounds;
    this.#world = element(viewport, "div", "world");
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    picture.setAttribute("width", `${bounds[2]}`);
    picture.setAttribute("height", `${bounds[3]}`);
    picture.ariaHidden = "true";
    this.#world.append(picture);
    this.#marks = element(this.#world, "div", "marks");
    this.#listenToPointers();
    this.#listenToKeys();
  }

  /** @type {(box: Box, className: string, tag?: "div" | "button") => HTMLElement} */
  mark(box, className, tag = "div") {
    const mark = element(this.#marks, tag, className);
    const [left, top, width, height] = box.map((length) => `${length}px`);
    Object.assign(mark.style, { left, top, width, height });
    return mark;
  }

  /** Shows the whole, unless its names could not be read; then the part around the box. @param {Box} box */
  showFirst(box) {
    this.fit();
    if (this.#zoom < 0.4) this.goTo(box);
  }

  fit() {
    this.#centre(this.#bounds, Math.min(1.25, this.#zoomToFit(this.#bounds)));
  }

  /** @param {Box} box */
  goTo(box) {
    this.#centre(box, Math.min(Math.max(this.#zoom, legibleZoom), this.#zoomToFit(box)));
  }

  /** Moves only if the box is out of view. @param {Box} box */
  reveal(box) {
    const [x, y, width, height] = box.map((length) => length * this.#zoom);
    const [left, top] = [this.#x + x, this.#y + y];
    const { clientWidth, clientHeight } = this.#viewport;
    if (left < 0 || top < 0 || left + width > clientWidth || top + height > clientHeight)
      this.#centre(box, this.#zoom);
  }

  /** About a point of the viewport. @type {(factor: number, x?: number, y?: number) => void} */
  zoomBy(factor, x = this.#viewport.clientWidth / 2, y = this.#viewport.clientHeight / 2) {
    const least = Math.min(0.5, this.#zoomToFit(this.#bounds) / 2);
    const change = Math.min(Math.max(this.#zoom * factor, least), mostZoom) / this.#zoom;
    this.#place(x - (x - this.#x) * change, y - (y - this.#y) * change, this.#zoom * change);
  }

  /** @param {Box} box */
  #zoomToFit([, , width, height]) {
    const room = (/** @type {number} */ side) => Math.max(side - margin, margin);
    return Math.min(room(this.#viewport.clientWidth) / width, room(this.#viewport.clientHeight) / height);
  }

  /** It leaves no more empty room than it must. @type {(box: Box, zoom: number) => void} */
  #centre(box, zoom) {
    const [x, y] = [this.#viewport.clientWidth, this.#viewport.clientHeight].map((side, axis) => {
      const spare = side - this.#bounds[2 + axis] * zoom;
      const centred = side / 2 - (box[axis] + box[2 + axis] / 2) * zoom;
      return spare > 0 ? spare / 2 : Math.min(Math.max(centred, spare), 0);
    });
    this.#place(x, y, zoom);
  }

  /** @type {(x: number, y: number, zoom?: number) => void} */
  #place(x, y, zoom = this.#zoom) {
    // While it moves, the picture is a bitmap. A large one takes too long to be painted for each frame.
    this.#world.style.willChange = "transform";
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
    clearTimeout(this.#repaintTimer);
    this.#repaintTimer = window.setTimeout(() => {
      this.#world.style.willChange = "";
      this.#marks.style.setProperty("--pixel", `${1 / Math.min(zoom, 1)}px`);
    }, 150);
    [this.#x, this.#y, this.#zoom] = [x, y, zoom];
  }

  #listenToPointers() {
    const viewport = this.#viewport;
    /** @type {Map<number, [number, number]>} */
    const pointers = new Map();
    /** @type {(event: MouseEvent) => [number, number]} */
    const placeOf = ({ clientX, clientY }) => {
      const { x, y } = viewport.getBoundingClientRect();
      return [clientX - x, clientY - y];
    };
    viewport.addEventListener("pointerdown", (event) => {
      if (event.button < 2) pointers.set(event.pointerId, placeOf(event));
    });
    addEventListener("pointermove", (event) => {
      const from = pointers.get(event.pointerId);
      if (!from) return;
      const to = placeOf(event);
      const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
      if (!viewport.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < leastDrag) return;
      // From here on the release is no click on a loop.
      viewport.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, to);
      const other = [...pointers.values()].find((place) => place !== to);
      if (!other) return this.#place(this.#x + dx, this.#y + dy);
      const [before, after] = [from, to].map(([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1);
      this.#place(this.#x + dx / 2, this.#y + dy / 2);
      this.zoomBy(after / before, (to[0] + other[0]) / 2, (to[1] + other[1]) / 2);
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      addEventListener(type, (event) => pointers.delete(event.pointerId));
    viewport.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        // A pinch on a touchpad comes as small turns with Ctrl.
        const turn = Math.min(Math.max(event.deltaY * (event.ctrlKey ? 5 : 1), -120), 120);
        if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.#place(this.#x - event.deltaX, this.#y);
        else this.zoomBy(2 ** (-turn / 360), ...placeOf(event));
      },
      { passive: false },
    );
  }

  #listenToKeys() {
    /** @type {(x: number, y: number) => () => void} */
    const pan = (x, y) => () => this.#place(this.#x + 80 * x, this.#y + 80 * y);
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: pan(1, 0),
      ArrowRight: pan(-1, 0),
      ArrowUp: pan(0, 1),
      ArrowDown: pan(0, -1),
      "+": () => this.zoomBy(1.4),
      "-": () => this.zoomBy(1 / 1.4),
      0: () => this.fit(),
    };
    this.#viewport.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey) actions[key]?.();
    });
  }
}
