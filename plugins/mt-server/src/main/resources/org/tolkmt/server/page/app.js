import { createDebouncedRequest, fetchJson, key, pair, postJson } from "./api.js";
import { byId, createElement } from "./dom.js";
import { showGrid } from "./grid.js";
import { refreshLookups } from "./lookups.js";
import { showPhrases } from "./phrases.js";
import { Ranking } from "./ranking.js";

const N_BEST_SIZE = 30;
const source = byId("source", HTMLTextAreaElement);
const learning = byId("learning", HTMLFormElement);
const correction = byId("correction", HTMLInputElement);
const undo = byId("undo", HTMLElement);

/** @type {Map<string, import("./phrases.js").Pick>} */
const picks = new Map();

const ranking = new Ranking((translation) => {
  correction.value = translation?.text ?? "";
  showGrid(translation);
  showPhrases(translation, picks, (pick) => {
    picks.set(String(pick.phrase.source), pick);
    translate();
  });
});
const requestNBest = createDebouncedRequest(
  "api/n-best",
  (/** @type {import("./api.js").NBestResponse | null} */ response) => {
    learning.hidden = !response?.learns;
    ranking.show(response);
  },
);

function translate() {
  undo.hidden = !picks.size;
  const forcedSpans = [...picks.values()].map(({ phrase, choice }) => ({
    source: phrase.source,
    tokens: choice.tokens,
  }));
  requestNBest(source.value.trim() ? { q: source.value, n: N_BEST_SIZE, picks: forcedSpans } : null);
}

function clearPicksAndTranslate() {
  picks.clear();
  translate();
}

function applyLanguagePair() {
  [source.lang, byId("translation", HTMLElement).lang] = pair.value.split(" ");
  clearPicksAndTranslate();
  refreshLookups();
}

source.addEventListener("input", clearPicksAndTranslate);
undo.addEventListener("click", () => {
  clearPicksAndTranslate();
  source.focus();
});
learning.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await postJson("api/learn", { q: source.value, translation: correction.value })) clearPicksAndTranslate();
});
pair.addEventListener("change", applyLanguagePair);
key.addEventListener("change", applyLanguagePair);
key.form?.addEventListener("submit", (event) => event.preventDefault());

/** @type {{code: string, name: string, targets: string[]}[]} */
const languages = (await fetchJson("languages")) ?? [];
for (const from of languages) {
  for (const to of languages.filter(({ code }) => from.targets.includes(code))) {
    pair.append(createElement("option", { value: `${from.code} ${to.code}` }, `${from.name} → ${to.name}`));
  }
}
if (languages.length) applyLanguagePair();
