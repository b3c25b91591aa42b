// The server's routes, which docs/reference/web.md describes.

import { tokenOf } from "./tokens.js";
import { GIVE_UP_MS, get, post, request, stream } from "./request.js";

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
 * @property {number} think_ms the longest search for a hint
 * @property {boolean} [waiting] for someone to take a seat
 * @property {{kind: "draw" | "take-back" | "rematch", by: Color}} [offer]
 * @property {string} [rematch] the next game's id
 * @property {Color} [seat] this browser's
 * @property {string} [token]
 * @property {boolean} [can_offer_draw]
 * @property {boolean} [can_abort]
 * @property {boolean} [can_claim]
 * @property {number} [claim_in_ms]
 * @property {boolean} [can_rematch]
 */

/** @typedef {{name: string, level?: number, open?: boolean, connected?: boolean}} Player a level marks a bot */
/** @typedef {{winner?: Color, reason: string, text: string}} Ending */
/** @typedef {{black_ms: number, white_ms: number, running?: Color}} Clock */
/** @typedef {{clock_ms: number, increment_ms: number}} TimeControl */
/** @typedef {TimeControl & {opponent: string, color?: string, name?: string, level?: number, start?: string, fen?: string, moves?: string}} Setup */
/** @typedef {Pick<Game, "id" | "title" | "players" | "turn" | "setup" | "ending" | "waiting" | "offer" | "seat"> & {created: string, fen: string, due?: boolean}} Summary */
/** @typedef {{level: number, name: string, style: string}} Bot */
/** @typedef {{url?: string, bots: Bot[], sought: TimeControl[], endless?: boolean, builds_tables?: boolean}} Site */
/** @typedef {"move" | "take-back" | "resign" | "draw" | "rematch" | "decline" | "abort" | "claim"} Action */

/** @returns {Promise<Site>} */
export function describeSite() {
  return get("/api/site");
}

/**
 * @param {Setup} setup
 * @returns {Promise<Game>}
 */
export function createGame(setup) {
  return post("/api/games", { ...setup, playable: true });
}

/**
 * Asks for a game as one who is looking at it, which starts a clock that waits for that.
 * @param {string} id
 * @returns {Promise<Game>}
 */
export function getGame(id) {
  return get(`/api/games/${id}`, asPlayer(id));
}

/**
 * @param {string} id
 * @returns {Promise<Game>}
 */
export function poll(id) {
  return get(`/api/games/${id}?unseen`, asPlayer(id));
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
  return (await request("/api/seek?unseen", { method: "POST", body: JSON.stringify(wish), signal })).json();
}

/**
 * @param {Game} game
 * @param {Action} action
 * @param {{move?: string, color?: Color}} [details]
 * @returns {Promise<Game>}
 */
export function act({ id, version, think_ms }, action, details) {
  const limit = action === "draw" ? afterThought(think_ms) : {};
  return post(`/api/games/${id}/${action}`, { version, ...details }, { ...asPlayer(id), ...limit });
}

/**
 * @param {Game} game
 * @returns {Promise<{move: string}>}
 */
export function hint({ id, version, think_ms }) {
  return post(`/api/games/${id}/hint`, { version }, afterThought(think_ms));
}

/**
 * Returns the time limit of a request that sets the engine thinking.
 * @param {number} thinkMS
 */
function afterThought(thinkMS) {
  return { signal: AbortSignal.timeout(thinkMS + GIVE_UP_MS) };
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => void} onPulse
 * @returns {AsyncGenerator<Game>}
 */
export function watch(id, signal, onPulse) {
  return stream(`/api/games/${id}/watch?pulse&unseen`, signal, asPlayer(id), onPulse);
}

/**
 * @param {string} id
 * @returns {RequestInit}
 */
function asPlayer(id) {
  const token = tokenOf(id);
  return token ? { headers: { Authorization: `Bearer ${token}` } } : {};
}
