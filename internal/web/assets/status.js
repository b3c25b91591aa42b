// The words that say how the game stands.

import { byId } from "../widgets/assets/dom.js";
import { NAMES, describePace, isLive, isWatcher, nameOf, other, ownColor, ownRoutes } from "./roles.js";

/** @import { Game } from "./api.js" */
/** @import { Cast } from "./roles.js" */

const OFFERS = {
  draw: { theirs: "offers a draw", ours: "You have offered a draw" },
  "take-back": { theirs: "asks to take a move back", ours: "You have asked to take back" },
  rematch: { theirs: "offers a rematch", ours: "You have offered a rematch" },
};

/**
 * @param {Game} game
 * @param {{ply: number, advice: string, offline: boolean}} shown the position on show, and any word on the move being made
 */
export function showStatus(game, { ply, advice, offline }) {
  const looksBack = ply < game.positions.length - 1 && !game.ending;
  const cutOff = offline && !game.ending;
  const heading = cutOff ? "Not connected" : headline(game);
  setText("headline", heading);
  byId("offer-text", HTMLElement).dataset.headline = heading;
  if (cutOff) setText("detail", `Trying again\u2026${game.clock?.running ? " The clock runs unless the server is down." : ""}`);
  else setText("detail", looksBack ? "An earlier position." : (game.ending?.text ?? (advice || situation(game))));
  setText("title", game.title || about(game));
  setText("comment", game.positions[ply].comment ?? "");
  byId("resume", HTMLElement).hidden = !looksBack;
  showQuietCount(game);
  document.title = `${heading} \u00b7 Kelso`;
}

/** @param {Cast & Pick<Game, "turn" | "waiting">} game */
export function headline(game) {
  const { ending, turn, players, waiting } = game;
  const own = ownColor(game);
  if (ending?.reason === "aborted") return "Game aborted";
  if (ending) return !ending.winner ? "Draw" : ending.winner === own ? "You win" : `${nameOf(game, ending.winner)} wins`;
  if (waiting) return own ? "Waiting for your friend" : "You are invited";
  if (turn === own) return "Your move";
  return players[turn].level ? `${players[turn].name} is thinking\u2026` : `${own ? nameOf(game, turn) : NAMES[turn]} to move`;
}

/** @param {Cast & Pick<Game, "offer">} game */
export function describeOffer(game) {
  const { offer, seat } = game;
  if (!offer) return "";
  return offer.by === seat ? `${OFFERS[offer.kind].ours}.` : `${nameOf(game, offer.by)} ${OFFERS[offer.kind].theirs}.`;
}

/** @param {number} ms */
function inWords(ms) {
  const minutes = Math.ceil(ms / 60_000);
  const format = new Intl.RelativeTimeFormat("en");
  if (minutes < 120) return format.format(minutes, "minute");
  return minutes < 48 * 60 ? format.format(Math.round(minutes / 60), "hour") : format.format(Math.round(minutes / 24 / 60), "day");
}

/** @param {Game} game */
function situation(game) {
  const { seat, players, positions, clock } = game;
  if (game.waiting) return "";
  const toMove = ownRoutes(game).length > 0;
  if (toMove && game.must_capture) return "A marked piece must capture.";
  if (game.can_claim) return `${nameOf(game, game.turn)} has left the game.`;
  if (seat && !toMove && game.claim_in_ms && !players[other(seat)].connected) return `With no move, you can claim the win ${inWords(game.claim_in_ms)}.`;
  if (seat && clock && !clock.running) return "The clock waits until you are both here.";
  const last = positions.at(-1)?.move;
  return last ? `Last move: ${last}` : toMove ? "Pick a piece, or drag it." : "";
}

/** @param {Game} game */
function about(game) {
  const pace = game.setup?.clock_ms ? `Clock ${describePace(game.setup)}` : isLive(game) ? "A week for each move" : "No clock";
  return isLive(game) && isWatcher(game) && !game.waiting ? `You are watching \u00b7 ${pace}` : pace;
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
