import { byId, html } from "../widgets/assets/dom.js";
import { seek } from "./api.js";
import { onClicks, reveal } from "./buttons.js";
import { notify, showTrouble } from "./notices.js";
import { preferences, remember } from "./preferences.js";
import { RequestError } from "./request.js";
import { describePace } from "./roles.js";
import { setText } from "./status.js";

/** @import { Game, Site, TimeControl } from "./api.js" */

const RETRY_MS = 1500;

/** The wait for an opponent, which goes on while the player does something else on this page. */
export class Seeker {
  /** @type {AbortController | undefined} */
  #request;
  #pace = "";
  /** @type {TimeControl[]} */
  #sought = [];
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
    // The server's last word may still count this player's earlier wish.
    if (this.waiting) this.#sought = this.#sought.filter((control) => describePace(control) !== this.#pace);
    this.cancel();
    const { signal } = (this.#request = new AbortController());
    this.#pace = describePace({ clock_ms, increment_ms });
    setText("seek-clock", `\u00b7 ${this.#pace}`);
    this.#offerOthers();
    reveal({ seeking: true }, "new-game");
    const game = await wait({ clock_ms, increment_ms, name: preferences().name, seeker: identity() }, signal);
    if (!signal.aborted) this.cancel();
    if (game) this.#onGame(game);
  }

  /** @param {Site} site */
  describe({ sought }) {
    if (JSON.stringify(sought) === JSON.stringify(this.#sought)) return;
    this.#sought = sought;
    this.#offerOthers();
  }

  /** Two who want different clocks would otherwise wait side by side. */
  #offerOthers() {
    const others = this.#sought.filter((control) => describePace(control) !== this.#pace).slice(0, 3);
    const buttons = others.map((control) => {
      const button = html("button", { class: "primary" }, `Play ${describePace(control)}`);
      button.addEventListener("click", () => this.start(control));
      return button;
    });
    byId("seek-others", HTMLElement).replaceChildren(...(others.length > 0 ? [html("span", {}, "Someone else is waiting:"), ...buttons] : []));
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
