import { createDebouncedRequest } from "./api.js";
import { byId, createButton, createElement, fillTable } from "./dom.js";

const phrase = byId("phrase", HTMLInputElement);
const prefix = byId("prefix", HTMLInputElement);

/** @param {{translations: {text: string, feature: string, values: number[], score: number}[]} | null} response */
function showEntries(response) {
  const table = byId("entries", HTMLTableElement);
  const rows = (response?.translations ?? []).map(({ text, feature, values, score }) =>
    createElement(
      "tr",
      {},
      createElement("td", { class: "words" }, createElement("bdi", {}, text)),
      createElement("td", {}, feature),
      createElement("td", {}, values.map((value) => value.toFixed(2)).join(" ")),
      createElement("td", {}, score.toFixed(2)),
    ),
  );
  fillTable(
    table,
    [
      createElement("th", { class: "words" }, "translation"),
      ...["from", "values", "score"].map((name) => createElement("th", {}, name)),
    ],
    rows,
  );
  if (response && !rows.length) table.append(createElement("caption", {}, "The model has no such phrase."));
}

/** @param {{words: {word: string, probability: number}[]} | null} response */
function showWords(response) {
  const list = byId("next", HTMLElement);
  const words = (response?.words ?? []).map(({ word, probability }) => {
    const append = () => {
      prefix.value = `${prefix.value.trimEnd()} ${word}`.trim();
      prefix.focus();
      predictNextWords();
    };
    const element = createButton(
      "",
      append,
      createElement("bdi", {}, word || "(end)"),
      " ",
      createElement("small", {}, `${(100 * probability).toFixed(1)}%`),
    );
    element.disabled = !word;
    return element;
  });
  list.replaceChildren(...(response && !words.length ? ["This model has no language model."] : words));
}

const requestEntries = createDebouncedRequest("api/phrases", showEntries);
const requestNextWords = createDebouncedRequest("api/next-words", showWords);
const searchPhraseTable = () => requestEntries(phrase.value.trim() ? { q: phrase.value } : null);
const predictNextWords = () => requestNextWords({ prefix: prefix.value, n: 12 });

phrase.addEventListener("input", searchPhraseTable);
prefix.addEventListener("input", predictNextWords);

export function refreshLookups() {
  searchPhraseTable();
  predictNextWords();
}
