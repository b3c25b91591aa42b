// The person's games and studies, which the server lists under a cookie.

import { get, post } from "./request.js";

/** @import { Summary } from "./api.js" */
/** @typedef {"games" | "studies"} Kind */
/** @typedef {{id: string, title: string, changed?: string}} StudySummary */
/** @typedef {{kind: Kind, id: string, token?: string, draft?: boolean, time?: Date}} Held */
/** @typedef {[string, {token?: string, title?: string, time?: number}][]} KnownStudies */

// Where the pages of 0.2.0 kept them.
const GAME_PREFIX = "kelso:game:";
const STUDIES = "kelso-studies";
const BATCH = 20;

/** @type {(limit: number) => Promise<Summary[]>} */
export const listGames = (limit) => get(`/api/games?limit=${limit}`);

/** @type {(limit: number) => Promise<StudySummary[]>} */
export const listStudies = (limit) => get(`/api/studies?limit=${limit}`);

/** @type {(kind: Kind, id: string) => Promise<unknown>} */
export const remove = (kind, id) => get(`/api/${kind}/${id}`, { method: "DELETE" });

/** @type {() => Promise<{key: string, sees_all?: boolean}>} */
export const makeLink = () => post("/api/mine/link", {});

/** @type {(key: string) => Promise<unknown>} */
export const followLink = (key) => post("/api/mine/follow", { key });

/** @param {string} [time] */
export function formatTime(time) {
  return time ? new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) : "";
}

/**
 * Hands the server what this browser holds from 0.2.0. What the server does not
 * take stays, since another store may be served at this address another day.
 */
export async function takeIn() {
  try {
    const held = [...heldGames(), ...heldStudies()];
    for (let first = 0; first < held.length; first += BATCH) forget(await post("/api/mine/import", { held: held.slice(first, first + BATCH) }));
  } catch {
    // Storage is switched off, or the server is away. The next visit tries again.
  }
}

/** @returns {Held[]} */
function heldGames() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(GAME_PREFIX));
  return keys.map((key) => ({ kind: "games", id: key.slice(GAME_PREFIX.length), token: JSON.parse(localStorage[key]).token }));
}

/** @returns {Held[]} */
function heldStudies() {
  return knownStudies().flatMap(([id, { token, title, time = 0 }]) => (token ? { kind: "studies", id, token, draft: !title, time: new Date(time) } : []));
}

/** @returns {KnownStudies} */
function knownStudies() {
  return JSON.parse(localStorage.getItem(STUDIES) ?? "[]");
}

/** @param {string[]} ids */
function forget(ids) {
  for (const id of ids) localStorage.removeItem(GAME_PREFIX + id);
  localStorage.setItem(STUDIES, JSON.stringify(knownStudies().map(([id, known]) => [id, ids.includes(id) ? { ...known, token: undefined } : known])));
}
