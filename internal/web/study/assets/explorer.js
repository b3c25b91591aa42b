import { notify } from "../../assets/notices.js";
import { explain } from "../../assets/request.js";
import { byId, html } from "../../widgets/assets/dom.js";
import { listenToPresses } from "../../widgets/assets/press.js";
import { counted, gameButton } from "./controls.js";
import { row } from "./facts.js";
import { Latest } from "./latest.js";

/** @import { Played, Tally } from "./api.js" */
/** @import { Collection } from "./collection.js" */

/** A share of the bar that is smaller than this has no room for its figure. */
const LEGIBLE_SHARE = 0.13;

/** What the games of the loaded collection played in the position on show. */
export class Explorer {
  #section = byId("played", HTMLElement);
  #count = byId("played-count", HTMLElement);
  #moves = byId("played-moves", HTMLElement);
  #games = byId("played-games", HTMLElement);
  #more = byId("played-more", HTMLElement);
  #latest = new Latest();
  #fen = "";
  #subject = "";
  #collection;

  /**
   * @param {Collection} collection
   * @param {(move: string) => void} onChoose
   */
  constructor(collection, onChoose) {
    this.#collection = collection;
    listenToPresses(this.#moves, ({ move = "" }) => onChoose(move));
    listenToPresses(this.#games, ({ number, ply }) => collection.open(Number(number), ply).catch((error) => notify(explain(error))));
    this.#more.addEventListener("click", () => this.#ask(this.#games.childElementCount));
  }

  /** @param {string} fen empty for none */
  follow(fen) {
    const { id } = this.#collection.loaded;
    const subject = id && fen && `${id} ${fen}`;
    byId("no-collection", HTMLElement).hidden = id !== "";
    if (subject === this.#subject) return;
    [this.#fen, this.#subject] = [fen, subject];
    if (subject) this.#ask(0);
    else this.#latest.run(async () => () => this.#showNothing(""));
  }

  /** @param {number} skip */
  #ask(skip) {
    this.#section.inert = true; // it still shows the last position's moves
    this.#latest.run(() =>
      this.#collection.explore(this.#fen, skip).then(
        (played) => () => this.#show(played, skip),
        (error) => () => this.#showNothing(explain(error)),
      ),
    );
  }

  /** @param {string} reason */
  #showNothing(reason) {
    this.#show({ games: 0, black_wins: 0, white_wins: 0, draws: 0, moves: [], list: [] }, 0);
    this.#count.textContent = reason;
  }

  /**
   * @param {Played} played
   * @param {number} skip
   */
  #show({ games, moves, list }, skip) {
    this.#count.textContent = `${counted(games, "game")} in ${this.#collection.loaded.name}`;
    this.#moves.replaceChildren(...moves.map((tally) => row(tally.move, html("span", {}, tally.games.toLocaleString("en")), resultBar(tally))));
    if (skip === 0) this.#games.replaceChildren();
    this.#games.append(...list.map(gameButton));
    this.#more.hidden = this.#games.childElementCount >= games;
    this.#section.inert = false;
  }
}

/** @param {Tally} tally */
function resultBar({ games, black_wins, draws, white_wins }) {
  const words = `Black won ${black_wins}, White ${white_wins}; ${draws} drawn`;
  const parts = Object.entries({ black: black_wins, drawn: draws, white: white_wins }).map(([result, count]) => {
    const share = count / games;
    const part = html("span", { class: result }, share >= LEGIBLE_SHARE ? `${Math.round(100 * share)}%` : "\u00a0");
    part.style.width = `${100 * share}%`;
    return part;
  });
  return html("span", { class: "results", role: "img", title: words, "aria-label": words }, ...parts);
}
