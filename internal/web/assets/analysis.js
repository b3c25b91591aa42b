import { byId, html } from "../widgets/assets/dom.js";
import { turnOf } from "../widgets/assets/geometry.js";
import { listenToPresses } from "../widgets/assets/press.js";
import { advantage, formatChances, formatScore } from "../widgets/assets/score.js";
import { explain, stream } from "./request.js";

/** @import { Arrow } from "../widgets/assets/board.js" */
/** @import { Score } from "../widgets/assets/score.js" */

/**
 * The record of "kelso analyze --json", as far as it is shown, and what it proves in words.
 * @typedef {object} Finding
 * @property {string} fen
 * @property {number} depth
 * @property {Score} score
 * @property {{win: number, draw: number, loss: number}} chances
 * @property {{score: Score, pv: string[], result?: string}[]} lines
 * @property {string} [verdict]
 */

/** A position that is only stepped over is not worth an engine. */
const DWELL_MS = 150;

/** The engine's best lines in the position on show, and what it has proven. Games and studies share it. */
export class AnalysisPanel {
  /** @type {Arrow[]} the first move of each line */
  arrows = [];
  #switch = byId("analyse", HTMLInputElement);
  #depth = byId("depth", HTMLElement);
  #verdict = byId("verdict", HTMLElement);
  #lines = byId("lines", HTMLElement);
  #bar = document.getElementById("score-bar");
  #request = new AbortController();
  #subject = "";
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
  }

  /**
   * Analyses a position while the switch is on and the page is in view.
   * @param {string} address of its stream
   * @param {string} subject tells one position and history from another, and ends in the FEN; empty for none
   */
  follow(address, subject) {
    document.body.classList.toggle("analysing", this.#switch.checked && subject !== "");
    if (!this.#switch.checked || document.hidden) subject = "";
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#request.abort();
    this.#request = new AbortController();
    this.arrows = [];
    for (const element of [this.#depth, this.#verdict, this.#lines]) element.replaceChildren();
    if (subject) this.#run(address, this.#request.signal);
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
  }

  /** @param {Finding} finding */
  #show({ fen, depth, score, verdict, chances: { win, draw, loss }, lines }) {
    const mover = turnOf(fen);
    const estimate = formatChances(mover === "black" ? [win, draw, loss] : [loss, draw, win]);
    this.#depth.textContent = lines.length > 0 ? `depth ${depth}` : "no legal move";
    this.#verdict.replaceChildren(verdict ? html("b", {}, `Proven: ${verdict}`) : estimate);
    this.#lines.replaceChildren(
      ...lines.map((line) => html("li", {}, html("b", {}, line.result === "draw" ? "Draw" : formatScore(line.score, mover)), ...this.#moves(line.pv))),
    );
    const lead = advantage(score, mover);
    this.#bar?.style.setProperty("--share", `${50 * (lead + 1)}%`);
    this.#bar?.setAttribute("aria-valuenow", lead.toFixed(2));
    this.arrows = lines.map(({ pv }, rank) => ({ move: pv[0], kind: rank === 0 ? "best" : "other" }));
    this.#onChange();
  }

  /** @param {string[]} pv */
  #moves(pv) {
    const line = pv.join(" ");
    if (!this.#onChoose) return [html("span", { title: line }, ` ${line}`)];
    return pv.map((move, index) => html("button", { "data-line": line, "data-length": index + 1, tabindex: index ? -1 : 0 }, move));
  }
}
