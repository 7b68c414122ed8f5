import { byId, createElement, fillTable } from "./dom.js";

/** The maximum cell count. A larger grid is slow to render and unreadable. */
const MAX_CELLS = 10_000;

/**
 * Renders the alignment matrix: source words are columns, phrase pairs are shaded, and links are dots.
 *
 * @param {import("./api.js").Translation | undefined} translation
 */
export function showGrid(translation) {
  const table = byId("grid", HTMLTableElement);
  if (!translation) return table.replaceChildren();
  const { source_tokens: source, target_tokens: target, phrases, alignment } = translation;
  if (source.length * target.length > MAX_CELLS) {
    return table.replaceChildren(createElement("caption", {}, "Too long to draw."));
  }
  const links = new Set(alignment.map(String));
  const rows = target.map((word, j) => {
    const span = phrases.find(({ target }) => target[0] <= j && j < target[1])?.source ?? [];
    const cells = source.map((_, i) =>
      createElement("td", span[0] <= i && i < span[1] ? { class: "within" } : {}, links.has(`${i},${j}`) ? "●" : ""),
    );
    return createElement("tr", {}, createElement("th", { scope: "row" }, createElement("bdi", {}, word)), ...cells);
  });
  fillTable(
    table,
    [
      createElement("th"),
      ...source.map((word) => createElement("th", { scope: "col" }, createElement("bdi", {}, word))),
    ],
    rows,
  );
}
