// Passing messages, lasting trouble and questions.

import { html } from "../widgets/assets/dom.js";

const NOTICE_MS = 7000;

const notice = html("p", { id: "notice", role: "status" });
// As a popover it shows above a dialog too.
const banner = html("p", { id: "trouble", role: "alert", popover: "manual" });
/** @type {Map<unknown, string>} */
const troubles = new Map();
document.body.append(notice, banner);

/**
 * Shows a message for a few seconds.
 * @param {string} text
 */
export function notify(text) {
  notice.textContent = text;
  for (const animation of notice.getAnimations()) animation.cancel();
  if (text) notice.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.02, 0.95, 1] }, NOTICE_MS);
}

/**
 * Shows a message until its cause is given an empty one. The oldest is shown first.
 * @param {unknown} cause
 * @param {string} text
 */
export function showTrouble(cause, text) {
  if (text) troubles.set(cause, text);
  else troubles.delete(cause);
  const [shown = ""] = troubles.values();
  if (banner.textContent !== shown) banner.textContent = shown;
  banner.togglePopover(shown !== "");
}

/**
 * Puts a question, and returns the index of the answer chosen, or -1.
 * @param {string} question
 * @param {string[]} answers
 * @param {string} [no] the label of the button that chooses none
 * @returns {Promise<number>}
 */
export function choose(question, answers, no = "Cancel") {
  const buttons = answers.map((label, value) => html("button", { class: "primary", value }, label));
  buttons[0].id = "question-yes";
  const footer = html("footer", {}, html("button", { id: "question-no" }, no), ...buttons);
  const form = html("form", { method: "dialog" }, html("h2", { id: "question-text" }, question), footer);
  const dialog = html("dialog", { id: "question", "aria-labelledby": "question-text" }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "" ? -1 : Number(dialog.returnValue));
    });
  });
}

/**
 * @param {string} question
 * @param {string} yes the label of the button that agrees
 * @param {string} [no]
 */
export async function ask(question, yes, no) {
  return (await choose(question, [yes], no)) === 0;
}
