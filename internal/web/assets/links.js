// Links to pass on: to a game for a friend, and to one's own list for another device.

import { byId } from "../widgets/assets/dom.js";
import { describeSite } from "./api.js";
import { attempt, onClicks, reveal } from "./buttons.js";
import { followLink, makeLink } from "./mine.js";
import { ask, notify } from "./notices.js";
import { explain } from "./request.js";

/**
 * Copies a field's link, and returns the words that say so.
 * @param {HTMLInputElement} field
 */
export async function copyLink(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A page on plain HTTP has no clipboard but this.
    if (!document.execCommand("copy")) return "Copy the selected link by hand.";
  }
  return "The link is copied.";
}

export function offerPrivateLink() {
  const [field, outcome] = [byId("private-link", HTMLInputElement), byId("private-copied", HTMLElement)];
  const show = async () => {
    const [{ url }, { key, sees_all }] = await Promise.all([describeSite(), makeLink()]);
    // Browsers send a fragment to no one, so no proxy can log it.
    field.value = new URL(`/#key=${key}`, url ?? location.href).href;
    outcome.textContent = "";
    reveal({ "private-local": !url, "private-all": sees_all }, "private-link");
    byId("private", HTMLDialogElement).showModal();
  };
  onClicks({
    "open-private": () => attempt("open-private", show),
    "copy-private": async () => (outcome.textContent = await copyLink(field)),
  });
}

/** Follows the private link in the address, if there is one and the person agrees. Returns whether it did. */
export async function followPrivateLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key === null) return false;
  history.replaceState(null, "", location.pathname);
  const question = "Is this link from a device of your own? That device and this browser will share all their games and studies.";
  if (!(await ask(question, "Yes, share them", "No"))) return false;
  try {
    await followLink(key);
    notify("Your games and studies are now on both devices.");
    return true;
  } catch (error) {
    notify(explain(error));
    return false;
  }
}
