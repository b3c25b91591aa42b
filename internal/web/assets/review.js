import { byId, html } from "../widgets/assets/dom.js";
import { turnOf } from "../widgets/assets/geometry.js";
import { ScoreGraph } from "../widgets/assets/graph.js";
import { advantage, formatScore, markClass } from "../widgets/assets/score.js";
import { pdnAddress, review } from "./api.js";
import { notify } from "./notices.js";
import { explain } from "./request.js";
import { NAMES } from "./status.js";

/** @import { Arrow } from "../widgets/assets/board.js" */
/** @import { Game, Verdict } from "./api.js" */

/** @type {Record<string, string>} */
const MARK_WORDS = { "?!": "is doubtful", "?": "is a mistake", "??": "is a blunder" };
const LINE_LENGTH = 6;

/** The engine's verdict on each move of a finished game, with the graph of the score. */
export class ReviewPanel {
  /** @type {Map<number, Verdict>} by the position that the move leads to */
  #verdicts = new Map();
  #progress = byId("review-progress", HTMLProgressElement);
  /** @type {AbortController | undefined} present once a review is asked for */
  #request;
  #finished = false;
  #subject = "";
  #graph;
  #onChange;

  /**
   * @param {(ply: number) => void} onSelect
   * @param {() => void} onChange called when verdicts arrive
   */
  constructor(onSelect, onChange) {
    this.#graph = new ScoreGraph(byId("graph", HTMLElement), onSelect);
    this.#onChange = onChange;
  }

  /** @param {number} ply */
  markAt(ply) {
    return this.#verdicts.get(ply)?.mark ?? "";
  }

  /**
   * Returns the move just played and the better one, if it was an error.
   * @param {number} ply
   * @returns {Arrow[]}
   */
  arrowsAt(ply) {
    const verdict = this.#verdicts.get(ply);
    return verdict?.mark ? [{ move: verdict.bestmove }, { move: verdict.move, kind: "mistake" }] : [];
  }

  /**
   * @param {Game} game
   * @param {number} ply
   */
  show(game, ply) {
    const subject = `${game.id} ${game.version}`;
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#forget();
      if (game.reviewed) this.start(game);
    }
    const plies = game.positions.length - 1;
    byId("review-start", HTMLElement).hidden = !game.can_review || this.#request !== undefined;
    byId("review", HTMLElement).hidden = this.#request === undefined;
    this.#progress.hidden = this.#finished;
    Object.assign(byId("save-review", HTMLAnchorElement), { hidden: !this.#finished, href: `${pdnAddress(game)}?review` });
    Object.assign(this.#progress, { max: Math.max(plies, 1), value: this.#verdicts.size });
    if (!this.#request) return;
    this.#graph.show(game.positions.map((_, index) => this.#point(game, index)));
    this.#graph.select(ply);
    byId("verdict", HTMLElement).replaceChildren(...this.#describe(game, ply));
  }

  /** @param {Game} game */
  async start(game) {
    this.#request = new AbortController();
    const { signal } = this.#request;
    try {
      for await (const verdict of review(game, signal)) {
        this.#verdicts.set(verdict.ply, verdict);
        this.#onChange();
      }
      if (!signal.aborted) this.#finished = true;
    } catch (error) {
      notify(explain(error));
      this.#forget();
    }
    this.#onChange();
  }

  #forget() {
    this.#request?.abort();
    this.#request = undefined;
    this.#finished = false;
    this.#verdicts.clear();
  }

  /**
   * @param {Game} game
   * @param {number} ply
   */
  #point({ positions }, ply) {
    const score = ply === 0 ? this.#verdicts.get(1)?.best_score : this.#verdicts.get(ply)?.score;
    if (!score) return { advantage: 0 };
    const mover = turnOf(positions[Math.max(ply - 1, 0)].fen);
    const mark = this.markAt(ply);
    const label = `${positions[ply].move ?? "Start"}${mark}: ${formatScore(score, mover)}`;
    return { advantage: advantage(score, mover), mark, label };
  }

  /** @param {Game["positions"]} positions */
  #summary(positions) {
    const marked = [...this.#verdicts.values()].filter(({ mark }) => mark);
    const losing = marked.find(({ losing_move }) => losing_move);
    if (!losing) return marked.length > 0 ? "The dots mark the errors." : "Kelso found no errors in this game.";
    const number = Math.ceil((losing.ply + (turnOf(positions[0].fen) === "white" ? 1 : 0)) / 2);
    return `The game was lost by ${positions[losing.ply].move}, at move ${number}.`;
  }

  /**
   * @param {Game} game
   * @param {number} ply
   * @returns {(Node | string)[]}
   */
  #describe({ positions }, ply) {
    const verdict = this.#verdicts.get(ply);
    if (!verdict) return [];
    const { mark, score, best_score, best_pv, losing_move } = verdict;
    const mover = turnOf(positions[ply - 1].fen);
    const played = `${NAMES[mover]}\u2019s ${positions[ply].move}`;
    if (!mark) return [`After ${played}: ${formatScore(score, mover)}. `, this.#finished ? this.#summary(positions) : ""];
    // Non-breaking hyphens keep each move on one line.
    const sequel = best_pv.slice(1, LINE_LENGTH).join(" ").replaceAll("-", "\u2011");
    return [
      html("b", { class: markClass(mark) }, `${played} ${losing_move ? "lost the game" : MARK_WORDS[mark]}`),
      ` (${formatScore(score, mover)}). Better was `,
      html("b", {}, best_pv[0]),
      ` (${formatScore(best_score, mover)})`,
      sequel ? `, then ${sequel}.` : ".",
    ];
  }
}
