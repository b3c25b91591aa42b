// The person's games and studies on the first screen.

import { byId, html, svg } from "../widgets/assets/dom.js";
import { CELL, SQUARES, centre, piecesOf } from "../widgets/assets/geometry.js";
import { attempt, onClicks, reveal } from "./buttons.js";
import { formatTime, listGames, listStudies, remove } from "./mine.js";
import { ask, notify } from "./notices.js";
import { explain } from "./request.js";
import { describePace, isLive, isRemote, nameOf, other, ownColor } from "./roles.js";
import { describeOffer, headline } from "./status.js";

/** @import { Summary } from "./api.js" */
/** @import { Kind, StudySummary } from "./mine.js" */
/** @typedef {{id: string, title: string, parts: Node[], warning?: string}} Tile it can be removed if it has a warning */

const PAGE = 8;
const FOR_GOOD = "This cannot be undone.";

/** One kind of the person's things, in the server's order. */
export class List {
  #wanted = PAGE;
  #drawn = "";
  #kind;

  /** @param {Kind} kind */
  constructor(kind) {
    this.#kind = kind;
    const showMore = () => {
      this.#wanted += 3 * PAGE;
      return this.refresh();
    };
    onClicks({ [`more-${kind}`]: () => attempt(`more-${kind}`, showMore) });
  }

  async refresh() {
    const [kind, wanted] = [this.#kind, this.#wanted];
    const things = kind === "games" ? await listGames(wanted + 1) : await listStudies(wanted + 1);
    reveal({ [`my-${kind}`]: things.length > 0, [`more-${kind}`]: things.length > wanted }, "home-heading");
    // Drawing the same again would take the focus away.
    const text = JSON.stringify(things);
    if (text === this.#drawn) return;
    this.#drawn = text;
    const tiles = things.slice(0, wanted).map((thing) => ("fen" in thing ? gameTile(thing) : studyTile(thing)));
    byId(kind === "games" ? "game-list" : "study-list", HTMLElement).replaceChildren(...tiles.map((tile) => this.#draw(tile)));
  }

  /** @param {Tile} tile */
  #draw(tile) {
    const link = html("a", { class: "tile", href: `/${this.#kind}/${tile.id}` }, ...tile.parts);
    link.toggleAttribute("data-local", this.#kind === "games");
    const button = html("button", { class: "plain remove", title: "Remove", "aria-label": `Remove ${tile.title}` }, "\u00d7");
    button.addEventListener("click", () => this.#remove(tile).catch((error) => notify(explain(error))));
    return html("li", {}, link, tile.warning ? button : "");
  }

  /** @param {Tile} tile */
  async #remove({ id, title, warning }) {
    if (!(await ask(`Remove \u201c${title}\u201d? ${warning}`, "Remove"))) return;
    await remove(this.#kind, id);
    byId("home-heading", HTMLElement).focus({ preventScroll: true });
    await this.refresh();
  }
}

/**
 * @param {StudySummary} study
 * @returns {Tile}
 */
function studyTile({ id, title, changed }) {
  return { id, title, parts: [html("b", {}, title), html("span", {}, formatTime(changed))], warning: FOR_GOOD };
}

/**
 * @param {Summary} game
 * @returns {Tile}
 */
function gameTile(game) {
  const { id, seat, offer, waiting, setup } = game;
  if (!game.fen) return studyTile({ id, title: game.title }); // the server cannot read it
  const title = titleOf(game);
  const date = new Date(game.created).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const parts = [
    thumbnail(game.fen, ownColor(game) === "white"),
    html("b", {}, title),
    html("span", game.due ? { class: "due" } : {}, offer && offer.by !== seat ? describeOffer(game) : headline(game)),
    html("span", {}, `${date} \u00b7 ${setup ? describePace(setup) : "loaded"}`),
  ];
  if (!seat || waiting) return { id, title, parts, warning: FOR_GOOD };
  return { id, title, parts, warning: isLive(game) ? undefined : "The other player keeps it." };
}

/** @param {Summary} game */
function titleOf(game) {
  const own = ownColor(game);
  if (game.waiting) return "Invitation";
  if (own) return game.players[other(own)].name;
  if (game.setup && !isRemote(game)) return "One board";
  return `${nameOf(game, "black")} \u2013 ${nameOf(game, "white")}`;
}

/**
 * @param {string} fen
 * @param {boolean} flipped
 */
function thumbnail(fen, flipped) {
  const cells = SQUARES.map((square) => centre(square, flipped)).map(({ x, y }) => `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h-${CELL}z`);
  const pieces = [...piecesOf(fen)].map(([square, { color }]) => {
    const { x, y } = centre(square, flipped);
    return svg("circle", { class: color, cx: x, cy: y, r: 0.4 * CELL });
  });
  return svg("svg", { class: "thumbnail", viewBox: `0 0 ${8 * CELL} ${8 * CELL}`, "aria-hidden": "true" }, svg("path", { d: cells.join("") }), ...pieces);
}
