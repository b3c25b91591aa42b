// Who is who in a game, and what this browser may do in it.

/** @import { Color } from "../widgets/assets/geometry.js" */
/** @import { Game, TimeControl } from "./api.js" */
/** @typedef {Pick<Game, "players" | "seat" | "setup" | "ending">} Cast */

/** A longer name would push the buttons off a phone's screen. */
const LONGEST_NAME = 20;

export const NAMES = { black: "Black", white: "White" };

/**
 * @param {Color} color
 * @returns {Color}
 */
export function other(color) {
  return color === "black" ? "white" : "black";
}

/**
 * Whether the game is between people at two boards.
 * @param {Cast} game
 */
export function isRemote({ setup }) {
  return setup?.opponent === "friend";
}

/**
 * Whether the engine must keep out of the game.
 * @param {Cast} game
 */
export function isLive(game) {
  return isRemote(game) && !game.ending;
}

/** @param {Cast} game */
export function isWatcher(game) {
  return isRemote(game) && !game.seat;
}

/**
 * Returns the side that this browser plays, unless it plays both or neither.
 * @param {Cast} game
 * @returns {Color | undefined}
 */
export function ownColor({ players, seat }) {
  if (players.white.level) return "black";
  return players.black.level ? "white" : seat;
}

/**
 * Returns what to call a side in a sentence.
 * @param {Cast} game
 * @param {Color} color
 */
export function nameOf({ players }, color) {
  const { name, open } = players[color];
  if (open || name === "Anonymous") return NAMES[color];
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}\u2026` : name;
}

/**
 * Returns the moves that this browser may enter.
 * @param {Game} game
 */
export function ownRoutes(game) {
  return isRemote(game) && game.seat !== game.turn ? [] : game.routes;
}

/**
 * Writes a clock as players do: "5+3".
 * @param {TimeControl} control
 */
export function formatPace({ clock_ms, increment_ms }) {
  return `${Number((clock_ms / 60_000).toFixed(2))}+${increment_ms / 1000}`;
}

/** @param {TimeControl} control */
export function describePace(control) {
  return control.clock_ms ? formatPace(control) : "no clock";
}
