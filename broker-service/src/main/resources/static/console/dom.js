// @ts-check
// DOM helpers. Text only ever becomes text nodes, so no id or name can turn into markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Leaves unchanged text alone, so that it stays selected and screen readers do not repeat it.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The state of a job or a site, coloured by the style sheet. @param {string} state */
export const badge = (state) => html("span", { className: `badge ${state}` }, state);

/** @param {HTMLSelectElement} select @param {string[]} names */
export function addOptions(select, names) {
  select.append(...names.map((name) => new Option(name, name)));
}

/**
 * Runs a control's action unless one is running, and shows its result or error in `output`.
 * @param {HTMLOutputElement} output
 * @param {() => Promise<Node | string>} action
 */
export async function act(output, action) {
  if (output.ariaBusy === "true") return;
  output.ariaBusy = "true";
  output.replaceChildren();
  try {
    output.replaceChildren(await action());
    output.classList.remove("failed");
  } catch (error) {
    output.replaceChildren(messageOf(error));
    output.classList.add("failed");
  } finally {
    output.ariaBusy = "false";
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Past this many sites, colours cannot tell them apart. */
export const MOST_COLOURS = 6;

/** The CSS custom property of a site's colour. @param {number} site @param {number} sites */
export const siteColour = (site, sites) => `--series-${sites > MOST_COLOURS ? 0 : site}`;
