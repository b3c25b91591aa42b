import * as api from "./api.js";
import { Attention } from "./attention.js";
import { Feed } from "./feed.js";
import { showTrouble } from "./notices.js";
import { RequestError } from "./request.js";
import { isWatcher } from "./roles.js";
import { keepToken, tokenOf } from "./tokens.js";

/** @import { Action, Game } from "./api.js" */

/** The server takes a request as a look for ten seconds. */
const LOOK_MS = 3000;

/** The game in the address: its newest state, from whichever of the stream and an answer brings it first. */
export class Session {
  id = "";
  /** @type {Game | undefined} */
  latest;
  #offline = false;
  #listener;
  #feed = new Feed({
    onGame: (game) => this.#streamed(game),
    onTrouble: (error) => this.#lost(error),
    isAwaited: () => (this.latest ? Boolean(this.latest.seat) && !this.latest.rematch : tokenOf(this.id) !== undefined),
  });
  #attention = new Attention(() => this.#reportLook());
  #lookReported = -Infinity;

  /**
   * @param {object} listener
   * @param {(game: Game, before: Game | undefined) => void} listener.onGame
   * @param {(error: RequestError) => void} listener.onOffline the next onGame ends that
   */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#reportLook(), LOOK_MS);
  }

  /**
   * @param {string} id or "" for none
   * @param {Game} [known] its state, if an answer has just brought it
   */
  open(id, known) {
    [this.id, this.latest, this.#offline, this.#lookReported] = [id, undefined, false, -Infinity];
    showTrouble("game", "");
    if (known) this.#take(known);
    this.#feed.follow(id);
  }

  /**
   * Asks the server for a change, and returns the game after it.
   * @param {Game} game as the player saw it
   * @param {Action} action
   * @param {Parameters<typeof api.act>[2]} [details]
   */
  async act(game, action, details) {
    try {
      const after = await api.act(game, action, details);
      if (after.id === this.id && after.version > (this.latest?.version ?? 0)) this.#take(after);
      return after;
    } catch (error) {
      if (!(error instanceof RequestError) || (error.status !== 0 && error.status !== 409)) throw error;
      this.#feed.renew();
      throw error.status === 409 ? new RequestError("The game has just changed. Look again, and try again.", 409) : error;
    }
  }

  /** @param {Game} game */
  #streamed(game) {
    // A server that comes back from a backup may be behind the page, and is right all the same.
    if (game.id === this.id && (this.#offline || game.version >= (this.latest?.version ?? 0))) this.#take(game);
  }

  /** @param {Game} game */
  #take(game) {
    const before = this.latest;
    [this.latest, this.#offline] = [game, false];
    keepToken(game);
    if (before?.waiting && !game.waiting) {
      // A host may have walked away. Anyone else may have got the seat by a request whose answer was lost.
      if (game.seat) this.#attention.doubt();
      else this.#feed.renew();
    }
    this.#reportLook();
    showTrouble("game", game.trouble ? new RequestError(game.trouble, 507).message : "");
    this.#listener.onGame(game, before);
  }

  /** A clock waits until its player has seen the game, which only the page can know. */
  #reportLook() {
    const game = this.latest;
    if (!game?.clock || game.clock.running || game.ending || game.waiting || isWatcher(game) || this.#offline) return;
    if (!this.#attention.isPaid || performance.now() - this.#lookReported < LOOK_MS) return;
    this.#lookReported = performance.now();
    api.getGame(game.id).catch(() => {}); // the stream tells of any change, and of trouble
  }

  /** @param {RequestError} error */
  #lost(error) {
    this.#offline = true;
    showTrouble("game", this.latest && error.status !== 404 ? error.message : "");
    this.#listener.onOffline(error);
  }
}
