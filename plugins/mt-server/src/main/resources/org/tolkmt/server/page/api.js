import { byId } from "./dom.js";

/**
 * @typedef {Record<string, number[] | number>} Vector Dense values by feature, and sparse ones by name.
 * @typedef {{text: string, tokens: string[]}} Alternative
 * @typedef {{source: number[], target: number[], source_text: string, alternatives: Alternative[]}} Phrase
 * @typedef {object} Translation
 * @property {string} text
 * @property {number} score
 * @property {Vector} features
 * @property {string[]} source_tokens
 * @property {string[]} target_tokens
 * @property {Phrase[]} phrases
 * @property {number[][]} alignment
 */

/**
 * @typedef {{learns: boolean, weights: Vector, n_best: Translation[]}} NBestResponse
 */

const DEBOUNCE_MILLIS = 120;
const error = byId("error", HTMLElement);
export const pair = byId("pair", HTMLSelectElement);
export const key = byId("key", HTMLInputElement);

/**
 * @param {string} path
 * @param {RequestInit} request
 */
export async function fetchJson(path, request = {}) {
  try {
    const response = await fetch(path, request);
    const body = await response.json();
    if (response.status === 403) byId("key-field", HTMLElement).hidden = false;
    if (!response.ok) throw new Error(body.error);
    error.hidden = true;
    return body;
  } catch (failure) {
    if (request.signal?.aborted) return null;
    error.textContent = failure instanceof TypeError ? "The server is not responding." : String(failure);
    error.hidden = false;
    return null;
  }
}

/**
 * Posts `parameters` to `path`, with the selected language pair and the API key.
 *
 * @param {string} path
 * @param {object} parameters
 * @param {AbortSignal} [signal]
 */
export function postJson(path, parameters, signal) {
  const [source, target] = pair.value.split(" ");
  const body = JSON.stringify({ ...parameters, source, target, api_key: key.value });
  return fetchJson(path, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
}

/**
 * Returns a debounced function that posts to `path`. Each call aborts the previous request.
 *
 * @template Result
 * @param {string} path
 * @param {(result: Result | null) => void} onResult receives null if parameters is null or the request fails
 * @returns {(parameters: object | null) => void}
 */
export function createDebouncedRequest(path, onResult) {
  let controller = new AbortController();
  return (parameters) => {
    controller.abort();
    controller = new AbortController();
    const signal = controller.signal;
    setTimeout(async () => {
      const result = parameters && (await postJson(path, parameters, signal));
      if (!signal.aborted) onResult(result);
    }, DEBOUNCE_MILLIS);
  };
}
