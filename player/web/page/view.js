// The elements that show a game.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {string} className
 * @param {string} [text]
 */
export function element(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/**
 * @param {Element} root
 * @param {string} message
 */
export function tell(root, message) {
  const box = element(root, "div", "lg-message");
  box.role = "alert";
  element(box, "span", "", message);
  element(box, "button", "", "OK").onclick = () => {
    box.remove();
    root.querySelector("div")?.focus();
  };
}

/** One row of buttons, in CSS pixels. */
const roomForKeys = 84;

export class View {
  #ownHeight;
  #mayGrow = false;
  #menu;
  #items;
  #hasPrompt = false;
  onResize = () => {};

  /**
   * @param {HTMLElement} root
   * @param {import("./bundle.js").Bundle} bundle
   */
  constructor(root, { screen, title }) {
    this.root = root;
    this.screen = { ...screen };
    this.#ownHeight = screen.height;
    this.stage = element(root, "div", "lg-stage");
    Object.assign(this.stage, { tabIndex: 0, role: "application", ariaLabel: title });
    this.canvas = element(this.stage, "canvas", "");
    // Input methods, the clipboard and a phone's keyboard all need a text field, which is never seen.
    this.field = element(this.stage, "textarea", "lg-field");
    Object.assign(this.field, {
      tabIndex: -1,
      spellcheck: false,
      autocapitalize: "none",
      ariaLabel: "Prompt",
    });
    this.field.setAttribute("autocorrect", "off");
    this.again = element(root, "button", "lg-again", "Play again");
    this.again.hidden = true;

    this.#menu = element(root, "details", "lg-menu");
    element(this.#menu, "summary", "").ariaLabel = "Menu";
    this.#items = element(this.#menu, "div", "");
    // Otherwise the keys would stay with the menu's button.
    this.#menu.ontoggle = () => {
      if (!this.#menu.open && this.#menu.contains(document.activeElement)) this.focus();
    };

    const setTouch = (/** @type {boolean} */ isTouch) => root.classList.toggle("lg-touch", isTouch);
    setTouch(matchMedia("(pointer: coarse)").matches);
    root.addEventListener("pointerdown", (event) => setTouch(event.pointerType === "touch"), true);
    root.addEventListener("keydown", () => this.#hasPrompt || setTouch(false), true);

    this.#fit();
    const refit = () => this.#fit() && this.onResize();
    new ResizeObserver(refit).observe(this.stage);
    // Moving the window to a display with other pixels resizes nothing.
    const followPixelRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, {
        once: true,
      });
      refit();
    };
    followPixelRatio();
  }

  /** The game's screen then fills a window that is taller than it, so that a phone need not be turned. */
  letScreenGrow() {
    this.#mayGrow = true;
    this.#fit();
  }

  /** @type {(label: string, action: () => void) => void} */
  addMenuItem(label, action) {
    element(this.#items, "button", "", label).onclick = () => {
      this.focus();
      action();
    };
  }

  /** @param {string} text */
  showNotices(text) {
    const dialog = element(this.root, "dialog", "lg-notices");
    element(dialog, "button", "", "Close").onclick = () => dialog.close();
    element(dialog, "pre", "", text);
    dialog.onclose = () => dialog.remove();
    dialog.showModal();
  }

  /** On a touch screen the field brings up a keyboard, so there it gets the focus only when the player asks. */
  focus() {
    this.#menu.open = false;
    const types =
      this.#hasPrompt && (document.activeElement === this.field || !this.root.matches(".lg-touch"));
    (types ? this.field : this.stage).focus({ preventScroll: true });
  }

  /** @param {import("./core.js").Status} status */
  follow({ prompt, cursor, isRunning }) {
    this.stage.style.cursor = cursor;
    this.again.hidden = isRunning;
    this.root.classList.toggle("lg-prompt", !!prompt);
    if (prompt) {
      const zoom = this.canvas.offsetWidth / this.screen.width;
      this.field.style.left = `${this.canvas.offsetLeft + prompt.x * zoom}px`;
      this.field.style.top = `${this.canvas.offsetTop + prompt.y * zoom}px`;
    }
    if (this.#hasPrompt === !!prompt) return;
    this.#hasPrompt = !!prompt;
    if (this.stage.contains(document.activeElement)) this.focus();
  }

  /** @type {(event: MouseEvent) => [number, number]} */
  toScreen({ clientX, clientY }) {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    return [((clientX - x) * this.screen.width) / width, ((clientY - y) * this.screen.height) / height];
  }

  /** As player/viewport.hpp. Says whether the canvas has another size now, and so is blank. */
  #fit() {
    const ratio = devicePixelRatio;
    const room = [this.stage.clientWidth * ratio, this.stage.clientHeight * ratio].map(Math.round);
    const isUpright = room[1] > room[0] && this.root.matches(".lg-touch");
    if (this.#mayGrow) {
      if (isUpright) room[1] -= roomForKeys * ratio;
      this.screen.height = Math.max(
        this.#ownHeight,
        Math.floor((this.screen.width * room[1]) / room[0]) || 0,
      );
    }
    const most = Math.min(room[0] / this.screen.width, room[1] / this.screen.height);
    const zoom = this.screen.pixelArt && !this.#mayGrow && most >= 1 ? Math.floor(most) : most;
    const [width, height] = [this.screen.width, this.screen.height].map((side) =>
      Math.max(1, Math.round(side * zoom)),
    );
    const css = (/** @type {number} */ pixels) => `${Math.floor(pixels) / ratio}px`;
    const [left, top] = [css((room[0] - width) / 2), css((room[1] - height) / (isUpright ? 4 : 2))];
    Object.assign(this.canvas.style, { left, top, width: css(width), height: css(height) });
    const isNew = this.canvas.width !== width || this.canvas.height !== height;
    if (isNew) Object.assign(this.canvas, { width, height });
    return isNew;
  }
}
