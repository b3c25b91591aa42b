import { centre } from "./geometry.js";

/** @import { Board } from "./board.js" */
/** @import { MoveEntry } from "./entry.js" */

/** @type {Record<string, {axis: "x" | "y", step: number}>} */
const DIRECTIONS = {
  ArrowLeft: { axis: "x", step: -1 },
  ArrowRight: { axis: "x", step: 1 },
  ArrowUp: { axis: "y", step: -1 },
  ArrowDown: { axis: "y", step: 1 },
};

/** Keyboard play: while the board has the focus, a cursor visits the squares that can be picked. */
export class Cursor {
  #square = 0;
  #board;
  #entry;
  #speech;

  /**
   * @param {Board} board
   * @param {MoveEntry} entry
   * @param {HTMLElement} speech a live region that names the square for screen readers
   */
  constructor(board, entry, speech) {
    this.#board = board;
    this.#entry = entry;
    this.#speech = speech;
    const { element } = board;
    element.tabIndex = 0;
    element.role = "application";
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("focus", () => this.refresh());
    element.addEventListener("blur", () => this.refresh());
    // After a click, the arrow keys should step through the game rather than move the cursor.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      element.blur();
    });
  }

  /** Keeps the cursor on a square that can be picked. */
  refresh() {
    const choices = document.activeElement === this.#board.element ? this.#sorted("x") : [];
    if (!choices.includes(this.#square)) this.#square = choices[0] ?? 0;
    this.#board.mark("cursor", [this.#square]);
    this.#speech.textContent = this.#square ? `${this.#entry.current ? "To" : "Piece on"} ${this.#square}` : "";
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const direction = DIRECTIONS[event.key];
    if (!this.#square || event.altKey || event.metaKey) return;
    if (direction) {
      const choices = this.#sorted(direction.axis);
      this.#square = choices.at((choices.indexOf(this.#square) + direction.step) % choices.length) ?? 0;
    } else if (event.key === "Enter" || event.key === " ") this.#entry.pick(this.#square);
    else if (event.key === "Escape") this.#entry.cancel();
    else return;
    event.preventDefault();
    this.refresh();
  }

  /** @param {"x" | "y"} axis */
  #sorted(axis) {
    const { flipped } = this.#board;
    return this.#entry.choices.sort((a, b) => centre(a, flipped)[axis] - centre(b, flipped)[axis]);
  }
}
