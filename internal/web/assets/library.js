// This browser's games, and the tokens of its seats. Each game has a key of its
// own, so that two tabs never write over each other's.

import { notify } from "./notices.js";

/** @import { Color } from "../widgets/assets/geometry.js" */
/** @typedef {{id: string, added: number, token?: string, seat?: Color}} Entry */

const PREFIX = "kelso:game:";

/** @type {Map<string, Entry>} what the browser would not store */
const unstored = new Map();

/** @param {{id: string, token?: string, seat?: Color}} game */
export function keep({ id, token, seat }) {
  if (entryOf(id)) return;
  const entry = { id, added: Date.now(), token, seat };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(entry));
  } catch {
    unstored.set(id, entry);
    if (token) notify("This browser stores nothing, so you lose your seat if you reload the page.");
  }
}

/**
 * Keeps a game's rematch, in which the same token holds the other seat.
 * @param {{id: string, rematch?: string}} game
 */
export function keepRematch({ id, rematch }) {
  const { token, seat } = entryOf(id) ?? {};
  if (rematch && token) keep({ id: rematch, token, seat: seat === "black" ? "white" : "black" });
}

/** @param {string} id */
export function tokenOf(id) {
  return entryOf(id)?.token;
}

/** Returns the games, the newest first. */
export function entries() {
  const ids = [...storedKeys().filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)), ...unstored.keys()];
  return ids.flatMap((id) => entryOf(id) ?? []).sort((a, b) => b.added - a.added);
}

/**
 * @param {string} id
 * @returns {Entry | undefined}
 */
function entryOf(id) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
  } catch {
    return unstored.get(id);
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
