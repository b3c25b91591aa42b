import { watch } from "./api.js";
import { RequestError } from "./request.js";

/** @import { Game } from "./api.js" */

const RETRY_MS = 2000;

/**
 * Follows one game's changes, and connects again after a break. It rests while
 * the page is hidden, because a browser allows a server only six connections
 * among all its tabs.
 */
export class Feed {
  #id = "";
  #request = new AbortController();
  #onGame;
  #onTrouble;

  /**
   * @param {(game: Game) => void} onGame
   * @param {(trouble: string) => void} onTrouble called with "" when all is well
   */
  constructor(onGame, onTrouble) {
    this.#onGame = onGame;
    this.#onTrouble = onTrouble;
    document.addEventListener("visibilitychange", () => this.follow(this.#id));
  }

  /** @param {string} id */
  async follow(id) {
    this.#id = id;
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    while (id && !signal.aborted && !document.hidden) {
      try {
        for await (const game of watch(id, signal)) {
          this.#onTrouble("");
          this.#onGame(game);
        }
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        this.#onTrouble(error.message);
        if (error.status === 404) return;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
