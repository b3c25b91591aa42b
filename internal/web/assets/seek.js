import { seek } from "./api.js";
import { onClicks, reveal } from "./buttons.js";
import { keep } from "./library.js";
import { notify, showTrouble } from "./notices.js";
import { preferences, remember } from "./preferences.js";
import { RequestError } from "./request.js";
import { describePace } from "./roles.js";
import { setText } from "./status.js";

/** @import { Game, TimeControl } from "./api.js" */

const RETRY_MS = 1500;

/** The wait for an opponent, which goes on while the player does something else on this page. */
export class Seeker {
  /** @type {AbortController | undefined} */
  #request;
  #onGame;

  /** @param {(game: Game) => void} onGame */
  constructor(onGame) {
    this.#onGame = onGame;
    onClicks({ "seek-cancel": () => this.cancel() });
    // A page that is kept for the Back button would otherwise keep its place in the queue.
    addEventListener("pagehide", () => this.cancel());
  }

  get waiting() {
    return this.#request !== undefined;
  }

  /** @param {TimeControl} control */
  async start({ clock_ms, increment_ms }) {
    this.cancel();
    const { signal } = (this.#request = new AbortController());
    setText("seek-clock", `\u00b7 ${describePace({ clock_ms, increment_ms })}`);
    reveal({ seeking: true }, "new-game");
    const game = await wait({ clock_ms, increment_ms, name: preferences().name, seeker: identity() }, signal);
    if (!signal.aborted) this.cancel();
    if (!game) return;
    keep(game);
    this.#onGame(game);
  }

  cancel() {
    this.#request?.abort();
    this.#request = undefined;
    reveal({ seeking: false }, "new-game");
  }
}

/**
 * Asks until there is an answer, since a proxy or a restart may end the request.
 * @param {Parameters<typeof seek>[0]} wish
 * @param {AbortSignal} signal
 */
async function wait(wish, signal) {
  while (!signal.aborted) {
    try {
      return await seek(wish, signal);
    } catch (error) {
      if (signal.aborted) break;
      if (error instanceof RequestError && error.status !== 0 && error.status !== 503) return notify(error.message);
      showTrouble("seek", "The server does not answer. Trying again\u2026");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      showTrouble("seek", "");
    }
  }
  return undefined;
}

/** Returns the text by which the server knows not to pair this browser's tabs with each other. */
function identity() {
  const seeker = preferences().seeker || crypto.getRandomValues(new Uint32Array(4)).join("-");
  remember({ seeker });
  return seeker;
}
