// Reads what `pack` has put into the page: editor/tools/pack/web_bundle.cpp.

/**
 * @typedef {object} PackedFile
 * @property {string} path
 * @property {"data" | "image" | "sound" | "font"} kind
 * @property {number} size
 * @property {number} width Of an image.
 * @property {number} height
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

/**
 * @typedef {object} Bundle
 * @property {string} game The name of the game's file.
 * @property {string} title
 * @property {{width: number, height: number, pixelArt: boolean}} screen
 * @property {Map<string, PackedFile>} files The game's under `/game/`, and the page's own under `/page/`.
 */

/** @param {string} text One byte in each character. */
export function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} id Of an element that holds gzip, in base 64. */
export function unpack(id) {
  const packed = new Blob([bytesOf(atob(document.getElementById(id)?.textContent ?? ""))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @returns {Promise<Bundle>} */
export async function readBundle() {
  const bytes = new Uint8Array(await unpack("loopgraph-files"));
  let end = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const files = new Map();
  for (const file of index.files)
    files.set(file.path, { ...file, bytes: bytes.subarray(end, (end += file.size)) });
  return { ...index, files };
}
