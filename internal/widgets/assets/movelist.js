import { html } from "./dom.js";
import { markClass } from "./score.js";

/** @import { Color } from "./geometry.js" */
/** @typedef {{move: string, mark?: string}} ListedMove */

/** A game's moves in two columns, Black's and White's. */
export class MoveList {
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #onSelect;

  /**
   * @param {Element} container
   * @param {(ply: number) => void} onSelect called with the position after the move clicked
   */
  constructor(container, onSelect) {
    this.#onSelect = onSelect;
    this.element = html("div", { class: "moves", role: "group", "aria-label": "Moves" });
    container.append(this.element);
  }

  /**
   * @param {ListedMove[]} moves
   * @param {Color} firstMover
   */
  show(moves, firstMover) {
    this.#buttons = moves.map((move, index) => this.#button(move, index + 1));
    const cells = firstMover === "white" ? [html("span", { class: "skipped" }, "\u2026"), ...this.#buttons] : this.#buttons;
    this.element.replaceChildren();
    if (moves.length === 0) return;
    cells.forEach((cell, index) => {
      if (index % 2 === 0) this.element.append(html("span", { class: "count" }, String(index / 2 + 1)));
      this.element.append(cell);
    });
  }

  /** @param {number} ply the position on show, 0 for the start */
  select(ply) {
    this.#buttons.forEach((button, index) => (button.ariaCurrent = index + 1 === ply ? "step" : null));
    // Not scrollIntoView, which would also scroll the board off a small screen.
    const { offsetTop = 0, offsetHeight = 0 } = this.#buttons[ply - 1] ?? {};
    const { scrollTop, clientHeight } = this.element;
    this.element.scrollTop = Math.min(Math.max(scrollTop, offsetTop + offsetHeight - clientHeight), offsetTop);
  }

  /**
   * @param {ListedMove} move
   * @param {number} ply
   */
  #button({ move, mark }, ply) {
    const button = html("button", { type: "button", tabindex: -1 }, move);
    if (mark) button.append(html("b", { class: markClass(mark) }, mark));
    button.addEventListener("click", () => this.#onSelect(ply));
    return button;
  }
}
