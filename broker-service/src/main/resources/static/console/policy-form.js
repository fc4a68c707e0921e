// @ts-check
// Shows the policies in force, and changes them.

import { call } from "./api.js";
import { act, addOptions, find, html, setText } from "./dom.js";

/** @import { Choice, InForce } from "./types.js" */

/** A list of policies, with the summary and the parameters of the chosen one. */
class Chooser {
  /** @param {string} selector @param {Choice[]} choices */
  constructor(selector, choices) {
    this.element = find(selector, HTMLElement);
    this.choices = choices;
    this.select = find("select", HTMLSelectElement, this.element);
    addOptions(
      this.select,
      choices.map(({ name }) => name),
    );
    this.select.onchange = () => this.choose(this.select.value, {});
  }

  /** @param {string} name @param {Record<string, string>} values */
  choose(name, values) {
    const { summary = "", parameters = [] } = this.choices.find((each) => each.name === name) ?? {};
    this.select.value = name;
    setText(find("p", HTMLElement, this.element), summary);
    find("details", HTMLElement, this.element).hidden = parameters.length === 0;
    find(".fields", HTMLElement, this.element).replaceChildren(
      ...parameters.map(({ name, defaultValue, meaning }) =>
        html(
          "label",
          { title: meaning },
          name,
          html("input", {
            name,
            title: meaning,
            placeholder: defaultValue,
            value: values[name] ?? "",
            autocomplete: "off",
          }),
        ),
      ),
    );
  }

  /** The choice in the API's format. An empty parameter keeps its default. */
  chosen() {
    const given = [...this.element.querySelectorAll("input")]
      .map((input) => [input.name, input.value.trim()])
      .filter(([, value]) => value);
    return this.select.value ? { ...Object.fromEntries(given), name: this.select.value } : null;
  }
}

export class PolicyForm {
  #shown = "";
  #edited = false;

  /** @param {{policies: Choice[], powerPolicies: Choice[]}} choices */
  constructor({ policies, powerPolicies }) {
    const form = find("#policy", HTMLFormElement);
    this.output = find("output", HTMLOutputElement, form);
    this.placement = new Chooser("#placement", policies);
    this.sleeping = new Chooser("#sleeping", powerPolicies);
    this.sleeping.select.prepend(new Option("Left to the placement policy", ""));
    form.oninput = () => {
      this.#edited = true;
      this.output.classList.remove("failed");
      setText(this.output, "Not applied yet.");
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      act(this.output, () => this.#apply());
    };
  }

  /** Follows changes made elsewhere, but never overwrites an edit. @param {InForce} inForce */
  show(inForce) {
    const { policy, powerPolicy } = inForce;
    setText(
      find("#in-force", HTMLElement),
      policy === powerPolicy ? policy : `${policy}, ${powerPolicy}`,
    );
    if (this.#edited || this.#shown === JSON.stringify(inForce)) return;
    this.#shown = JSON.stringify(inForce);
    this.placement.choose(policy, inForce.policyParameters);
    this.sleeping.choose(
      inForce.powerPolicyNamed ? powerPolicy : "",
      inForce.powerPolicyParameters,
    );
  }

  async #apply() {
    const change = { policy: this.placement.chosen(), powerPolicy: this.sleeping.chosen() };
    const inForce = await call("/policy", "PUT", change);
    this.#edited = false;
    this.show(inForce);
    return "Applied.";
  }
}
