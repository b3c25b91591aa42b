import { drawArrow, drawPiece, drawSquares, translation } from "./artwork.js";
import { svg } from "./dom.js";
import { CELL, centre, piecesOf, routeOf, squaresJumped } from "./geometry.js";

/** @import { Point } from "./geometry.js" */
/** @typedef {"last" | "selected" | "movable" | "forced" | "target" | "cursor"} Mark */
/** @typedef {{move: string, kind?: "best" | "other" | "mistake"}} Arrow */

const SIDE = 8 * CELL;
const FRAME = 14;
const HOP_MS = 220;

/**
 * A board that draws the positions it is given, and knows no rules.
 *
 * The document always holds the latest position. Animations only show how it
 * came about, so any of them may be cut short.
 */
export class Board {
  #squares = svg("g");
  #pieceLayer = svg("g");
  #arrowLayer = svg("g");
  /** @type {Map<number, SVGGElement>} */
  #pieces = new Map();
  /** @type {Map<Mark, number[]>} */
  #marks = new Map();
  /** @type {Arrow[]} */
  #arrows = [];
  /** @type {number[]} the hops of a move being entered */
  #preview = [];
  #flipped = false;
  #fen = "";

  /** @param {Element} container */
  constructor(container) {
    const outer = { x: -FRAME, y: -FRAME, width: SIDE + 2 * FRAME, height: SIDE + 2 * FRAME };
    this.element = svg(
      "svg",
      { class: "board numbered", viewBox: Object.values(outer).join(" "), role: "img" },
      svg("rect", { class: "frame", rx: FRAME, ...outer }),
      svg("rect", { class: "light", width: SIDE, height: SIDE }),
      this.#squares,
      this.#pieceLayer,
      this.#arrowLayer,
    );
    this.#squares.append(...drawSquares(false));
    container.append(this.element);
  }

  /** Whether White is at the bottom. */
  get flipped() {
    return this.#flipped;
  }

