// What the tabs and the search list.

import { element } from "../page/view.js";

/**
 * @typedef {import("./contents.js").Contents} Contents
 * @typedef {import("./contents.js").Loop} Loop
 * @typedef {{play: string, origin: string}} Start A play file, and a sentence about it.
 */

/**
 * @typedef {object} Row
 * @property {string} [label]
 * @property {string} [tone] The label's class.
 * @property {string} text
 * @property {string} [detail]
 * @property {import("./contents.js").Box | null} [box]
 * @property {Start} [start]
 */

/** A text is a paragraph. @typedef {(Row | string)[]} List */

const mostResults = 50;

/** @type {(loop: Loop) => Start} */
export function startOf({ name, play, startsAlone }) {
  const alone = `No play was found that reaches “${name}”, so it started alone.`;
  return { play, origin: startsAlone ? alone : `Started at “${name}”, as a short play reaches it.` };
}

/** @type {(loop: Loop) => Row} */
export function rowOf(loop) {
  return { text: loop.name, detail: loop.text, box: loop.box, start: startOf(loop) };
}

/** The groups around it, from the inside out. @type {(contents: Contents, loop: Loop) => Contents["groups"]} */
export function groupsAround({ groups }, loop) {
  /** @type {Contents["groups"]} */
  const around = [];
  // A draft's groups may lie in each other.
  for (let id = loop.group, group; (group = groups.find((each) => each.id === id)); id = group.group) {
    if (around.includes(group)) break;
    around.push(group);
  }
  return around;
}

/** @type {(contents: Contents, loop?: Loop) => List} */
export function listTransitions(contents, loop) {
  if (!loop) return ["No loop is running."];
  const rows = [loop, ...groupsAround(contents, loop)].flatMap((owner) =>
    owner.transitions.map(({ rule, effect, box }) => ({
      text: rule,
      detail: owner === loop ? effect : `${effect} (from ${owner.name})`,
      box,
    })),
  );
  return rows.length > 0 ? rows : ["This loop has no transitions."];
}

/** @type {(contents: Contents) => List} */
export function listRules({ rules }) {
  const labels = { holds: "Holds", broken: "Broken", unknown: "Undecided" };
  const tones = { holds: "good", broken: "error", unknown: "warning" };
  return rules.map(({ name, claim, status }) => ({
    label: labels[status],
    tone: tones[status],
    text: name,
    detail: claim,
  }));
}

/** @type {(contents: Contents) => List} */
export function listFindings({ findings, summary }) {
  const origin = "Played up to the finding, without scripts.";
  const rows = findings.map(({ isError, place, message, box, witness }) => ({
    label: isError ? "Error" : "Warning",
    tone: isError ? "error" : "warning",
    text: place,
    detail: message,
    box,
    start: witness ? { play: `no-scripts\n${witness}`, origin } : undefined,
  }));
  return [...rows, summary];
}

/** Without case and accents. @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Gives a function that lists what matches, names first. @type {(contents: Contents) => (query: string) => List} */
export function searchIn({ loops, groups, notes }) {
  /** @type {(row: Row, text: string) => {row: Row, text: string}} */
  const entry = (row, text) => ({ row, text: folded(text) });
  const named = loops.map(rowOf);
  const entries = [
    ...loops.map(({ name, id }, index) => entry(named[index], `${name}\n${id}`)),
    ...groups.map(({ name, id, box }) => entry({ text: name, detail: "Group", box }, `${name}\n${id}`)),
    ...loops.map(({ text }, index) => entry(named[index], text)),
    ...notes.map(({ text, box }) => entry({ text: "Note", detail: text, box }, text)),
    ...[...loops, ...groups].flatMap((owner) =>
      owner.transitions.map(({ rule, box }) => entry({ text: rule, detail: owner.name, box }, rule)),
    ),
  ];
  return (query) => {
    const wanted = folded(query.trim());
    const matches = entries.filter(({ text }) => text.includes(wanted));
    const isExact = (/** @type {{text: string}} */ { text }) => text.split("\n").includes(wanted);
    const rows = [...new Set([...matches.filter(isExact), ...matches].map(({ row }) => row))];
    const more = rows.length > mostResults ? [`And ${rows.length - mostResults} more.`] : [];
    return rows.length > 0 ? [...rows.slice(0, mostResults), ...more] : ["Nothing matches."];
  };
}

/** Sets what is between backquotes as code. @type {(parent: Element, text: string) => void} */
function addText(parent, text) {
  text.split(/`([^`]+)`/).forEach((part, index) => element(parent, index % 2 ? "code" : "span", "", part));
}

/**
 * @param {HTMLElement} parent
 * @param {List} list
 * @param {{show: (box: import("./contents.js").Box) => void, play: (start: Start) => void}} actions
 */
export function showList(parent, list, { show, play }) {
  parent.replaceChildren();
  parent.scrollTop = 0;
  for (const item of list) {
    if (typeof item === "string") {
      addText(element(parent, "p", ""), item);
      continue;
    }
    const { label, tone, text, detail, box, start } = item;
    const row = element(parent, "div", "row");
    const body = element(row, box ? "button" : "div", "");
    if (label) element(body, "b", tone ?? "", label);
    element(body, "span", "", text);
    // Only the check's words have code in them. A user's backquotes stay.
    if (detail && label) addText(element(body, "small", ""), detail);
    else if (detail) element(body, "small", "", detail);
    if (box) body.onclick = () => show(box);
    if (start) element(row, "button", "", "Play").onclick = () => play(start);
  }
}
