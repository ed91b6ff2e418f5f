// The buttons that stand in for a keyboard. core/ui/touch_keys.cpp chooses them.

import { element } from "./view.js";

/** @type {Record<string, [number, number]>} */
const directions = { Up: [0, -1], Down: [0, 1], Left: [-1, 0], Right: [1, 0] };

export class TouchKeys {
  #player;
  #pad;
  #buttons;
  #shown = "";
  /** @type {Map<number, string[]>} The keys under each finger. */
  #fingers = new Map();

  /**
   * @param {import("./player.js").Player} player
   * @param {import("./view.js").View} view
   */
  constructor(player, view) {
    this.#player = player;
    const area = element(view.root, "div", "lg-keys");
    this.#pad = element(area, "div", "lg-pad");
    this.#buttons = element(area, "div", "lg-buttons");
    const keyboard = element(area, "button", "lg-type", "Type");
    keyboard.onclick = () => view.field.focus();

    // The area takes the finger, as a button may go while it is held.
    area.addEventListener("pointerdown", (event) => {
      if (event.target === keyboard) return;
      area.setPointerCapture(event.pointerId);
      this.#move(event.pointerId, this.#keysAt(event));
    });
    area.addEventListener("pointermove", (event) => {
      if (this.#fingers.has(event.pointerId)) this.#move(event.pointerId, this.#keysAt(event));
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      area.addEventListener(type, (event) => this.#move(event.pointerId, null));
    for (const type of ["contextmenu", "mousedown"])
      area.addEventListener(type, (event) => event.preventDefault());
  }

  /** @param {import("./core.js").TouchKey[]} keys */
  show(keys) {
    const shown = JSON.stringify(keys);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#pad.replaceChildren();
    this.#buttons.replaceChildren();
    for (const { key, label, isDirection } of keys) {
      const button = isDirection
        ? element(this.#pad, "button", `lg-${label.toLowerCase()}`)
        : element(
            this.#buttons,
            "button",
            "",
            label.replaceAll("_", " ").replace(/^Mouse(Right|Middle)$/, "$1 click"),
          );
      button.tabIndex = -1;
      button.ariaLabel = label;
      button.dataset.key = key;
    }
  }

  /** A thumb slides from button to button, and between two directions it presses both. @param {PointerEvent} event */
  #keysAt({ clientX, clientY }) {
    const target = document.elementFromPoint(clientX, clientY);
    if (!(target instanceof HTMLElement)) return [];
    if (!this.#pad.contains(target)) return target.dataset.key ? [target.dataset.key] : [];
    const box = this.#pad.getBoundingClientRect();
    const [x, y] = [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
    const threshold = Math.max(Math.hypot(x, y) / 2, box.width / 12);
    return [...this.#pad.querySelectorAll("button")].flatMap(({ ariaLabel, dataset }) => {
      const [across, down] = directions[ariaLabel ?? ""];
      return across * x + down * y > threshold ? [dataset.key ?? ""] : [];
    });
  }

  /** @type {(finger: number, keys: string[] | null) => void} */
  #move(finger, keys) {
    const held = () => new Set([...this.#fingers.values()].flat());
    const before = held();
    if (keys) this.#fingers.set(finger, keys);
    else this.#fingers.delete(finger);
    const after = held();
    for (const key of new Set([...before, ...after]))
      if (before.has(key) !== after.has(key)) this.#player.setKey(key, after.has(key));
    for (const button of [...this.#pad.children, ...this.#buttons.children])
      button.classList.toggle("lg-held", after.has(button.getAttribute("data-key") ?? ""));
  }
}
