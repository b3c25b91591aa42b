// Passing messages and yes-or-no questions.

import { byId } from "../widgets/assets/dom.js";
import { RequestError } from "./api.js";

const NOTICE_MS = 7000;

/**
 * Shows a message for a few seconds.
 * @param {string} text
 */
export function notify(text) {
  const notice = byId("notice", HTMLElement);
  notice.textContent = text;
  for (const animation of notice.getAnimations()) animation.cancel();
  if (text) notice.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.02, 0.95, 1] }, NOTICE_MS);
}

/**
 * Returns the words of a failed request. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof RequestError) return error.message;
  throw error;
}

/**
 * @param {string} question
 * @param {string} yes the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function ask(question, yes) {
  const dialog = byId("question", HTMLDialogElement);
  byId("question-text", HTMLElement).textContent = question;
  byId("question-yes", HTMLElement).textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
