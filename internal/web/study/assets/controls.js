// Small things that the page's buttons, forms and lists share.

import { html } from "../../widgets/assets/dom.js";

/** @import { Listing } from "./api.js" */

/**
 * A button that is off keeps the focus, as a disabled one would not.
 * @param {HTMLElement} button
 * @param {boolean} on
 */
export function enable(button, on) {
  button.ariaDisabled = String(!on);
}

/**
 * @param {HTMLElement} button
 * @param {(event: MouseEvent) => unknown} action
 */
export function onClick(button, action) {
  button.addEventListener("click", (event) => button.ariaDisabled !== "true" && action(event));
}

/**
 * Runs a form's action in place of its submission, and not again until it has finished.
 * @param {HTMLFormElement} form
 * @param {() => Promise<unknown>} action
 */
export function onSubmit(form, action) {
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await action().finally(() => (busy = false));
  });
}

/**
 * Returns a form's field, or its group of radio buttons, which has a value too.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * @param {string} address
 * @param {string} [name] the file's, unless the server gives one
 */
export function download(address, name = "") {
  html("a", { href: address, download: name }).click();
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Returns the button by which a game of a collection is chosen.
 * @param {Listing} listing
 */
export function gameButton({ number, title, about, fault, unreadable, ply = 0, move }) {
  const button = html("button", { type: "button", "data-number": number, "data-ply": ply });
  if (move) button.append(html("span", { class: "move" }, move));
  button.append(html("span", { class: "muted" }, `${number}. `), title, html("small", { class: "muted" }, about));
  if (fault) button.append(html("small", { class: "blunder" }, fault));
  if (unreadable) enable(button, false);
  return button;
}
