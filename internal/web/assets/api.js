// The server's routes, which docs/play.md describes.

import { post, stream } from "./request.js";

/** @import { Color } from "../widgets/assets/geometry.js" */
/** @import { Score } from "../widgets/assets/score.js" */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version grows with every change
 * @property {string} title
 * @property {Record<Color, {name: string, level?: number}>} players a level marks the engine
 * @property {{fen: string, move?: string, comment?: string}[]} positions the start, then one after each move
 * @property {Color} turn
 * @property {number[][]} routes the moves that a person may enter now
 * @property {boolean} must_capture
 * @property {boolean} can_take_back
 * @property {number} quiet_plies
 * @property {number} quiet_limit
 * @property {Clock} [clock]
 * @property {{winner?: Color, reason: string, text: string}} [ending]
 * @property {boolean} can_review
 * @property {boolean} reviewed
 */

/** @typedef {{black_ms: number, white_ms: number, running?: Color}} Clock */
/** @typedef {{opponent?: string, color?: string, level?: number, start?: string, fen?: string, clock_ms?: number, increment_ms?: number}} Setup */
/** @typedef {{score: Score, pv: string[]}} Line */
/** @typedef {{depth: number, result?: string, chances: {win: number, draw: number, loss: number}, lines: Line[]}} Analysis */
/** @typedef {{ply: number, move: string, score: Score, bestmove: string, best_score: Score, best_pv: string[], mark: string, losing_move: boolean}} Verdict */
/** @typedef {{game: number, title: string, error?: string}} Listing */

/**
 * @param {Setup} setup
 * @returns {Promise<Game>}
 */
export function createGame(setup) {
  return post("/api/games", JSON.stringify(setup));
}

/**
 * @param {Blob} pdn
 * @returns {Promise<Listing[]>}
 */
export function listGames(pdn) {
  return post("/api/pdn/list", pdn);
}

/**
 * @param {Blob} pdn
 * @param {number} number the game's place in the file, from 1
 * @returns {Promise<Game>}
 */
export function loadGame(pdn, number) {
  return post(`/api/pdn/load?game=${number}`, pdn);
}

/**
 * @param {Game} game
 * @param {"move" | "take-back" | "resign" | "draw"} action
 * @param {{move?: string}} [details]
 * @returns {Promise<Game>}
 */
export function act({ id, version }, action, details) {
  return post(`/api/games/${id}/${action}`, JSON.stringify({ version, ...details }));
}

/**
 * @param {Game} game
 * @returns {Promise<{move: string}>}
 */
export function hint({ id, version }) {
  return post(`/api/games/${id}/hint`, JSON.stringify({ version }));
}

/** @param {Game} game */
export function pdnAddress({ id }) {
  return `/api/games/${id}/pdn`;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Game>}
 */
export function watch(id, signal) {
  return stream(`/api/games/${id}/watch`, signal);
}

/**
 * @param {Game} game
 * @param {number} ply
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Analysis>}
 */
export function analyse({ id }, ply, signal) {
  return stream(`/api/games/${id}/analysis?ply=${ply}`, signal);
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Verdict>}
 */
export function review({ id }, signal) {
  return stream(`/api/games/${id}/review`, signal);
}
