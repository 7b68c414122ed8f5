import { byId, createButton, createElement, fillTable } from "./dom.js";

/**
 * @typedef {import("./api.js").Translation} Translation
 * @typedef {import("./api.js").Vector} Vector
 */

/** The n-best list, under weights that the user can change. */
export class Ranking {
  #table = byId("ranking", HTMLTableElement);
  #sliders = byId("weights", HTMLElement);
  /** @type {Translation[]} */
  #translations = [];
  /** @type {Vector} */
  #tuned = {};
  /** @type {Vector} */
  #weights = {};
  #onShow;

  /** @param {(translation: Translation | undefined) => void} onShow */
  constructor(onShow) {
    this.#onShow = onShow;
    byId("reset", HTMLElement).addEventListener("click", () => {
      this.#reset();
      this.#rank();
    });
  }

  /**
   * Shows a new n-best list. The sliders are reset only if the model's weights have changed.
   *
   * @param {import("./api.js").NBestResponse | null} response
   */
  show(response) {
    this.#translations = response?.n_best ?? [];
    if (response && JSON.stringify(response.weights) !== JSON.stringify(this.#tuned)) {
      this.#tuned = response.weights;
      this.#reset();
    }
    this.#rank();
  }

  #reset() {
    this.#weights = structuredClone(this.#tuned);
    this.#sliders.replaceChildren();
    for (const [name, weights] of Object.entries(this.#weights)) {
      if (!Array.isArray(weights)) continue;
      this.#sliders.append(
        ...weights.map((_, k) => this.#createSlider(weights.length > 1 ? `${name} ${k + 1}` : name, weights, k)),
      );
    }
  }

  /**
   * @param {string} name
   * @param {number[]} weights
   * @param {number} k
   */
  #createSlider(name, weights, k) {
    const limit = Math.max(0.5, Math.ceil(4 * Math.abs(weights[k])) / 2);
    const slider = createElement("input", {
      type: "range",
      min: `${-limit}`,
      max: `${limit}`,
      step: "any",
      value: `${weights[k]}`,
    });
    const shown = createElement("output", { "aria-hidden": "true" }, weights[k].toFixed(3));
    slider.addEventListener("input", () => {
      weights[k] = slider.valueAsNumber;
      shown.value = weights[k].toFixed(3);
      this.#rank();
    });
    return createElement("label", {}, name, slider, shown);
  }

  /**
   * Returns each feature's weighted score. Sparse values have names of the form `feature:key`.
   *
   * @param {Translation} translation
   */
  #computeContributions({ features }) {
    /** @type {Map<string, number>} */
    const contributions = new Map();
    for (const [name, values] of Object.entries(features)) {
      const weights = [this.#weights[name] ?? 0].flat();
      const feature = Array.isArray(values) ? name : name.split(":")[0];
      contributions.set(
        feature,
        [values].flat().reduce((sum, value, k) => sum + value * weights[k], contributions.get(feature) ?? 0),
      );
    }
    return contributions;
  }

  #rank() {
    const ranked = this.#translations
      .map((translation) => {
        const contributions = this.#computeContributions(translation);
        return { translation, contributions, score: [...contributions.values()].reduce((a, b) => a + b, 0) };
      })
      .sort((a, b) => b.score - a.score);
    const first = [...(ranked[0]?.contributions ?? [])];
    /** @param {number} rank */
    const selectRow = (rank) => {
      for (const [k, row] of rows.entries()) row.classList.toggle("shown", k === rank);
      this.#onShow(ranked[rank]?.translation);
    };
    const rows = ranked.map(({ translation, contributions, score }, rank) =>
      createElement(
        "tr",
        {},
        createElement(
          "td",
          { class: "words" },
          createButton("plain row", () => selectRow(rank), translation.text),
        ),
        createElement("td", {}, score.toFixed(2)),
        ...first.map(([name, contribution]) =>
          rank
            ? createDifferenceCell(contributions.get(name) ?? 0, contribution)
            : createElement("td", {}, contribution.toFixed(2)),
        ),
      ),
    );
    const names = ["score", ...first.map(([name]) => name)];
    fillTable(
      this.#table,
      [createElement("th", { class: "words" }, "translation"), ...names.map((name) => createElement("th", {}, name))],
      rows,
    );
    selectRow(0);
  }
}

/**
 * @param {number} contribution
 * @param {number} baseline
 */
function createDifferenceCell(contribution, baseline) {
  const gain = contribution - baseline;
  const title = contribution.toFixed(3);
  if (Math.abs(gain) < 0.005) return createElement("td", { title }, "·");
  return createElement("td", { title, class: gain > 0 ? "gain" : "loss" }, `${gain > 0 ? "+" : ""}${gain.toFixed(2)}`);
}
