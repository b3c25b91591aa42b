import { explain } from "../../assets/request.js";
import { byId, html } from "../../widgets/assets/dom.js";
import { turnOf } from "../../widgets/assets/geometry.js";
import { listenToPresses } from "../../widgets/assets/press.js";
import { formatChances, formatScore } from "../../widgets/assets/score.js";
import { analyse } from "./api.js";
import { keep, recall } from "./memory.js";

/** @import { Arrow } from "../../widgets/assets/board.js" */
/** @import { Finding, Study } from "./api.js" */

/** A position that is only stepped over is not worth an engine. */
const DWELL_MS = 150;
const KEY = "kelso-engine";

/** The engine's best lines in the position on show, and what it has proven. */
export class EnginePanel {
  /** @type {Arrow[]} the first move of each line */
  arrows = [];
  #switch = byId("analyse", HTMLInputElement);
  #depth = byId("depth", HTMLElement);
  #verdict = byId("verdict", HTMLElement);
  #lines = byId("lines", HTMLElement);
  /** @type {string[][]} */
  #moves = [];
  #request = new AbortController();
  #subject = "";
  #onChange;

  /**
   * @param {() => void} onChange called when the arrows change, or the switch
   * @param {(line: string[], length: number) => void} onChoose called with a line, and how far into it to go
   */
  constructor(onChange, onChoose) {
    this.#onChange = onChange;
    this.#switch.checked = recall("localStorage", KEY, false);
    this.#switch.addEventListener("change", () => {
      keep("localStorage", KEY, this.#switch.checked);
      onChange();
    });
    document.addEventListener("visibilitychange", onChange);
    listenToPresses(this.#lines, ({ rank, length }) => onChoose(this.#moves[Number(rank)], Number(length)));
  }

  /**
   * Analyses a position while the switch is on and the page is in view.
   * @param {Study} study
   * @param {string} at
   * @param {string} subject tells one position and history from another; empty for none
   */
  follow(study, at, subject) {
    if (!this.#switch.checked || document.hidden) subject = "";
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#request.abort();
    this.#request = new AbortController();
    this.arrows = [];
    for (const element of [this.#depth, this.#verdict, this.#lines]) element.replaceChildren();
    if (subject) this.#run(study, at, this.#request.signal);
  }

  /**
   * @param {Study} study
   * @param {string} at
   * @param {AbortSignal} signal
   */
  async #run(study, at, signal) {
    await new Promise((resolve) => setTimeout(resolve, DWELL_MS));
    try {
      for await (const finding of analyse(study, at, signal)) {
        if (this.#subject.endsWith(finding.fen)) this.#show(finding);
        else this.#verdict.textContent = "The study was changed in another window: reload the page.";
      }
    } catch (error) {
      this.#verdict.textContent = explain(error);
    }
  }

  /** @param {Finding} finding */
  #show({ fen, depth, verdict, chances, lines }) {
    this.#depth.textContent = lines.length > 0 ? `depth ${depth}` : "no legal move";
    this.#verdict.replaceChildren(verdict ? html("b", {}, `Proven: ${verdict}`) : formatChances(chances));
    this.#moves = lines.map(({ pv }) => pv);
    this.#lines.replaceChildren(
      ...lines.map(({ score, pv, result }, rank) => {
        const steps = pv.map((move, index) => html("button", { "data-rank": rank, "data-length": index + 1, tabindex: index ? -1 : 0 }, move));
        return html("li", {}, html("b", {}, result === "draw" ? "Draw" : formatScore(score, turnOf(fen))), ...steps);
      }),
    );
    this.arrows = lines.map(({ pv }, rank) => ({ move: pv[0], kind: rank === 0 ? "best" : "other" }));
    this.#onChange();
  }
}
