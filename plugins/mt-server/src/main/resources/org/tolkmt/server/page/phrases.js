import { byId, createButton, createElement } from "./dom.js";

/**
 * @typedef {import("./api.js").Phrase} Phrase
 * @typedef {import("./api.js").Alternative} Alternative
 * @typedef {{phrase: Phrase, choice: Alternative}} Pick
 */

const container = byId("translation", HTMLElement);
const menu = createElement("div", { id: "choices", role: "group", "aria-label": "Alternatives" });

function closeMenu() {
  menu.previousElementSibling?.setAttribute("aria-expanded", "false");
  menu.remove();
}

container.addEventListener("mouseleave", () => menu.contains(document.activeElement) || closeMenu());
document.addEventListener(
  "click",
  ({ target }) => (target instanceof Node && container.contains(target)) || closeMenu(),
);
document.addEventListener("keydown", ({ key }) => {
  const owner = menu.previousElementSibling;
  if (key !== "Escape" || !(owner instanceof HTMLElement)) return;
  if (menu.contains(document.activeElement)) owner.focus();
  closeMenu();
});

/**
 * Inserts the menu directly after `owner` in the DOM, so that it is next in the tab order.
 *
 * @param {HTMLElement} owner
 * @param {string} source
 * @param {HTMLElement[]} choices
 */
function openMenu(owner, source, choices) {
  if (menu.previousElementSibling === owner) return;
  closeMenu();
  menu.replaceChildren(createElement("strong", { dir: "auto" }, source), ...choices);
  if (!choices.length) menu.append(createElement("em", {}, "no alternatives"));
  owner.after(menu);
  owner.setAttribute("aria-expanded", "true");
  const frame = container.getBoundingClientRect();
  const lastLine = [...owner.getClientRects()].at(-1) ?? frame;
  menu.style.top = `${lastLine.bottom - frame.top}px`;
  menu.style.left = `${Math.max(0, Math.min(lastLine.left - frame.left, frame.width - menu.offsetWidth))}px`;
}

/**
 * Returns each token's character range in the text, which is recased, detokenised and free of BPE markers.
 *
 * @param {import("./api.js").Translation} translation
 */
function findTokenSpans({ text, target_tokens: tokens }) {
  let end = 0;
  return tokens.map((token) => {
    const pattern = new RegExp(token.replace(/(.)@@$/, "$1").replace(/[$()*+./?[\\\]^{|}]/g, "\\$&"), "giu");
    pattern.lastIndex = end;
    const match = pattern.exec(text);
    const start = match?.index ?? end;
    end = start + (match?.[0].length ?? 0);
    return { start, end };
  });
}

/**
 * @param {import("./api.js").Translation | undefined} translation
 * @param {Map<string, Pick>} picks by source span
 * @param {(pick: Pick) => void} onPick
 */
export function showPhrases(translation, picks, onPick) {
  const focused = container.contains(document.activeElement) ? document.activeElement?.getAttribute("data-span") : null;
  closeMenu();
  container.replaceChildren();
  byId("spoken", HTMLElement).textContent = translation?.text ?? "";
  if (!translation) return;
  const tokenSpans = findTokenSpans(translation);
  let position = 0;
  for (const shown of translation.phrases.filter(({ target }) => target[0] < target[1])) {
    const span = String(shown.source);
    // The server lists no alternatives for a forced phrase.
    const phrase = picks.get(span)?.phrase ?? shown;
    const [start, end] = [tokenSpans[shown.target[0]].start, tokenSpans[shown.target[1] - 1].end];
    // A real button could not break across lines, nor take part in right-to-left order.
    const element = createElement(
      "span",
      {
        class: picks.has(span) ? "phrase picked" : "phrase",
        role: "button",
        tabindex: "0",
        "aria-expanded": "false",
        "data-span": span,
      },
      translation.text.slice(start, end),
    );
    /** @param {Alternative} choice */
    const createChoiceButton = (choice) =>
      createButton(
        "plain",
        () => {
          element.focus();
          closeMenu();
          onPick({ phrase, choice });
        },
        choice.text,
      );
    const showMenu = () => openMenu(element, phrase.source_text, phrase.alternatives.map(createChoiceButton));
    element.addEventListener("mouseenter", showMenu);
    element.addEventListener("click", showMenu);
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      showMenu();
      menu.querySelector("button")?.focus();
    });
    container.append(translation.text.slice(position, start), element);
    if (span === focused) element.focus();
    position = end;
  }
  container.append(translation.text.slice(position));
}
