// @ts-check
// Shows the policies in force, and changes them.

import { ApiError, call } from "./api.js";
import { act, addOptions, find, html, setText } from "./dom.js";
import { settingsOf } from "./types.js";

/** @import { Choice, InForce } from "./types.js" */

/** A list of policies, with the summary and the parameters of the chosen one. */
class Chooser {
  /** The parameters of each policy that is in force or has been edited.
   * @type {Map<string, Record<string, string>>} */
  #parameters = new Map();

  /** @param {string} selector @param {string} field its name in the API @param {Choice[]} choices */
  constructor(selector, field, choices) {
    this.element = find(selector, HTMLElement);
    this.field = field;
    this.choices = choices;
    this.select = find("select", HTMLSelectElement, this.element);
    this.details = find("details", HTMLDetailsElement, this.element);
    addOptions(
      this.select,
      choices.map(({ name }) => name),
    );
    this.select.onchange = () => this.#showChosen();
    this.details.oninput = () => this.#parameters.set(this.select.value, this.#given());
  }

  /** Forgets all edits. @param {string} name @param {Record<string, string>} parameters */
  reset(name, parameters) {
    this.#parameters = new Map([[name, parameters]]);
    this.select.value = name;
    this.#showChosen();
  }

  /** The choice in the API's format. */
  chosen() {
    const name = this.select.value;
    return name ? { ...this.#parameters.get(name), name } : null;
  }

  /** Unfolds and marks the parameter that an error names, if it is here. @param {string} [field] */
  blame(field) {
    for (const input of this.element.querySelectorAll("input")) {
      const wrong = field === input.name || field === `${this.field}.${input.name}`;
      input.ariaInvalid = String(wrong);
      if (wrong) {
        this.details.open = true;
        input.focus();
      }
    }
  }

  #showChosen() {
    const choice = this.choices.find(({ name }) => name === this.select.value);
    const { summary = "", parameters = [] } = choice ?? {};
    const values = this.#parameters.get(this.select.value) ?? {};
    setText(find("p", HTMLElement, this.element), summary);
    this.details.hidden = parameters.length === 0;
    find(".parameters", HTMLElement, this.element).replaceChildren(
      ...parameters.flatMap(({ name, defaultValue, meaning }) => {
        const input = html("input", {
          name,
          placeholder: defaultValue,
          value: values[name] ?? "",
          autocomplete: "off",
        });
        const help = html("p", { id: `${this.field}.${name}`, className: "quiet" }, meaning);
        input.setAttribute("aria-describedby", help.id);
        return [html("label", {}, name, input), help];
      }),
    );
  }

  /** An empty parameter keeps its default. @returns {Record<string, string>} */
  #given() {
    return Object.fromEntries(
      [...this.element.querySelectorAll("input")]
        .map((input) => [input.name, input.value.trim()])
        .filter(([, value]) => value),
    );
  }
}

export class PolicyForm {
  #form = find("#policy", HTMLFormElement);
  #output = find("output", HTMLOutputElement, this.#form);
  #discard = find("#discard", HTMLButtonElement);
  #edited = false;
  /** @type {InForce | undefined} */
  #inForce;

  /** @param {{policies: Choice[], powerPolicies: Choice[]}} choices */
  constructor({ policies, powerPolicies }) {
    this.placement = new Chooser("#placement", "policy", policies);
    this.sleeping = new Chooser("#sleeping", "powerPolicy", powerPolicies);
    this.sleeping.select.prepend(new Option("Left to the placement policy", ""));
    this.#form.oninput = () => {
      this.#edited = true;
      this.#discard.hidden = false;
      this.#output.classList.remove("failed");
      setText(this.#output, "Not applied yet.");
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      act(this.#output, () => this.#apply());
    };
    this.#discard.onclick = () => {
      this.#output.replaceChildren();
      this.placement.select.focus();
      if (this.#inForce) this.#reset(this.#inForce);
    };
  }

  /** Follows changes made elsewhere, but never overwrites an edit. @param {InForce} inForce */
  show(inForce) {
    const { policy, powerPolicy } = inForce;
    setText(
      find("#in-force", HTMLElement),
      policy === powerPolicy ? policy : `${policy}, ${powerPolicy}`,
    );
    const changed = !this.#inForce || settingsOf(this.#inForce) !== settingsOf(inForce);
    this.#inForce = inForce;
    if (changed && !this.#edited) this.#reset(inForce);
  }

  /** @param {InForce} inForce */
  #reset(inForce) {
    this.#edited = false;
    this.#discard.hidden = true;
    this.placement.reset(inForce.policy, inForce.policyParameters);
    this.sleeping.reset(
      inForce.powerPolicyNamed ? inForce.powerPolicy : "",
      inForce.powerPolicyParameters,
    );
  }

  async #apply() {
    const change = { policy: this.placement.chosen(), powerPolicy: this.sleeping.chosen() };
    const inForce = await call("/policy", "PUT", change).catch((error) => {
      const field = error instanceof ApiError ? error.field : undefined;
      for (const chooser of [this.placement, this.sleeping]) chooser.blame(field);
      throw error;
    });
    this.show(inForce);
    this.#reset(inForce);
    return "Applied.";
  }
}
