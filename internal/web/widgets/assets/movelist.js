import { html } from "./dom.js";
import { markClass } from "./score.js";

/** @import { Color } from "./geometry.js" */
/** @typedef {{move: string, mark?: string}} ListedMove */

/** A game's moves in two columns, Black's and White's. */
export class MoveList {
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #listed = "";
  #selected = -1;
  #onSelect;

  /**
   * @param {Element} container
   * @param {(ply: number) => void} onSelect called with the position after the move clicked
   */
  constructor(container, onSelect) {
    this.#onSelect = onSelect;
    this.element = html("div", { class: "moves", role: "group", "aria-label": "Moves" });
    container.append(this.element);
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  /**
   * @param {ListedMove[]} moves
   * @param {Color} firstMover
   */
  show(moves, firstMover) {
    // When only the marks change, the buttons stay, and so does a click in progress.
    const listed = [firstMover, ...moves.map(({ move }) => move)].join(" ");
    if (listed !== this.#listed) this.#layOut(moves, firstMover);
    this.#listed = listed;
    moves.forEach(({ mark = "" }, index) => {
      const button = this.#buttons[index];
      button.querySelector("b")?.remove();
      if (mark) button.append(html("b", { class: markClass(mark) }, mark));
    });
  }

  /** @param {number} ply the position on show, 0 for the start */
  select(ply) {
    if (ply === this.#selected) return;
    this.#selected = ply;
    this.#buttons.forEach((button, index) => (button.ariaCurrent = index + 1 === ply ? "step" : null));
    this.#reveal();
  }

  #reveal() {
    // Not scrollIntoView, which would also scroll the board off a small screen.
    const { offsetTop = 0, offsetHeight = 0 } = this.#buttons[this.#selected - 1] ?? {};
    const { scrollTop, clientHeight } = this.element;
    this.element.scrollTop = Math.min(Math.max(scrollTop, offsetTop + offsetHeight - clientHeight), offsetTop);
  }

  /**
   * @param {ListedMove[]} moves
   * @param {Color} firstMover
   */
  #layOut(moves, firstMover) {
    this.#selected = -1;
    this.#buttons = moves.map(({ move }, index) => {
      const button = html("button", { type: "button", tabindex: -1 }, move);
      button.addEventListener("click", () => this.#onSelect(index + 1));
      return button;
    });
    const skipped = firstMover === "white" && moves.length > 0 ? [html("span", { class: "skipped" }, "\u2026")] : [];
    this.element.replaceChildren();
    [...skipped, ...this.#buttons].forEach((cell, index) => {
      if (index % 2 === 0) this.element.append(html("span", { class: "count" }, String(index / 2 + 1)));
      this.element.append(cell);
    });
  }
}
