import { byId, html } from "../widgets/assets/dom.js";
import { turnOf } from "../widgets/assets/geometry.js";
import { advantage, formatScore } from "../widgets/assets/score.js";
import { analyse } from "./api.js";
import { explain } from "./request.js";
import { isLive } from "./roles.js";

/** @import { Arrow } from "../widgets/assets/board.js" */
/** @import { Color } from "../widgets/assets/geometry.js" */
/** @import { Analysis, Game } from "./api.js" */

/** The engine's best lines for the position on show, and the score bar. */
export class AnalysisPanel {
  /** @type {Arrow[]} the first move of each line */
  arrows = [];
  #switch = byId("analyse", HTMLInputElement);
  #summary = byId("analysis-summary", HTMLElement);
  #lines = byId("lines", HTMLElement);
  #chances = byId("chances", HTMLElement);
  #bar = byId("score-bar", HTMLElement);
  #request = new AbortController();
  #subject = "";
  #onChange;

  /** @param {() => void} onChange called when the arrows change */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Analyses a position while the switch is on and the page is in view.
   * @param {Game} game
   * @param {number} ply
   */
  follow(game, ply) {
    const on = this.#switch.checked && !isLive(game);
    const { fen } = game.positions[ply];
    const subject = on && !document.hidden ? `${game.id} ${ply} ${fen}` : "";
    document.body.classList.toggle("analysing", on);
    if (subject === this.#subject) return;
    this.stop();
    this.#subject = subject;
    if (subject) this.#run(game, ply, turnOf(fen));
  }

  stop() {
    this.#subject = "";
    this.#request.abort();
    this.#request = new AbortController();
    this.arrows = [];
    this.#lines.replaceChildren();
    this.#summary.textContent = this.#chances.textContent = "";
  }

  /**
   * @param {Game} game
   * @param {number} ply
   * @param {Color} mover
   */
  async #run(game, ply, mover) {
    try {
      for await (const analysis of analyse(game, ply, this.#request.signal)) this.#show(analysis, mover);
    } catch (error) {
      this.#chances.textContent = explain(error);
    }
  }

  /**
   * @param {Analysis} analysis
   * @param {Color} mover
   */
  #show({ depth, result, chances, lines }, mover) {
    const [black, white] = mover === "black" ? [chances.win, chances.loss] : [chances.loss, chances.win];
    const winner = black > white ? "Black" : "White";
    this.#summary.textContent = lines.length > 0 ? `depth ${depth}` : "no legal move";
    if (result) this.#chances.textContent = result === "draw" ? "A proven draw" : `A proven win for ${winner}`;
    else this.#chances.textContent = `Black ${percent(black)} \u00b7 draw ${percent(chances.draw)} \u00b7 White ${percent(white)}`;

    this.#lines.replaceChildren(
      ...lines.map(({ score, pv }) =>
        html("li", { title: pv.join(" ") }, html("b", {}, formatScore(score, mover)), " ", pv.join(" ")),
      ),
    );
    const lead = advantage(lines[0]?.score ?? { mate: 0 }, mover);
    this.#bar.style.setProperty("--share", percent((lead + 1) / 2));
    this.#bar.ariaValueNow = lead.toFixed(2);
    this.arrows = lines.map(({ pv }, rank) => ({ move: pv[0], kind: rank === 0 ? "best" : "other" }));
    this.#onChange();
  }
}

/** @param {number} share from 0 to 1 */
function percent(share) {
  return `${Math.round(100 * share)}%`;
}
