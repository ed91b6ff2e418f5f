// What `export` has put into the page: editor/picture/document_contents.cpp.

import { unpack } from "../page/bundle.js";

/** @typedef {[x: number, y: number, width: number, height: number]} Box In the picture. */

/**
 * @typedef {object} Owner A loop or a group.
 * @property {string} id
 * @property {string} name
 * @property {string} group
 * @property {Box} box That of the collapsed group, if it is hidden.
 * @property {boolean} isHidden
 * @property {{rule: string, effect: string, box: Box | null}[]} transitions
 */
/** @typedef {Owner & {text: string, play: string, startsAlone: boolean}} Loop */
/** @typedef {Owner & {isCollapsed: boolean}} Group */

/**
 * @typedef {object} Finding
 * @property {boolean} isError
 * @property {string} place
 * @property {string} message
 * @property {Box | null} box
 * @property {string} witness A play file that shows it, or nothing.
 */

/**
 * @typedef {object} Contents
 * @property {string} title
 * @property {string} start
 * @property {string} aspectRatio Of the game's screen.
 * @property {string} svg
 * @property {Box} bounds
 * @property {Loop[]} loops
 * @property {Group[]} groups
 * @property {{text: string, box: Box}[]} notes
 * @property {{name: string, claim: string, status: "unknown" | "holds" | "broken"}[]} rules
 * @property {Finding[]} findings
 * @property {string} summary What the check has proved.
 */

/** @returns {Promise<Contents>} */
export async function readContents() {
  return JSON.parse(new TextDecoder().decode(await unpack("loopgraph-document")));
}
