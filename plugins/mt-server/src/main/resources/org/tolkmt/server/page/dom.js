// Text is inserted only through these functions, as text nodes or attribute values, never as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function createElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function createButton(className, action, ...children) {
  const element = createElement("button", { type: "button", class: className, dir: "auto" }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * @template {HTMLElement} ElementType
 * @param {string} id
 * @param {new () => ElementType} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`no ${type.name} with id ${id}`);
  return element;
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLElement[]} headings
 * @param {HTMLElement[]} rows
 */
export function fillTable(table, headings, rows) {
  table.replaceChildren();
  if (rows.length)
    table.append(createElement("thead", {}, createElement("tr", {}, ...headings)), createElement("tbody", {}, ...rows));
}
