// The server's routes, which docs/reference/web.md describes.

import { tokenOf } from "./library.js";
import { get, post, request, stream } from "./request.js";

/** @import { Color } from "../widgets/assets/geometry.js" */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version grows with every change
 * @property {string} title
 * @property {Record<Color, Player>} players
 * @property {{fen: string, move?: string, comment?: string}[]} positions the start, then one after each move
 * @property {Color} turn
 * @property {number[][]} routes the moves that the person to move may enter
 * @property {boolean} must_capture
 * @property {boolean} can_take_back
 * @property {number} quiet_plies
 * @property {number} quiet_limit
 * @property {Clock} [clock]
 * @property {Ending} [ending]
 * @property {boolean} can_review
 * @property {Setup} [setup] makes the same game again
 * @property {string} [trouble]
 * @property {boolean} [waiting] for someone to take a seat
 * @property {{kind: "draw" | "take-back" | "rematch", by: Color}} [offer]
 * @property {string} [rematch] the next game's id
 * @property {Color} [seat] this browser's
 * @property {string} [token]
 * @property {boolean} [can_offer_draw]
 * @property {boolean} [can_abort]
 * @property {boolean} [can_claim]
 * @property {boolean} [can_rematch]
 */

/** @typedef {{name: string, level?: number, open?: boolean, connected?: boolean}} Player a level marks a bot */
/** @typedef {{winner?: Color, reason: string, text: string}} Ending */
/** @typedef {{black_ms: number, white_ms: number, running?: Color}} Clock */
/** @typedef {{clock_ms: number, increment_ms: number}} TimeControl */
/** @typedef {TimeControl & {opponent: string, color?: string, name?: string, level?: number, start?: string, fen?: string, moves?: string}} Setup */
/** @typedef {Pick<Game, "id" | "players" | "turn" | "setup" | "ending" | "waiting" | "rematch"> & {created: string, fen: string}} Summary */
/** @typedef {{level: number, name: string, style: string}} Bot */
/** @typedef {{url?: string, bots: Bot[], sought: TimeControl[]}} Site */
/** @typedef {"move" | "take-back" | "resign" | "draw" | "rematch" | "decline" | "abort" | "claim"} Action */

/** @returns {Promise<Site>} */
export function describeSite() {
  return get("/api/site");
}

/**
 * @param {string[]} ids
 * @returns {Promise<Summary[]>} of the games that the server knows
 */
export function summarise(ids) {
  return get(`/api/games?ids=${ids.join(",")}`);
}

/**
 * @param {Setup} setup
 * @returns {Promise<Game>}
 */
export function createGame(setup) {
  return post("/api/games", { ...setup, playable: true });
}

/**
 * @param {string} id
 * @returns {Promise<Game>}
 */
export function getGame(id) {
  return get(`/api/games/${id}`, asPlayer(id));
}

/**
 * @param {string} id
 * @param {string} name
 * @returns {Promise<Game>}
 */
export function join(id, name) {
  return post(`/api/games/${id}/join`, { name }, asPlayer(id));
}

/**
 * Waits for a partner, for as long as it takes.
 * @param {TimeControl & {name: string, seeker: string}} wish
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function seek(wish, signal) {
  return (await request("/api/seek", { method: "POST", body: JSON.stringify(wish), signal })).json();
}

/**
 * @param {Game} game
 * @param {Action} action
 * @param {{move?: string, color?: Color}} [details]
 * @returns {Promise<Game>}
 */
export function act({ id, version }, action, details) {
  return post(`/api/games/${id}/${action}`, { version, ...details }, asPlayer(id));
}

/**
 * @param {Game} game
 * @returns {Promise<{move: string}>}
 */
export function hint({ id, version }) {
  // The server may be set to think for longer than any limit here.
  return post(`/api/games/${id}/hint`, { version }, { signal: null });
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => void} onPulse
 * @returns {AsyncGenerator<Game>}
 */
export function watch(id, signal, onPulse) {
  return stream(`/api/games/${id}/watch?pulse`, signal, asPlayer(id), onPulse);
}

/**
 * @param {string} id
 * @returns {RequestInit}
 */
function asPlayer(id) {
  const token = tokenOf(id);
  return token ? { headers: { Authorization: `Bearer ${token}` } } : {};
}
