import { CELL, squareAt } from "./geometry.js";

/** @import { Board } from "./board.js" */
/** @import { Point } from "./geometry.js" */
/** @import { MoveEntry } from "./entry.js" */

/** A press that travels less than this is a click. */
const DRAG_DISTANCE = CELL / 6;

/**
 * Lets a mouse, a pen or a finger enter moves, by click or by drag.
 * @param {Board} board
 * @param {MoveEntry} entry
 */
export function listenToPointer(board, entry) {
  const { element } = board;
  /** @type {{start: Point, dragging: boolean, again: boolean} | undefined} */
  let press;

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const start = board.pointOf(event);
    const square = squareAt(start, board.flipped);
    const again = square !== undefined && square === entry.current;
    if (!again) entry.pick(square);
    if (entry.current === undefined) return;
    press = { start, dragging: false, again };
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary || entry.origin === undefined) return;
    const point = board.pointOf(event);
    press.dragging ||= Math.hypot(point.x - press.start.x, point.y - press.start.y) > DRAG_DISTANCE;
    if (press.dragging) board.carry(entry.origin, point);
  });

  element.addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    const square = squareAt(board.pointOf(event), board.flipped) ?? 0;
    if (press.dragging) entry.drop(square);
    else if (press.again && entry.current === entry.origin) entry.cancel();
    press = undefined;
  });

  element.addEventListener("pointercancel", () => {
    if (press) entry.drop();
    press = undefined;
  });

  // A finger on a piece drags it; anywhere else on the board it scrolls the page.
  element.addEventListener("touchstart", (event) => press && event.preventDefault(), { passive: false });
}
