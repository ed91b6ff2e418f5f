const defaultFamily = "loopgraph-default";

/** The page's fonts, as the browser knows them. */
export class Fonts {
  /** @type {Map<string, string>} By path. */
  #families = new Map();

  /** @param {Iterable<import("./bundle.js").PackedFile>} files */
  async load(files) {
    const loading = [...files]
      .filter((file) => file.kind === "font")
      .map(async ({ path, bytes }, index) => {
        const isDefault = path.startsWith("/page/");
        const family = isDefault ? defaultFamily : `loopgraph-${index}`;
        const weight = isDefault && path.includes("Bold") ? "700" : "500";
        try {
          document.fonts.add(await new FontFace(family, bytes, { weight }).load());
          this.#families.set(path, family);
        } catch {
          console.warn(`This browser refuses the font ${path}.`);
        }
      });
    await Promise.all(loading);
  }

  /**
   * As CSS has it.
   * @param {string} path Empty for the default font.
   * @param {number} size
   * @param {boolean} isBold
   */
  css(path, size, isBold) {
    const own = this.#families.get(`/game/${path}`);
    return `${isBold && !own ? 700 : 500} ${size}px ${own ? `${own},` : ""}${defaultFamily},sans-serif`;
  }
}
