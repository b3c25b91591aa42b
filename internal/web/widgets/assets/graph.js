import { html, svg } from "./dom.js";
import { markClass } from "./score.js";

/**
 * One position of a game.
 * @typedef {object} GraphPoint
 * @property {number} advantage Black's, from -1 to 1
 * @property {string} [mark] the mark of the move that led here
 * @property {string} [label] shown under the pointer
 */

/** A graph of the score through a game. Black's share is the dark area, from below. */
export class ScoreGraph {
  #area = svg("polygon", { class: "area" });
  #cursor = svg("line", { class: "cursor", y1: 0, y2: "100%" });
  #marks = svg("g");
  /** @type {GraphPoint[]} */
  #points = [];

  /**
   * @param {Element} container
   * @param {(ply: number) => void} onSelect called with the position clicked, 0 for the start
   */
  constructor(container, onSelect) {
    const drawing = svg(
      "svg",
      { role: "img", "aria-label": "Graph of the score through the game" },
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, this.#area),
      svg("line", { class: "level", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
      this.#cursor,
      this.#marks,
    );
    this.element = html("div", { class: "graph" }, drawing);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      this.element.addEventListener(type, (event) => {
        const ply = this.#plyAt(event);
        if (!this.#points[ply]) return;
        this.element.title = this.#points[ply].label ?? "";
        if (event.buttons === 1) onSelect(ply);
      });
    }
    container.append(this.element);
  }

  /** @param {GraphPoint[]} points one for the start, then one after each move */
  show(points) {
    this.#points = points;
    const heights = points.map(({ advantage }) => 50 - 46 * advantage);
    const outline = heights.map((y, ply) => `${this.#x(ply)},${y}`);
    const [first = 50, last = first] = [heights[0], heights.at(-1)];
    this.#area.setAttribute("points", `0,100 0,${first} ${outline.join(" ")} 100,${last} 100,100`);
    this.#marks.replaceChildren(
      ...points.flatMap(({ mark }, ply) =>
        mark ? svg("circle", { class: markClass(mark), cx: `${this.#x(ply)}%`, cy: `${heights[ply]}%`, r: 4.5 }) : [],
      ),
    );
  }

  /** @param {number} ply the position to point at */
  select(ply) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, `${this.#x(ply)}%`);
  }

  /**
   * Returns a position's place across the graph, in percent.
   * @param {number} ply
   */
  #x(ply) {
    return (100 * (ply + 0.5)) / Math.max(this.#points.length, 1);
  }

  /** @param {MouseEvent} event */
  #plyAt({ clientX }) {
    const { left, width } = this.element.getBoundingClientRect();
    return Math.floor(((clientX - left) / width) * this.#points.length);
  }
}
