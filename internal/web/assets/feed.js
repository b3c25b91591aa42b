import { poll, watch } from "./api.js";
import { RequestError } from "./request.js";

/** @import { Game } from "./api.js" */

const RETRY_MS = 1000;
const POLL_MS = 5000;
/** The server sends a first line at once, and then at least one every ten seconds. */
const FIRST_LINE_MS = 6000;
const SILENCE_MS = 15_000;
/** Over plain HTTP a browser allows a server six connections among all its tabs. */
const MOST_HIDDEN_STREAMS = 3;

/**
 * Follows one game's changes, and connects again after a break or a silence.
 *
 * A hidden page gives its connection up, unless someone is playing against it
 * and would take it for gone. Even then it makes do with polling once several
 * other tabs have wanted a connection since.
 */
export class Feed {
  #id = "";
  #request = new AbortController();
  #tabs = new BroadcastChannel("kelso-feeds");
  /** @type {Set<number>} the other tabs that came into view since this one left it */
  #rivals = new Set();
  #listener;

  /**
   * @param {object} listener
   * @param {(game: Game) => void} listener.onGame
   * @param {(error: RequestError) => void} listener.onTrouble
   * @param {() => boolean} listener.isAwaited whether an opponent is watching for this player
   */
  constructor(listener) {
    this.#listener = listener;
    document.addEventListener("visibilitychange", () => {
      this.#rivals.clear();
      if (!document.hidden || !listener.isAwaited()) this.renew();
    });
    addEventListener("online", () => this.renew());
    this.#tabs.addEventListener("message", ({ data }) => {
      if (document.hidden && this.#rivals.add(data).size === MOST_HIDDEN_STREAMS) this.renew();
    });
  }

  renew() {
    this.follow(this.#id);
  }

  /** @param {string} id or "" for none */
  async follow(id) {
    this.#id = id;
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    if (id && !document.hidden) this.#tabs.postMessage(performance.timeOrigin);
    while (id && !signal.aborted && (!document.hidden || this.#listener.isAwaited())) {
      const polling = this.#rivals.size >= MOST_HIDDEN_STREAMS;
      const rested = new Promise((resolve) => setTimeout(resolve, polling ? POLL_MS : RETRY_MS * (1 + Math.random())));
      try {
        if (polling) this.#listener.onGame(await poll(id));
        else await this.#stream(id, signal);
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        if (!signal.aborted) this.#listener.onTrouble(error);
        if (error.status === 404) return;
      }
      await rested;
    }
  }

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  async #stream(id, signal) {
    const silence = new AbortController();
    let timer = setTimeout(() => silence.abort(), FIRST_LINE_MS);
    const onPulse = () => {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), SILENCE_MS);
    };
    try {
      for await (const game of watch(id, AbortSignal.any([signal, silence.signal]), onPulse)) this.#listener.onGame(game);
    } finally {
      clearTimeout(timer);
    }
    if (silence.signal.aborted) throw new RequestError("The server does not answer.", 0);
  }
}
