// What this browser remembers. Storage may be full or switched off; the page then works, and forgets.

/**
 * @typedef {object} Known
 * @property {boolean} [revealed] a problem's answer has been asked for
 * @property {boolean} [flipped] it is a game that the user played as White
 */

const STUDIES = "kelso-studies";
const MOST_KNOWN = 2000;

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(storage, key, fallback) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {unknown} value
 */
export function keep(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // It is forgotten with the page.
  }
}

/**
 * Returns the studies that this browser knows, by their IDs, the latest first.
 * @returns {[string, Known][]}
 */
function knownStudies() {
  return recall("localStorage", STUDIES, []);
}

/**
 * @param {string} id
 * @returns {Known}
 */
export function knownStudy(id) {
  return new Map(knownStudies()).get(id) ?? {};
}

/**
 * @param {string} id
 * @param {Known} changes
 */
export function rememberStudy(id, changes) {
  const others = knownStudies().filter(([other]) => other !== id);
  keep("localStorage", STUDIES, [[id, { ...knownStudy(id), ...changes }], ...others].slice(0, MOST_KNOWN));
}
