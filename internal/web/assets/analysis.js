import { byId, html } from "../widgets/assets/dom.js";
import { turnOf } from "../widgets/assets/geometry.js";
import { listenToPresses } from "../widgets/assets/press.js";
import { resultBar } from "../widgets/assets/resultbar.js";
import { advantage, formatChances, formatScore } from "../widgets/assets/score.js";
import { explain, stream } from "./request.js";

/** @import { Arrow } from "../widgets/assets/board.js" */
/** @import { Color } from "../widgets/assets/geometry.js" */
/** @import { Score } from "../widgets/assets/score.js" */

/** @typedef {{win: number, draw: number, loss: number}} Chances the mover's */
/** @typedef {{score: Score, pv: string[], result?: string, chances: Chances}} Line */
/** @typedef {{all?: boolean, endless?: boolean}} Wishes every move, and not just the best; a search that has no limit */

/**
 * The record of "kelso analyze --json", as far as it is shown, and what it proves in words.
 * @typedef {object} Finding
 * @property {string} fen
 * @property {number} depth
 * @property {Score} score
 * @property {string} [result] if it is proven
 * @property {Chances} chances
 * @property {Line[]} lines
 * @property {string} [verdict]
 */

/** A position that is only stepped over is not worth an engine. */
const DWELL_MS = 150;
const MOST_ARROWS = 3;

/** The engine's best lines in the position on show, and what it has proven. Games and studies share it. */
export class AnalysisPanel {
  /** @type {Arrow[]} the first move of the best lines */
  arrows = [];
  #switch = byId("analyse", HTMLInputElement);
  #depth = byId("depth", HTMLElement);
  #verdict = byId("verdict", HTMLElement);
  #lines = byId("lines", HTMLElement);
  #bar = document.getElementById("score-bar");
  #request = new AbortController();
  #subject = "";
  #address = "";
  #onChange;
  #onChoose;

  /**
   * @param {() => void} onChange called when the arrows change
   * @param {(line: string[], length: number) => void} [onChoose] makes the moves buttons. It gets a line, and how far into it to go
   */
  constructor(onChange, onChoose) {
    this.#onChange = onChange;
    this.#onChoose = onChoose;
    listenToPresses(this.#lines, ({ line = "", length }) => onChoose?.(line.split(" "), Number(length)));
    // A browser may keep a page that has been left, with its requests, for Back.
    addEventListener("pagehide", () => this.follow("", ""));
  }

  /**
   * Analyses a position while the switch is on and the page is in view. A search without end goes on out of view too.
   * @param {string} address of its stream
   * @param {string} subject tells one position and history from another, and ends in the FEN; empty for none
   * @param {Wishes} [wishes]
   */
  follow(address, subject, { all, endless } = {}) {
    document.body.classList.toggle("analysing", this.#switch.checked && subject !== "");
    const query = `${all ? "&all" : ""}${endless ? "&endless" : ""}`;
    const wanted = subject && this.#switch.checked && (endless || !document.hidden) ? `${query} ${subject}` : "";
    if (wanted === this.#subject) return;
    [this.#subject, this.#address] = [wanted, address + query];
    this.#lines.classList.toggle("all", Boolean(all));
    this.restart();
  }

  /** Drops what is on show and asks again, as when the server has gained tables. */
  restart() {
    this.#request.abort();
    this.#request = new AbortController();
    this.arrows = [];
    for (const element of [this.#depth, this.#verdict, this.#lines]) element.replaceChildren();
    this.#verdict.className = "";
    this.#depth.classList.toggle("searching", this.#subject !== "");
    if (this.#subject) this.#run(this.#address, this.#request.signal);
  }

  /**
   * @param {string} address
   * @param {AbortSignal} signal
   */
  async #run(address, signal) {
    await new Promise((resolve) => setTimeout(resolve, DWELL_MS));
    try {
      for await (const finding of stream(address, signal)) {
        if (this.#subject.endsWith(finding.fen)) this.#show(finding);
        else this.#verdict.textContent = "The moves were changed in another window: reload the page.";
      }
    } catch (error) {
      this.#verdict.textContent = explain(error);
    }
    if (!signal.aborted) this.#depth.classList.remove("searching");
  }

  /** @param {Finding} finding */
  #show({ fen, depth, score, result, verdict, chances, lines }) {
    const mover = turnOf(fen);
    this.#depth.textContent = lines.length > 0 ? `depth ${depth}` : "no legal move";
    this.#verdict.replaceChildren(verdict ? html("b", {}, `Proven: ${verdict}`) : formatChances(byColour(chances, mover)));
    this.#verdict.className = result ? "" : "estimate";
    this.#showLines(lines, mover);
    const lead = advantage(score, mover);
    this.#bar?.style.setProperty("--share", `${50 * (lead + 1)}%`);
    this.#bar?.setAttribute("aria-valuenow", lead.toFixed(2));
    this.arrows = lines.slice(0, MOST_ARROWS).map(({ pv }, rank) => ({ move: pv[0], kind: rank === 0 ? "best" : "other" }));
    this.#onChange();
  }

  /**
   * The keyboard's focus stays with its move, wherever that now ranks.
   * @param {Line[]} lines
   * @param {Color} mover
   */
  #showLines(lines, mover) {
    const focused = this.#lines.querySelector("li:focus-within button")?.textContent;
    const rows = lines.map(({ result, score, pv, chances }) => {
      const row = html("li", {}, html("b", {}, result === "draw" ? "Draw" : formatScore(score, mover)), this.#moves(pv));
      if (this.#lines.classList.contains("all")) row.append(resultBar(byColour(chances, mover), formatChances(byColour(chances, mover))));
      return row;
    });
    this.#lines.replaceChildren(...rows);
    rows[lines.findIndex(({ pv }) => pv[0] === focused)]?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {string[]} pv */
  #moves(pv) {
    const line = pv.join(" ");
    if (!this.#onChoose) return html("span", { title: line }, ` ${line}`);
    return html("span", {}, ...pv.map((move, index) => html("button", { "data-line": line, "data-length": index + 1, tabindex: index ? -1 : 0 }, move)));
  }
}

/**
 * Returns the chances of Black's win, of the draw and of White's win.
 * @param {Chances} chances
 * @param {Color} mover
 */
function byColour({ win, draw, loss }, mover) {
  return mover === "black" ? [win, draw, loss] : [loss, draw, win];
}
