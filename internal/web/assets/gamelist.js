import { byId, html, svg } from "../widgets/assets/dom.js";
import { CELL, SQUARES, centre, piecesOf } from "../widgets/assets/geometry.js";
import { summarise } from "./api.js";
import { attempt, onClicks, reveal } from "./buttons.js";
import { entries, keepRematch } from "./library.js";
import { describePace, other, ownColor } from "./roles.js";
import { headline } from "./status.js";

/** @import { Color } from "../widgets/assets/geometry.js" */
/** @import { Summary } from "./api.js" */
/** @typedef {Summary & {seat?: Color}} OwnGame */

const PAGE = 8;
/** The most that the server tells of at once. */
const BATCH = 50;

/** The games that this browser has played, those still going first. */
export class GameList {
  #wanted = PAGE;
  #drawn = "";

  constructor() {
    const showMore = () => {
      this.#wanted += 3 * PAGE;
      return this.refresh();
    };
    onClicks({ "more-games": () => attempt("more-games", showMore) });
  }

  async refresh() {
    const own = entries();
    /** @type {OwnGame[]} */
    const games = [];
    let asked = 0;
    for (; asked < own.length && games.length < this.#wanted; asked += BATCH) {
      const batch = own.slice(asked, asked + BATCH);
      const summaries = await summarise(batch.map(({ id }) => id));
      games.push(...summaries.map((game) => ({ ...game, seat: batch.find(({ id }) => id === game.id)?.seat })));
    }
    games.forEach(keepRematch);
    games.sort((a, b) => Number(a.ending !== undefined) - Number(b.ending !== undefined));
    reveal({ "my-games": games.length > 0, "more-games": games.length > this.#wanted || asked < own.length }, "home-heading");
    this.#draw(games.slice(0, this.#wanted));
  }

  /** @param {OwnGame[]} games */
  #draw(games) {
    // Drawing the same again would take the focus away.
    const text = JSON.stringify(games);
    if (text !== this.#drawn) byId("game-list", HTMLElement).replaceChildren(...games.map(tile));
    this.#drawn = text;
  }
}

/** @param {OwnGame} game */
function tile(game) {
  const own = ownColor(game);
  const opponent = own && game.players[other(own)];
  const title = !opponent ? "Two at one board" : opponent.open ? "Invitation" : opponent.name;
  const date = new Date(game.created).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const due = !game.ending && !game.waiting && game.turn === own;
  const link = html(
    "a",
    { class: "tile", href: `/games/${game.id}`, "data-local": "" },
    thumbnail(game.fen, own === "white"),
    html("b", {}, title),
    html("span", due ? { class: "due" } : {}, headline(game)),
    html("span", {}, `${date} \u00b7 ${game.setup ? describePace(game.setup) : "loaded"}`),
  );
  return html("li", {}, link);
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
