// Where the squares are drawn, and how Kelso's notation names them. The rules
// of the game are not here, nor anywhere else in the browser.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {"black" | "white"} Color */
/** @typedef {{color: Color, king: boolean}} Piece */

/** The side of a square, in the units of the drawing. */
export const CELL = 100;

export const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);

/**
 * Returns the centre of a square. Black is at the bottom unless the board is flipped.
 * @param {number} square
 * @param {boolean} flipped
 * @returns {Point}
 */
export function centre(square, flipped) {
  const index = flipped ? square - 1 : 32 - square;
  const row = Math.floor(index / 4);
  const column = 2 * (index % 4) + (row % 2 === 0 ? 1 : 0);
  return { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
}

/**
 * Returns the dark square under a point, if there is one.
 * @param {Point} point
 * @param {boolean} flipped
 */
export function squareAt(point, flipped) {
  return SQUARES.find((square) => {
    const { x, y } = centre(square, flipped);
    return Math.abs(point.x - x) <= CELL / 2 && Math.abs(point.y - y) <= CELL / 2;
  });
}

/**
 * Returns the square that each jump of a route passes over.
 * @param {number[]} route
 */
export function squaresJumped(route) {
  return route.slice(1).flatMap((square, hop) => {
    const from = centre(route[hop], false);
    const to = centre(square, false);
    if (Math.abs(from.y - to.y) !== 2 * CELL) return [];
    return squareAt({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, false) ?? [];
  });
}

/**
 * Returns the squares of a move written in full, such as "9x18x25".
 * @param {string} move
 */
export function routeOf(move) {
  return (move.match(/\d+/g) ?? []).map(Number);
}

/**
 * Returns the side to move in a FEN.
 * @param {string} fen
 * @returns {Color}
 */
export function turnOf(fen) {
  return fen.startsWith("W") ? "white" : "black";
}

/**
 * Returns the pieces of a FEN as Kelso writes it, without ranges.
 * @param {string} fen
 */
export function piecesOf(fen) {
  /** @type {Map<number, Piece>} */
  const pieces = new Map();
  for (const side of fen.split(":").slice(1)) {
    const color = side.startsWith("W") ? "white" : "black";
    for (const [, king, square] of side.matchAll(/(K?)(\d+)/g)) {
      pieces.set(Number(square), { color, king: king !== "" });
    }
  }
  return pieces;
}
