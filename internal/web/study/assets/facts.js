import { reveal } from "../../assets/buttons.js";
import { explain } from "../../assets/request.js";
import { byId, html } from "../../widgets/assets/dom.js";
import { turnOf } from "../../widgets/assets/geometry.js";
import { listenToPresses } from "../../widgets/assets/press.js";
import { formatScore } from "../../widgets/assets/score.js";
import { getFacts } from "./api.js";
import { Latest } from "./latest.js";
import { keep, recall } from "./memory.js";

/** @import { Color } from "../../widgets/assets/geometry.js" */
/** @import { TreeNode } from "../../widgets/assets/tree.js" */
/** @import { Advice, Facts, Opening, Study } from "./api.js" */

/** @type {Record<string, [words: string, colour: string]>} */
const VALUES = { win: ["wins", "good"], draw: ["draws", "muted"], loss: ["loses", "blunder"] };

const ADVICE_DISMISSED = "kelso-no-table-advice";

/** What the endgame tables and the book hold for the position on show. */
export class FactsPanel {
  #tables = byId("tables", HTMLElement);
  #book = byId("book", HTMLElement);
  #advice = byId("advice", HTMLElement);
  #latest = new Latest();
  #subject = "";

  /** @param {(move: string) => void} onChoose */
  constructor(onChoose) {
    for (const section of [this.#tables, this.#book]) listenToPresses(section, ({ move = "" }) => onChoose(move));
    byId("dismiss-advice", HTMLElement).addEventListener("click", () => {
      keep("localStorage", ADVICE_DISMISSED, true);
      reveal({ advice: false }, "analyse");
    });
  }

  /** Has the next call of follow ask again, as when the server has gained tables. */
  forget() {
    this.#subject = "";
  }

  /**
   * @param {Study} study
   * @param {TreeNode} node
   * @param {string} subject as for the engine
   */
  follow(study, { id, fen }, subject) {
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#tables.inert = this.#book.inert = true; // they still show the last position's moves
    if (!subject) return;
    this.#latest.run(() =>
      getFacts(study, id).then(
        (facts) => () => this.#show(facts, turnOf(fen), ""),
        (error) => () => this.#show({ book: { moves: [] }, tables: [] }, "black", explain(error)),
      ),
    );
  }

  /**
   * @param {Facts} facts
   * @param {Color} mover
   * @param {string} trouble
   */
  #show({ book, tables, advice }, mover, trouble) {
    const values = tables.map(({ move, result }) => row(move, html("span", { class: VALUES[result][1] }, VALUES[result][0])));
    const choices = book.moves.map((choice) => {
      const score = html("span", { title: choice.checked ? "Searched" : "A quick estimate", class: choice.checked ? "" : "muted" });
      score.append(formatScore({ cp: choice.value }, mover));
      return row(choice.move, score, html("span", { class: "name" }, openingName(choice)));
    });
    const opening = trouble || openingName(book);
    byId("opening", HTMLElement).textContent = opening;
    fill(this.#tables, values, values.length > 0);
    fill(this.#book, choices, choices.length > 0 || opening !== "");
    this.#advise(advice);
  }

  /** @param {Advice | undefined} advice */
  #advise(advice) {
    this.#advice.hidden = !advice || recall("localStorage", ADVICE_DISMISSED, false);
    if (!advice) return;
    byId("advice-text", HTMLElement).textContent = `${advice.reason}. Building them takes ${advice.cost}.`;
    byId("advice-command", HTMLElement).textContent = advice.command;
  }
}

/**
 * Returns the button that plays a move, with what is known of it.
 * @param {string} move
 * @param {...HTMLElement} cells
 */
export function row(move, ...cells) {
  return html("button", { "data-move": move }, html("b", {}, move), ...cells);
}

/**
 * @param {HTMLElement} section
 * @param {HTMLElement[]} rows
 * @param {boolean} shown
 */
function fill(section, rows, shown) {
  section.querySelector(".rows")?.replaceChildren(...rows);
  section.hidden = !shown;
  section.inert = false;
}

/** @param {Opening} opening */
function openingName({ name, ballot }) {
  return [name, ballot && `ballot ${ballot}`].filter(Boolean).join(", ");
}
