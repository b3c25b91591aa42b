import { byId, html } from "../widgets/assets/dom.js";
import { listGames, loadGame } from "./api.js";
import { explain } from "./request.js";

/** @import { Game, Listing } from "./api.js" */

/** Collections hold tens of thousands of games; the filter reaches the rest. */
const MOST_LISTED = 200;

/** The dialog that loads a game from PDN, and lets the player choose when there are several. */
export class LoadDialog {
  #dialog = byId("load", HTMLDialogElement);
  #error = byId("load-error", HTMLElement);
  #filter = byId("load-filter", HTMLInputElement);
  #pdn = new Blob();
  /** @type {Listing[]} */
  #games = [];
  #onGame;

  /** @param {(game: Game) => void} onGame */
  constructor(onGame) {
    this.#onGame = onGame;
    const file = byId("load-file", HTMLInputElement);
    file.addEventListener("change", () => {
      if (file.files?.length) this.#read(file.files[0]);
      file.value = "";
    });
    byId("load-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#read(new Blob([byId("load-text", HTMLTextAreaElement).value]));
    });
    this.#filter.addEventListener("input", () => this.#list());
  }

  open() {
    this.#error.textContent = "";
    this.#dialog.showModal();
  }

  /** @param {Blob} pdn sent as bytes, since the server knows the old encodings */
  async #read(pdn) {
    this.#error.textContent = this.#filter.value = "";
    try {
      this.#games = await listGames(pdn);
      this.#pdn = pdn;
      this.#list();
      if (this.#games.length === 1) await this.#load(1);
    } catch (error) {
      this.#error.textContent = explain(error);
    }
  }

  #list() {
    const words = this.#filter.value.toLowerCase().split(" ");
    const matches = this.#games.filter(({ game, title }) => {
      const text = `${game} ${title}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
    const listed = matches.slice(0, MOST_LISTED);
    byId("load-choice", HTMLElement).hidden = this.#games.length < 2;
    byId("load-count", HTMLElement).textContent = `Showing ${listed.length} of ${this.#games.length} games`;
    byId("load-games", HTMLElement).replaceChildren(...listed.map((listing) => this.#button(listing)));
  }

  /** @param {Listing} listing */
  #button({ game, title, error }) {
    const button = html("button", { type: "button" }, `${game}. ${title}`);
    if (error) button.append(html("small", { class: "blunder" }, error));
    button.addEventListener("click", () => this.#load(game));
    return button;
  }

  /** @param {number} number */
  async #load(number) {
    try {
      this.#onGame(await loadGame(this.#pdn, number));
      this.#dialog.close();
    } catch (error) {
      this.#error.textContent = explain(error);
    }
  }
}
