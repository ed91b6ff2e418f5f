// The design document: the graph beside the running game. See docs/import-export.md.

import { element } from "../page/view.js";
import { readContents } from "./contents.js";
import { Graph } from "./graph.js";
import * as lists from "./lists.js";

/** @typedef {import("./contents.js").Box} Box */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** A play leaves the reader's save alone, and would otherwise always have the same luck. */
const seeded = (/** @type {string} */ play) =>
  `seed ${Math.floor(Math.random() * 2 ** 32)}\n${play.replace(/^seed .*/, "")}`;
const hint = "Choose a loop to play from there.";

class DesignDocument {
  #contents;
  #graph;
  #loops;
  /** @type {Awaited<ReturnType<typeof import("../page/main.js").open>> | undefined} */
  #game;
  /** @type {import("./contents.js").Loop[]} */
  #stack = [];
  /** @type {Map<string, HTMLElement>} By the place of a box, which the loops of a collapsed group share. */
  #buttons = new Map();
  /** @type {Map<string, {button: HTMLElement, list: () => lists.List}>} */
  #tabs = new Map();
  #tab = "";
  /** @type {HTMLElement | undefined} */
  #found;
  #actions = { show: this.#show.bind(this), play: this.#play.bind(this) };

  /** @param {import("./contents.js").Contents} contents */
  constructor(contents) {
    this.#contents = contents;
    this.#loops = new Map(contents.loops.map((loop) => [loop.id, loop]));
    byId("title").textContent = contents.title;
    byId("size").textContent = `${contents.loops.length} loop${contents.loops.length === 1 ? "" : "s"}`;
    byId("game").style.setProperty("--aspect-ratio", contents.aspectRatio);
    byId("stack").textContent = "Loading…";
    byId("origin").textContent = hint;
    this.#addTabs();
    this.#graph = new Graph(byId("viewport"), contents);
    this.#graph.showFirst(this.#loops.get(contents.start)?.box ?? contents.bounds);
    this.#addMarks();
    this.#listenToSearch();
    byId("zoom-in").onclick = () => this.#graph.zoomBy(1.4);
    byId("zoom-out").onclick = () => this.#graph.zoomBy(1 / 1.4);
    byId("zoom-fit").onclick = () => this.#graph.fit();
    byId("restart").onclick = () => this.#play({ play: "", origin: hint });
  }

  /** @param {typeof import("../page/main.js")} player */
  async startGame(player) {
    try {
      this.#game = await player.open(byId("game"), { play: seeded(""), onStack: (ids) => this.#follow(ids) });
      this.#game.focus();
    } catch {
      // The player shows why. The rest of a draft can still be read.
      byId("bar").hidden = true;
      this.#showTab("Findings");
    }
    return this.#game;
  }

  #addTabs() {
    const contents = this.#contents;
    const { notes, rules, findings } = contents;
    /** @type {(name: string, list: () => lists.List, count?: number, tone?: string) => void} */
    const add = (name, list, count, tone = "") => {
      const button = element(byId("tabs"), "button", "", name);
      if (count !== undefined) element(button, "small", tone, `${count}`);
      button.onclick = () => this.#showTab(name);
      this.#tabs.set(name, { button, list });
    };
    const transitions = () => lists.listTransitions(contents, this.#stack.at(-1));
    const worst = findings.some(({ isError }) => isError) ? "error" : findings.length ? "warning" : "good";
    add("Graph", transitions);
    add("Loop", transitions);
    if (notes.length > 0) add("Notes", () => notes, notes.length);
    if (rules.length > 0) add("Rules", () => lists.listRules(contents), rules.length);
    add("Findings", () => lists.listFindings(contents), findings.length, worst);
    this.#showTab(this.#hasGraphTab() ? "Graph" : "Loop");
  }

