// @ts-check
// Asks for the API's token, and keeps it for as long as the tab is open.

import { find } from "./dom.js";

const KEY = "isobar-token";
const dialog = find("#token", HTMLDialogElement);
const input = find("input", HTMLInputElement, dialog);

/** @type {(() => void)[]} */
const waiting = [];

export const storedToken = () => sessionStorage.getItem(KEY);

/**
 * Resolves when there is another token to try.
 * @param {string | null} refused
 * @returns {Promise<void>}
 */
export async function askForToken(refused) {
  if (refused !== storedToken()) return;
  find("output", HTMLOutputElement, dialog).value = refused ? "The broker refused that token." : "";
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => waiting.push(resolve));
}

find("form", HTMLFormElement, dialog).addEventListener("submit", () => {
  sessionStorage.setItem(KEY, input.value.trim());
  input.value = "";
});

// Escape retries too, so the next 401 reopens the dialog: every request needs the token.
dialog.addEventListener("close", () => waiting.splice(0).forEach((retry) => retry()));
