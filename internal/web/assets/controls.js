// Which of a game's controls apply.

import { byId } from "../widgets/assets/dom.js";
import { enable, reveal } from "./buttons.js";
import { isLive, isRemote, isWatcher, ownColor, ownRoutes } from "./roles.js";
import { describeOffer, setText } from "./status.js";

/** @import { Game } from "./api.js" */

/**
 * @param {Game} game
 * @param {{ply: number, offline: boolean}} shown
 */
export function showControls(game, { ply, offline }) {
  const atEnd = ply === game.positions.length - 1;
  const toMove = !offline && ownRoutes(game).length > 0;
  const mayOffer = !offline && !game.offer;
  reveal(applicable(game), "headline");
  enable({
    "take-back": mayOffer && atEnd && game.can_take_back,
    hint: toMove,
    draw: isRemote(game) ? mayOffer && game.can_offer_draw : toMove,
    resign: !offline,
    rematch: mayOffer,
    first: ply > 0,
    previous: ply > 0,
    next: !atEnd,
    last: !atEnd,
  });
  setText("offer-text", describeOffer(game));
  setText("decline", game.offer?.by === game.seat ? "Withdraw" : "Decline");
  const side = ownColor(game) === "white" ? "&bottom=white" : "";
  setLinks({
    save: `/api/games/${game.id}/pdn`,
    review: `/study?game=${game.id}&review${side}`,
    "study-game": `/study?game=${game.id}&ply=${ply}${side}`,
    "next-game": `/games/${game.rematch ?? game.id}`,
  });
  document.body.classList.toggle("over", game.ending !== undefined);
}

/** @param {Game} game */
function applicable(game) {
  const remote = isRemote(game);
  const playing = !game.ending && !game.waiting && !isWatcher(game);
  return {
    "take-back": playing || (!remote && game.can_take_back),
    hint: playing && !remote,
    draw: playing && !game.can_abort,
    resign: playing,
    abort: game.can_abort,
    claim: game.can_claim,
    "play-again": game.ending && game.setup && !remote,
    rematch: game.can_rematch,
    "next-game": game.rematch,
    review: game.can_review,
    "study-game": !isLive(game),
    analysis: !isLive(game),
    "typed-form": playing,
    offer: game.offer && game.seat,
    accept: game.offer?.by !== game.seat,
  };
}

/** @param {Record<string, string>} addresses by the link's id */
function setLinks(addresses) {
  for (const [id, address] of Object.entries(addresses)) byId(id, HTMLAnchorElement).href = address;
}
