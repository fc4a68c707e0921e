// @ts-check
// Guards against clicks that were not meant.

import { find, setText } from "./dom.js";

const dialog = find("#confirm", HTMLDialogElement);

/**
 * Asks before an action that cannot be undone. Escape and Enter both decline.
 * @param {string} question @param {string} consequence @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  setText(find("h2", HTMLElement, dialog), question);
  setText(find("p", HTMLElement, dialog), consequence);
  setText(find("[value=yes]", HTMLElement, dialog), verb);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** Makes a double click or a held Enter press once. By the second press, the button may mean the
 * opposite, or a dialog's button may be in its place. */
export function ignoreRepeatedPresses() {
  /** @param {Event} event */
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {Event} event */
  const guarded = ({ target }) =>
    target instanceof Element && target.closest("button:not(.repeatable)") !== null;
  addEventListener("click", (event) => event.detail > 1 && guarded(event) && ignore(event), true);
  // On the backdrop, the second press would take the focus from the button that declines.
  dialog.addEventListener("mousedown", (event) => event.detail > 1 && ignore(event));
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && ignore(event),
    true,
  );
}
