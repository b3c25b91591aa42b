/** @import { Board } from "../widgets/assets/board.js" */

/** Builds a move one square at a time, out of the routes that the server offers. */
export class MoveEntry {
  /** @type {number[][]} */
  #routes = [];
  /** @type {number[]} */
  #picked = [];
  #forced = false;
  #board;
  #onMove;

  /**
   * @param {Board} board
   * @param {(route: number[]) => void} onMove
   */
  constructor(board, onMove) {
    this.#board = board;
    this.#onMove = onMove;
  }

  /**
   * @param {number[][]} routes none when it is not a person's turn
   * @param {boolean} forced whether they are captures
   */
  offer(routes, forced) {
    this.#routes = routes;
    this.#forced = forced;
    this.#picked = [];
    this.#markSquares();
  }

  /** The square where the chosen piece began, if one is chosen. */
  get origin() {
    return this.#picked.at(0);
  }

  /** The square where the chosen piece stands now. */
  get current() {
    return this.#picked.at(-1);
  }

  /** The squares that would carry the move on: pieces at first, then landing squares. */
  get choices() {
    return this.#following(this.#picked);
  }

  /**
   * Takes a square as the next hop or as a new piece to move. Any other square starts the move again.
   * @param {number | undefined} square
   * @param {{animate?: boolean}} [options]
   */
  pick(square = 0, { animate = true } = {}) {
    if (this.#routes.length === 0) return;
    if (this.choices.includes(square)) this.#picked = [...this.#picked, square];
    else this.#picked = this.#following([]).includes(square) ? [square] : [];

    const route = this.#picked;
    this.#board.preview(route, { animate: animate && route.length > 1 });
    if (this.choices.length > 0) return this.#markSquares();
    this.offer([], false);
    this.#onMove(route);
  }

  /** Puts a carried piece back on the last square picked. */
  putDown() {
    this.#board.preview(this.#picked);
  }

  cancel() {
    this.pick(undefined);
  }

  /** @param {number[]} squares */
  #following(squares) {
    const matching = this.#routes.filter((route) => squares.every((square, hop) => route[hop] === square));
    return [...new Set(matching.flatMap((route) => route[squares.length] ?? []))];
  }

  #markSquares() {
    const pieces = this.#picked.length > 1 ? this.#picked.slice(-1) : this.#following([]);
    this.#board.mark("movable", pieces);
    this.#board.mark("forced", this.#forced ? pieces : []);
    this.#board.mark("selected", this.#picked);
    this.#board.mark("target", this.#picked.length > 0 ? this.choices : []);
  }
}
