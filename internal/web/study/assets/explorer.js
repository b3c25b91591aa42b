import { notify } from "../../assets/notices.js";
import { explain } from "../../assets/request.js";
import { byId, html } from "../../widgets/assets/dom.js";
import { listenToPresses } from "../../widgets/assets/press.js";
import { resultBar } from "../../widgets/assets/resultbar.js";
import { counted, gameButton } from "./controls.js";
import { row } from "./facts.js";
import { Latest } from "./latest.js";

/** @import { Played, Tally } from "./api.js" */
/** @import { Collection } from "./collection.js" */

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
    this.#moves.replaceChildren(...moves.map((tally) => row(tally.move, html("span", {}, tally.games.toLocaleString("en")), tallyBar(tally))));
    if (skip === 0) this.#games.replaceChildren();
    this.#games.append(...list.map(gameButton));
    this.#more.hidden = this.#games.childElementCount >= games;
    this.#section.inert = false;
  }
}

/** @param {Tally} tally */
function tallyBar({ games, black_wins, draws, white_wins }) {
  const shares = [black_wins, draws, white_wins].map((count) => count / games);
  return resultBar(shares, `Black won ${black_wins}, White ${white_wins}; ${draws} drawn`);
}
