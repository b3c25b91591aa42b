// The shapes that a board is drawn from. Their colours are in widgets.css.

import { svg } from "./dom.js";
import { CELL, SQUARES, centre } from "./geometry.js";

/** @import { Piece, Point } from "./geometry.js" */

const CROWN = "M-17 9-20-9-9-1 0-15 9-1 20-9 17 9ZM-17 13H17V16H-17Z";

/**
 * Returns the CSS transform that puts a shape at a point.
 * @param {Point} point
 */
export function translation({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

/**
 * Draws a piece around the origin.
 * @param {Piece} piece
 */
export function drawPiece({ color, king }) {
  const body = svg(
    "g",
    { class: "body" },
    svg("ellipse", { class: "shadow", cy: 7, rx: 38, ry: 36 }),
    svg("circle", { class: "edge", cy: 3, r: 36 }),
    svg("circle", { class: "face", cy: -2, r: 36 }),
    svg("circle", { class: "milling", cy: -2, r: 32.5, pathLength: 72 }),
    svg("circle", { class: "dish", cy: -2, r: 27 }),
    king ? svg("path", { class: "crown", d: CROWN }) : svg("circle", { class: "groove", cy: -2, r: 16 }),
  );
  return svg("g", { class: `piece ${color}${king ? " king" : ""}` }, body);
}

/**
 * Draws a dark square, with its number and the shapes that its marks reveal.
 * @param {number} square
 * @param {boolean} flipped
 */
export function drawSquare(square, flipped) {
  const { x, y } = centre(square, flipped);
  const cell = { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL };
  return svg(
    "g",
    { class: "square", "data-square": square, transform: `translate(${x} ${y})` },
    svg("rect", { class: "cloth", ...cell }),
    svg("rect", { class: "tint", ...cell }),
    svg("circle", { class: "halo", cy: 1, r: 44 }),
    svg("circle", { class: "dot", r: 15 }),
    svg("rect", { class: "outline", x: -47, y: -47, width: 94, height: 94, rx: 6 }),
    svg("text", { class: "number", x: -47, y: -34 }, String(square)),
  );
}

/**
 * Draws all the dark squares, in the order of their numbers.
 * @param {boolean} flipped
 */
export function drawSquares(flipped) {
  return SQUARES.map((square) => drawSquare(square, flipped));
}

/**
 * Draws an arrow through two or more points.
 * @param {Point[]} points
 * @param {string} kind a class name
 */
export function drawArrow(points, kind) {
  const [before, tip] = points.slice(-2);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const neck = { x: tip.x - 34 * Math.cos(angle), y: tip.y - 34 * Math.sin(angle) };
  const shaft = [...points.slice(0, -1), neck].map(({ x, y }) => `${x},${y}`).join(" ");
  return svg(
    "g",
    { class: `arrow ${kind}` },
    svg("polyline", { points: shaft }),
    svg("path", {
      d: "M0 0-40-23V23Z",
      transform: `translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
}