  set flipped(flipped) {
    if (flipped === this.#flipped) return;
    this.#flipped = flipped;
    this.#squares.replaceChildren(...drawSquares(flipped));
    for (const [mark, squares] of this.#marks) this.mark(mark, squares);
    this.#drawPieces();
    this.preview(this.#preview);
    this.showArrows(this.#arrows);
  }

  /** Whether the squares show their numbers. */
  get numbered() {
    return this.element.classList.contains("numbered");
  }

  set numbered(numbered) {
    this.element.classList.toggle("numbered", numbered);
  }

  /**
   * Shows a position and marks the move that led to it. Ask for animation only
   * when the position before that move is the one on show.
   * @param {string} fen
   * @param {{move?: string, animate?: boolean}} [options]
   */
  show(fen, { move = "", animate = false } = {}) {
    const before = this.#pieces;
    const entered = this.#preview;
    const route = routeOf(move);
    this.#fen = fen;
    this.#preview = [];
    this.#drawPieces();
    this.mark("last", route);
    this.element.dataset.fen = fen;
    this.element.setAttribute("aria-label", describe(fen));
    if (animate && route.length > 1 && !prefersStillness()) this.#animateMove(before, route, entered);
  }

  /** Resolves when no piece is moving. */
  async settled() {
    await Promise.allSettled(this.#pieceLayer.getAnimations({ subtree: true }).map(({ finished }) => finished));
  }

  /**
   * Puts a mark on the given squares, and takes it off the others.
   * @param {Mark} mark
   * @param {number[]} squares
   */
  mark(mark, squares) {
    this.#marks.set(mark, squares);
    [...this.#squares.children].forEach((square, index) => square.classList.toggle(mark, squares.includes(index + 1)));
  }

  /** @param {Arrow[]} arrows the first is drawn on top */
  showArrows(arrows) {
    this.#arrows = arrows;
    const drawn = arrows.map(({ move, kind = "best" }) => drawArrow(this.#centres(routeOf(move)), kind));
    this.#arrowLayer.replaceChildren(...drawn.reverse());
  }

  /**
   * Shows a piece part of the way through a move, with what it has jumped
   * dimmed. An empty route puts everything back.
   * @param {number[]} route
   * @param {{animate?: boolean}} [options]
   */
  preview(route, { animate = false } = {}) {
    this.#preview = route;
    const jumped = squaresJumped(route);
    for (const [square, piece] of this.#pieces) {
      piece.classList.remove("carried");
      piece.classList.toggle("jumped", jumped.includes(square));
      this.#place(piece, square === route[0] ? route[route.length - 1] : square);
    }
    const mover = this.#pieces.get(route[0]);
    if (mover && animate && !prefersStillness()) this.#slide(mover, route.slice(-2));
  }

  /**
   * Holds the piece of a square at a point, until the next preview or position.
   * @param {number} square
   * @param {Point} point
   */
  carry(square, point) {
    const piece = this.#pieces.get(square);
    if (!piece) return;
    if (!piece.classList.contains("carried")) this.#pieceLayer.append(piece);
    piece.classList.add("carried");
    piece.style.transform = translation({ x: clamp(point.x), y: clamp(point.y) });
  }

  /**
   * Returns where a pointer is, in the units of the drawing.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
  }

  #drawPieces() {
    this.#pieces = new Map();
    for (const [square, piece] of piecesOf(this.#fen)) {
      const element = drawPiece(piece);
      this.#place(element, square);
      this.#pieces.set(square, element);
    }
    this.#pieceLayer.replaceChildren(...this.#pieces.values());
  }

  /**
   * @param {Map<number, SVGGElement>} before the pieces of the previous position
   * @param {number[]} route
   * @param {number[]} entered the hops that the player has already seen
   */
  #animateMove(before, route, entered) {
    const old = before.get(route[0]);
    const mover = this.#pieces.get(route[route.length - 1]);
    if (!old || !mover) return;
    const seen = entered.length === route.length && entered[0] === route[0];
    const hopMs = seen ? 0 : HOP_MS;
    squaresJumped(route).forEach((square, hop) => this.#fadeOut(before.get(square), (hop + 0.6) * hopMs));
    if (!seen) this.#slide(mover, route);
    if (old.classList.contains("king")) return;
    mover.querySelector(".crown")?.animate(
      { scale: [0, 1.7, 1], opacity: [0, 1, 1] },
      { duration: 2 * HOP_MS, delay: (route.length - 1) * hopMs, fill: "backwards", easing: "ease-out" },
    );
  }

  /**
   * @param {SVGGElement} piece
   * @param {number[]} route
   */
  #slide(piece, route) {
    this.#pieceLayer.append(piece);
    const frames = this.#centres(route).map((point) => ({ transform: translation(point), easing: "ease-in-out" }));
    piece.animate(frames, (route.length - 1) * HOP_MS);
  }

  /**
   * @param {SVGGElement | undefined} piece
   * @param {number} delay
   */
  #fadeOut(piece, delay) {
    if (!piece) return;
    this.#pieceLayer.prepend(piece);
    piece.animate({ opacity: 0 }, { duration: HOP_MS, delay, fill: "forwards" }).onfinish = () => piece.remove();
  }

  /**
   * @param {SVGGElement} piece
   * @param {number} square
   */
  #place(piece, square) {
    piece.style.transform = translation(centre(square, this.#flipped));
  }

  /** @param {number[]} route */
  #centres(route) {
    return route.map((square) => centre(square, this.#flipped));
  }
}

/**
 * Says where the pieces stand, for a screen reader.
 * @param {string} fen
 */
function describe(fen) {
  const pieces = [...piecesOf(fen)];
  const list = (/** @type {string} */ side) =>
    pieces.flatMap(([square, { color, king }]) => (color === side ? `${king ? "king " : ""}${square}` : [])).join(", ") || "nothing";
  return `Checkers board. Black has ${list("black")}. White has ${list("white")}.`;
}

/** @param {number} coordinate */
function clamp(coordinate) {
  return Math.min(Math.max(coordinate, CELL / 4), SIDE - CELL / 4);
}

function prefersStillness() {
  return document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
}
