/** @import { Board } from "./board.js" */

/** Builds a move one square at a time, out of the routes that the server offers. */
export class MoveEntry {
  /** @type {number[][]} */
  #routes = [];
  /** @type {number[]} */
  #picked = [];
  #forced = false;
  #board;
  #onMove;
  #onProgress;

  /**
   * @param {Board} board
   * @param {(route: number[]) => void} onMove
   * @param {(advice: string) => void} [onProgress] told what a half-made move needs next, or ""
   */
  constructor(board, onMove, onProgress = () => {}) {
    this.#onProgress = onProgress;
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
   * Takes a square as a landing square or as a new piece to move. Any other square starts the move again.
   * @param {number | undefined} square
   */
  pick(square = 0) {
    if (this.#routes.length === 0) return;
    if (this.#following([]).includes(square) && !this.choices.includes(square)) this.#goAlong([square], false);
    else if (this.#waysTo(square).length > 0) this.#land(square, true);
    else this.#goAlong([], false, square && this.#forced ? "You must capture, with a marked piece." : "");
  }

  /**
   * Lets go of a carried piece. Unless it can land there, it returns to the last square picked.
   * @param {number} [square]
   */
  drop(square = 0) {
    if (this.current && square !== this.current && this.#waysTo(square).length > 0) this.#land(square, false);
    else this.#goAlong(this.#picked, false, square && square !== this.current ? this.#refusal() : "");
  }

  cancel() {
    this.pick(undefined);
  }

  #refusal() {
    return this.#forced ? "You must capture: jump to a marked square." : "That piece can go only to a marked square.";
  }

  /**
   * Returns each way to carry the move on as far as a square. The next hop outranks a longer way round.
   * @param {number} square
   */
  #waysTo(square) {
    if (this.choices.includes(square)) return [[...this.#picked, square]];
    if (!this.current) return [];
    const ways = this.#matching(this.#picked).flatMap((route) => {
      const hop = route.indexOf(square, this.#picked.length);
      return hop < 0 ? [] : [route.slice(0, hop + 1)];
    });
    return [...new Map(ways.map((way) => [way.join(), way])).values()];
  }

  /**
   * @param {number} square
   * @param {boolean} animate
   */
  #land(square, animate) {
    const ways = this.#waysTo(square);
    if (ways.length === 1) this.#goAlong(ways[0], animate);
    else this.#goAlong(this.#picked, false, "More than one way leads there: jump one square at a time.");
  }

  /**
   * @param {number[]} route the move so far
   * @param {boolean} animate
   * @param {string} [advice]
   */
  #goAlong(route, animate, advice = "") {
    this.#picked = route;
    this.#board.preview(route, { animate: animate && route.length > 1 });
    if (this.choices.length > 0) return this.#markSquares(advice);
    this.offer([], false);
    this.#onMove(route);
  }

  /** @param {number[]} squares */
  #matching(squares) {
    return this.#routes.filter((route) => squares.every((square, hop) => route[hop] === square));
  }

  /** @param {number[]} squares */
  #following(squares) {
    return [...new Set(this.#matching(squares).flatMap((route) => route[squares.length] ?? []))];
  }

  #markSquares(advice = "") {
    const pieces = this.#picked.length > 1 ? this.#picked.slice(-1) : this.#following([]);
    this.#board.mark("movable", pieces);
    this.#board.mark("forced", this.#forced ? pieces : []);
    this.#board.mark("selected", this.#picked);
    this.#board.mark("target", this.#picked.length > 0 ? this.choices : []);
    this.#onProgress(advice || (this.#picked.length > 1 ? "Jump again." : ""));
  }
}
