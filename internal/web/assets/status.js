// The words that say how the game stands.

import { byId } from "../widgets/assets/dom.js";

/** @import { Color } from "../widgets/assets/geometry.js" */
/** @import { Game } from "./api.js" */

export const NAMES = { black: "Black", white: "White" };

/**
 * Returns the colour that a person plays against the engine, if the engine plays.
 * @param {Game} game
 * @returns {Color | undefined}
 */
export function humanColor({ players }) {
  if (players.white.level) return "black";
  return players.black.level ? "white" : undefined;
}

/**
 * @param {Game} game
 * @param {number} ply the position on show
 * @param {string} hint a move, or ""
 */
export function showStatus(game, ply, hint) {
  const looksBack = ply < game.positions.length - 1;
  const status = byId("status", HTMLElement);
  status.dataset.ending = game.ending?.reason ?? "";
  setText("headline", headline(game));
  setText("detail", game.ending?.text ?? (looksBack ? "An earlier position." : advice(game, hint)));
  setText("title", game.title);
  setText("comment", game.positions[ply].comment ?? "");
  byId("resume", HTMLElement).hidden = !looksBack || game.ending !== undefined;
  showQuietCount(game);
  document.title = `${headline(game)} \u00b7 Kelso`;
}

/** @param {Game} game */
function headline(game) {
  const human = humanColor(game);
  if (!game.ending) {
    if (!human) return `${NAMES[game.turn]} to move`;
    return game.turn === human ? "Your move" : "Kelso is thinking\u2026";
  }
  const { winner } = game.ending;
  if (!winner) return "Draw";
  if (!human) return `${NAMES[winner]} wins`;
  return winner === human ? "You win" : "Kelso wins";
}

/**
 * @param {Game} game
 * @param {string} hint
 */
function advice({ routes, must_capture, positions }, hint) {
  if (hint) return `Kelso suggests ${hint}.`;
  if (routes.length > 0 && must_capture) return "A marked piece must capture.";
  const last = positions.at(-1)?.move;
  return last ? `Last move: ${last}` : routes.length > 0 ? "Pick a piece, or drag it." : "";
}

/** @param {Game} game */
function showQuietCount({ quiet_plies, quiet_limit, ending }) {
  byId("quiet", HTMLElement).hidden = quiet_plies === 0 || ending !== undefined;
  Object.assign(byId("quiet-bar", HTMLProgressElement), { max: quiet_limit, value: quiet_plies });
  const left = Math.ceil((quiet_limit - quiet_plies) / 2);
  setText("quiet-text", `40-move rule: ${left} ${left === 1 ? "move" : "moves"} left`);
}

/**
 * Leaves unchanged text alone, which screen readers would otherwise repeat.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}
