import { html } from "../widgets/assets/dom.js";
import { piecesOf } from "../widgets/assets/geometry.js";
import { portrait } from "./portraits.js";

/** @import { Color } from "../widgets/assets/geometry.js" */
/** @import { Game } from "./api.js" */

const LOW_TIME_MS = 10_000;
const TICK_MS = 100;

/** One player's name, pieces and clock. The clock only counts down for show: the server drops the flag. */
export class PlayerBar {
  #portrait = html("span");
  #name = html("bdi", { class: "name" });
  #note = html("span", { class: "note" });
  #lead = html("span", { class: "lead" });
  #clock = html("span", { class: "clock", role: "timer" });
  #ticker = 0;
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.append(html("span", { class: "chip" }), this.#portrait, this.#name, this.#note, this.#lead, this.#clock);
  }

  /**
   * @param {Game} game
   * @param {Color} color
   * @param {{fen: string, received: number, offline: boolean}} moment the position on show, and by performance.now
   *   when the game's state arrived
   */
  show(game, color, { fen, received, offline }) {
    const { turn, ending, clock, waiting } = game;
    const lead = [...piecesOf(fen).values()].reduce((sum, piece) => sum + (piece.color === color ? 1 : -1), 0);
    this.#element.dataset.color = color;
    this.#element.classList.toggle("to-move", !ending && !waiting && !offline && turn === color);
    this.#showWho(game, color, !offline);
    this.#lead.textContent = lead > 0 ? `+${lead}` : "";

    clearInterval(this.#ticker);
    this.#clock.hidden = !clock;
    if (!clock) return;
    // Losing the connection does not stop the clock on the server.
    const running = clock.running === color;
    const tick = () => this.#showTime(clock[`${color}_ms`] - (running ? performance.now() - received : 0));
    tick();
    if (running) this.#ticker = setInterval(tick, TICK_MS);
  }

  /**
   * @param {Game} game
   * @param {Color} color
   * @param {boolean} online
   */
  #showWho({ players, seat }, color, online) {
    const { name, level, open, connected } = players[color];
    const presence = connected === undefined || open || seat === color || !online ? "" : connected ? "connected" : "away";
    this.#portrait.replaceChildren(level ? portrait(level) : "");
    this.#portrait.hidden = !level;
    this.#name.textContent = seat === color && name === "Anonymous" ? "You" : name;
    this.#note.textContent = level ? `Level ${level}` : presence;
    this.#note.dataset.presence = presence;
  }

  /** @param {number} ms */
  #showTime(ms) {
    const tenths = Math.max(0, Math.floor(ms / 100));
    const seconds = Math.floor(tenths / 10);
    const low = ms < LOW_TIME_MS;
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${low ? `.${tenths % 10}` : ""}`;
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
    this.#clock.classList.toggle("low", low);
  }
}