  #hasGraphTab() {
    return !!this.#tabs.get("Graph")?.button.offsetParent;
  }

  /** @param {string} name */
  #showTab(name) {
    this.#tab = name;
    for (const [each, { button }] of this.#tabs) button.ariaPressed = `${each === name}`;
    document.body.classList.toggle("shows-graph", name === "Graph");
    lists.showList(byId("panel"), this.#tabs.get(name)?.list() ?? [], this.#actions);
  }

  #addMarks() {
    const { loops, groups, findings } = this.#contents;
    for (const { box, isError } of findings) {
      if (box) this.#graph.mark([box[0] + box[2], box[1], 0, 0], isError ? "error" : "warning");
    }
    /** @type {(box: Box, label: string, action: () => void) => void} */
    const addButton = (box, label, action) => {
      const button = Object.assign(this.#graph.mark(box, "", "button"), { title: label, onclick: action });
      button.onfocus = () => button.matches(":focus-visible") && this.#graph.reveal(box);
      this.#buttons.set(`${box}`, button);
    };
    for (const loop of loops.filter(({ isHidden }) => !isHidden))
      addButton(loop.box, `Play from ${loop.name}`, () => this.#play(lists.startOf(loop)));
    for (const { box, name } of groups.filter(({ isCollapsed, isHidden }) => isCollapsed && !isHidden)) {
      addButton(box, `List the loops of ${name}`, () =>
        this.#showResults(loops.filter((loop) => `${loop.box}` === `${box}`).map(lists.rowOf)),
      );
    }
  }

  #listenToSearch() {
    const field = /** @type {HTMLInputElement} */ (byId("search"));
    const results = byId("results");
    /** @type {ReturnType<typeof lists.searchIn> | undefined} */
    let search;
    field.oninput = field.onfocus = () => {
      search ??= lists.searchIn(this.#contents);
      this.#showResults(field.value.trim() ? search(field.value) : []);
    };
    byId("finder").onkeydown = (event) => {
      const stops = [field, ...results.querySelectorAll(":scope .row > button:first-child")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const stop = (/** @type {number} */ index) => /** @type {HTMLElement | undefined} */ (stops[index]);
      if (event.key === "Escape") results.hidden = true;
      if (event.key === "Enter" && event.target === field && !event.isComposing) stop(1)?.click();
      if (!step) return;
      event.preventDefault();
      stop(stops.indexOf(/** @type {Element} */ (event.target)) + step)?.focus();
    };
    addEventListener(
      "pointerdown",
      ({ target }) => (results.hidden ||= !byId("finder").contains(/** @type {Node} */ (target))),
      true,
    );
  }

  /** @param {lists.List} list */
  #showResults(list) {
    byId("results").hidden = list.length === 0;
    lists.showList(byId("results"), list, this.#actions);
  }

  /** @param {Box} box */
  #show(box) {
    byId("results").hidden = true;
    if (this.#hasGraphTab()) this.#showTab("Graph");
    this.#found?.remove();
    this.#found = this.#graph.mark(box, "found");
    this.#graph.goTo(box);
  }

  /** @param {lists.Start} start */
  #play({ play, origin }) {
    byId("results").hidden = true;
    this.#found?.remove();
    this.#game?.focus();
    try {
      this.#game?.start(seeded(play));
      byId("origin").textContent = origin;
    } catch (error) {
      byId("origin").textContent = `${error}`;
    }
  }

  /** @param {string[]} ids */
  #follow(ids) {
    const buttonOf = (/** @type {{box: Box}} */ { box }) => this.#buttons.get(`${box}`);
    for (const loop of this.#stack) buttonOf(loop)?.removeAttribute("class");
    this.#stack = ids.flatMap((id) => this.#loops.get(id) ?? []);
    const top = this.#stack.at(-1);
    for (const loop of this.#stack)
      buttonOf(loop)?.setAttribute("class", loop === top ? "running" : "paused");
    if (top) this.#graph.reveal(top.box);

    const names = top ? this.#stack.map(({ name }) => name).reverse() : ["The game is over"];
    byId("stack").replaceChildren();
    for (const name of names) element(byId("stack"), "span", "", name);
    if (this.#tab === "Loop" || this.#tab === "Graph") this.#showTab(this.#tab);
  }
}

/** Gives the running game, if it can start. @param {typeof import("../page/main.js")} player */
export async function open(player) {
  return new DesignDocument(await readContents()).startGame(player);
}
