import { explain } from "../../assets/request.js";
import { drawPiece } from "../../widgets/assets/artwork.js";
import { Board } from "../../widgets/assets/board.js";
import { byId, html, svg } from "../../widgets/assets/dom.js";
import { piecesOf, squareAt, turnOf } from "../../widgets/assets/geometry.js";
import { sideName } from "../../widgets/assets/score.js";
import { checkPosition } from "./api.js";
import { field, onSubmit } from "./controls.js";

/** @import { Color, Piece } from "../../widgets/assets/geometry.js" */
/** @import { Session } from "./session.js" */

const USUAL_START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12";

/** @type {Record<string, Piece>} */
const PALETTE = {
  "black man": { color: "black", king: false },
  "black king": { color: "black", king: true },
  "white man": { color: "white", king: false },
  "white king": { color: "white", king: true },
};

/** The dialog in which a position is set up, piece by piece. The server says whether the rules allow it. */
export class SetupDialog {
  #dialog = byId("setup", HTMLDialogElement);
  #form = byId("setup-form", HTMLFormElement);
  #error = byId("setup-error", HTMLElement);
  #fen = field(this.#form, "fen");
  #board = new Board(byId("setup-board", HTMLElement));
  /** @type {Map<number, Piece>} */
  #pieces = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.#drawPalette();
    this.#board.element.addEventListener("click", (event) => this.#place(squareAt(this.#board.pointOf(event), this.#board.flipped)));
    byId("setup-clear", HTMLElement).addEventListener("click", () => this.#set(`${field(this.#form, "turn").value}:W:B`));
    byId("setup-usual", HTMLElement).addEventListener("click", () => this.#set(USUAL_START));
    this.#form.addEventListener("change", ({ target }) => {
      if (target === this.#fen) this.#readTyped();
      else if (target instanceof HTMLInputElement && target.name === "turn") this.#draw();
    });
    onSubmit(this.#form, async () => {
      const fen = await this.#readTyped();
      if (!fen) return;
      const results = { win: fen.startsWith("B") ? "1-0" : "0-1", draw: "1/2-1/2" };
      const goal = /** @type {"win" | "draw" | ""} */ (field(this.#form, "task").value);
      // In a tag of its own, the task outlives any title and names.
      const task = goal ? `[Task "${sideName(turnOf(fen))} to play and ${goal}"] ${results[goal]}` : "*";
      await session.create({ pdn: `[FEN "${fen}"] ${task}` }, { revealed: true, listed: true }).then(
        (opened) => opened && this.#dialog.close(),
        (error) => (this.#error.textContent = explain(error)),
      );
    });
  }

  /**
   * @param {string} fen the position to begin with, if there is one
   * @param {boolean} flipped
   */
  open(fen, flipped) {
    this.#board.flipped = flipped;
    this.#set(fen || USUAL_START);
    this.#dialog.showModal();
  }

  #drawPalette() {
    const radio = (/** @type {string} */ name) => html("input", { type: "radio", name: "piece", value: name, "aria-label": name });
    const pieces = Object.entries(PALETTE).map(([name, piece]) =>
      html("label", { title: name }, radio(name), svg("svg", { viewBox: "-45 -43 90 90" }, drawPiece(piece))),
    );
    byId("palette", HTMLElement).append(...pieces, html("label", {}, radio("remove"), "Remove"));
    field(this.#form, "piece").value = "black man";
  }

  /**
   * Puts the chosen piece on a square, or takes it off if it is there already.
   * @param {number | undefined} square
   */
  #place(square) {
    if (!square) return;
    const [chosen, present] = [PALETTE[field(this.#form, "piece").value], this.#pieces.get(square)];
    if (!chosen || (present?.color === chosen.color && present.king === chosen.king)) this.#pieces.delete(square);
    else this.#pieces.set(square, chosen);
    this.#draw();
  }

  /** Resolves to the position in the FEN field, as the server writes it, or to "" if it is refused. */
  async #readTyped() {
    const typed = this.#fen.value;
    try {
      const { fen } = await checkPosition(typed);
      if (this.#fen.value === typed) this.#set(fen);
      return fen;
    } catch (error) {
      this.#error.textContent = explain(error);
      return "";
    }
  }

  /** @param {string} fen */
  #set(fen) {
    this.#pieces = piecesOf(fen);
    field(this.#form, "turn").value = fen[0];
    this.#draw();
  }

  #draw() {
    const inOrder = [...this.#pieces].sort(([a], [b]) => a - b);
    const squares = (/** @type {Color} */ side) => inOrder.flatMap(([square, { color, king }]) => (color === side ? `${king ? "K" : ""}${square}` : []));
    this.#fen.value = `${field(this.#form, "turn").value}:W${squares("white").join(",")}:B${squares("black").join(",")}`;
    this.#board.show(this.#fen.value);
    this.#error.textContent = "";
  }
}
