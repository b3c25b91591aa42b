// What every button needs: no second effect from a double click, and no loss of the focus.

import { byId } from "../widgets/assets/dom.js";
import { notify } from "./notices.js";
import { explain } from "./request.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/** Swallows the second click of a double click, except where one steps through a game. */
export function ignoreDoubleClicks() {
  /** @type {{x: number, y: number, time: number, control?: Element}} */
  let last = { x: 0, y: 0, time: -Infinity };
  let finger = false;
  document.addEventListener("pointerdown", ({ pointerType }) => (finger = pointerType !== "mouse"), { capture: true });
  const swallow = (/** @type {MouseEvent} */ event) => {
    const { target, detail, x, y, timeStamp: time } = event;
    const control = target instanceof Element && target.closest("button, a, label, input");
    if (!control) return;
    // Not every phone counts taps, and the first may have put something else under the finger.
    const sameSpot = finger && detail > 0 && time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
    const stray = (sameSpot || detail === 2) && !control.contains(last.control ?? null) && !last.control?.contains(control);
    const repeated = detail === 2 && control.matches("button, a");
    if (control.ariaDisabled === "true" || ((stray || repeated) && !control.closest(".steps"))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (detail > 0) last = { x, y, time, control };
  };
  document.addEventListener("click", swallow, { capture: true });
}

/** @param {Record<string, () => unknown>} actions by the button's id */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id, HTMLElement).addEventListener("click", action);
}

/**
 * A button that is truly disabled would drop the focus.
 * @param {Record<string, boolean | undefined>} enabled by the button's id
 */
export function enable(enabled) {
  for (const [id, on] of Object.entries(enabled)) byId(id, HTMLElement).ariaDisabled = on ? null : "true";
}

/**
 * @param {Record<string, unknown>} shown by the element's id
 * @param {string} refuge the id of the element that gets the focus if its holder is hidden
 */
export function reveal(shown, refuge) {
  for (const [id, on] of Object.entries(shown)) {
    const element = byId(id, HTMLElement);
    if (!on && element.contains(document.activeElement)) byId(refuge, HTMLElement).focus({ preventScroll: true });
    element.hidden = !on;
  }
}

/**
 * Does a button's work unless it is doing so already, and tells the player if a request fails.
 * @template T
 * @param {string} id
 * @param {() => Promise<T>} work
 * @param {(text: string) => void} [onFailure]
 */
export async function attempt(id, work, onFailure = notify) {
  const button = byId(id, HTMLElement);
  if (button.ariaBusy) return undefined;
  button.ariaBusy = "true";
  notify("");
  try {
    return await work();
  } catch (error) {
    onFailure(explain(error));
    return undefined;
  } finally {
    button.ariaBusy = null;
  }
}
