import { byId } from "../widgets/assets/dom.js";
import { createGame } from "./api.js";
import { explain } from "./request.js";
import { preferences, remember } from "./preferences.js";

/** @import { Game, Setup } from "./api.js" */

/** The dialog that starts a game. */
export class SetupDialog {
  #dialog = byId("setup", HTMLDialogElement);
  #form = byId("setup-form", HTMLFormElement);
  #error = byId("setup-error", HTMLElement);

  /** @param {(game: Game) => void} onGame */
  constructor(onGame) {
    const { opponent, color, level } = preferences();
    for (const [name, value] of Object.entries({ opponent, color, level })) this.#field(name).value = String(value);
    this.#form.addEventListener("change", () => this.#showWhatApplies());
    this.#form.addEventListener("submit", async (event) => {
      event.preventDefault();
      try {
        onGame(await createGame(this.#setup()));
        remember(this.#players());
        this.#dialog.close();
      } catch (error) {
        this.#error.textContent = explain(error);
      }
    });
  }

  /** @param {string} fen the position on show, offered as a start */
  open(fen) {
    this.#field("fen").value = fen;
    this.#error.textContent = "";
    this.#showWhatApplies();
    this.#dialog.showModal();
  }

  #players() {
    const level = Number(this.#field("level").value);
    return { opponent: this.#field("opponent").value, color: this.#field("color").value, level };
  }

  /** @returns {Setup} */
  #setup() {
    const start = this.#field("start").value;
    const clock = {
      clock_ms: Math.round(60_000 * Number(this.#field("minutes").value)),
      increment_ms: Math.round(1000 * Number(this.#field("increment").value)),
    };
    return {
      ...this.#players(),
      ...(start === "fen" ? { fen: this.#field("fen").value } : { start }),
      ...(this.#field("pace").value === "timed" ? clock : {}),
    };
  }

  /** A fieldset with data-if="name=value" applies only while that choice is made. */
  #showWhatApplies() {
    for (const fieldset of this.#form.querySelectorAll("fieldset")) {
      const [name, value] = fieldset.dataset.if?.split("=") ?? [];
      if (name) fieldset.hidden = fieldset.disabled = this.#field(name).value !== value;
    }
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | RadioNodeList} */ (this.#form.elements.namedItem(name));
  }
}
