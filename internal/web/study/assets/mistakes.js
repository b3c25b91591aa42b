import { reveal } from "../../assets/buttons.js";
import { explain } from "../../assets/request.js";
import { byId } from "../../widgets/assets/dom.js";
import { turnOf } from "../../widgets/assets/geometry.js";
import { sideName } from "../../widgets/assets/score.js";
import { betterLine, isMistake } from "../../widgets/assets/tree.js";
import { retry } from "./api.js";
import { counted, onClick } from "./controls.js";

/** @import { Arrow } from "../../widgets/assets/board.js" */
/** @import { Color } from "../../widgets/assets/geometry.js" */
/** @import { TreeNode } from "../../widgets/assets/tree.js" */
/** @import { Viewer } from "../../widgets/assets/viewer.js" */
/** @import { Session } from "./session.js" */
/** @typedef {"asked" | "thinking" | "doubtful" | "failed" | "holds" | "shown" | "finished"} Stage */

/** @type {Color[]} */
const SIDES = ["black", "white"];

/** One side's mistakes in a reviewed game, tried again in turn with the answers hidden. The study is not changed. */
export class Mistakes {
  /** Whether the viewer shows a mistake to retry, and not the study. */
  active = false;
  /** @type {Color} */
  #side = "black";
  /** @type {TreeNode[]} the main line as it stood at the start, so that a review which ends meanwhile changes nothing */
  #moves = [];
  /** @type {TreeNode[]} */
  #mistakes = [];
  #index = 0;
  /** For how many mistakes the player has found a move. */
  #mended = 0;
  /** Whether a move for this one has been found or shown. */
  #answered = false;
  /** @type {Stage} */
  #stage = "asked";
  /** @type {symbol | undefined} the try that Kelso is judging */
  #pending;
  #session;
  #viewer;

  /**
   * @param {Session} session
   * @param {Viewer} viewer
   * @param {() => Promise<unknown>} settle stores what has been typed
   */
  constructor(session, viewer, settle) {
    this.#session = session;
    this.#viewer = viewer;
    for (const side of SIDES) onClick(byId(`retry-${side}`, HTMLElement), () => settle().then(() => this.#begin(side)));
    onClick(byId("mistake-again", HTMLElement), () => this.#ask());
    onClick(byId("mistake-solution", HTMLElement), () => this.#showSolution());
    // The second click of a double one would skip a mistake unseen.
    onClick(byId("mistake-next", HTMLElement), ({ detail }) => detail < 2 && this.#advance());
    onClick(byId("mistake-leave", HTMLElement), () => this.#leave());
  }

  /** Whether the player may move in the position on show. */
  get awaitsMove() {
    return this.#viewer.node.id === String(this.#ply - 1) && !["thinking", "finished"].includes(this.#stage);
  }

  /**
   * The move of the game, or the reply that punishes a try.
   * @returns {Arrow[]}
   */
  get arrows() {
    const { tree, node } = this.#viewer;
    const punished = node.id === String(this.#ply) && this.#hasFailed;
    const move = punished ? tree.children(node)[0]?.move : this.awaitsMove && this.#mistake.move;
    return move ? [{ move, kind: "mistake" }] : [];
  }

  get #mistake() {
    return this.#mistakes[this.#index];
  }

  get #ply() {
    return Number(this.#mistake.id);
  }

  get #hasFailed() {
    return this.#stage === "failed" || this.#stage === "doubtful";
  }

  end() {
    this.active = false;
    this.#pending = undefined;
  }

  /** Offers each side's mistakes, while the study is on show. */
  follow() {
    for (const side of SIDES) {
      const count = mistakesOf(this.#session.study.moves, side).length;
      const ariaLabel = `Retry ${counted(count, "mistake")} of ${sideName(side)}`;
      Object.assign(byId(`retry-${side}`, HTMLElement), { hidden: count === 0, textContent: `${sideName(side)} (${count})`, ariaLabel });
    }
    byId("retries", HTMLElement).classList.toggle("in-the-way", isMistake(this.#viewer.node));
    byId("mistakes", HTMLElement).hidden = !this.active;
  }

  /**
   * Resolves to whether Kelso judged the move.
   * @param {string} move
   */
  async play(move) {
    const question = (this.#pending = Symbol(move));
    const before = this.#moves.slice(0, this.#ply - 1).map((node) => node.move ?? "");
    this.#say("thinking", "Kelso is thinking…");
    try {
      const { state, text = "", tree } = await retry(this.#session.study, [...before, move]);
      if (this.#pending !== question) return false;
      if (state === "holds" && !this.#answered) this.#mended++;
      const follows = tree.moves.length > this.#ply ? " Step forward to see it." : "";
      this.#say(state, text + follows);
      this.#viewer.show(tree, String(this.#ply));
      return true;
    } catch (error) {
      if (this.#pending === question) this.#ask(explain(error));
      return false;
    }
  }

  /** @param {Color} side */
  #begin(side) {
    this.#moves = this.#session.study.moves;
    this.#mistakes = mistakesOf(this.#moves, side);
    if (this.#mistakes.length === 0) return;
    [this.active, this.#side, this.#index, this.#mended, this.#answered] = [true, side, 0, 0, false];
    this.#viewer.board.flipped = side === "white";
    this.#ask();
    byId("mistake-feedback", HTMLElement).focus({ preventScroll: true });
  }

  /** @param {string} [trouble] */
  #ask(trouble) {
    this.#say("asked", trouble ?? `${sideName(this.#side)} played ${this.#mistake.move} here. Find a better move.`);
    this.#show([], this.#ply - 1);
  }

  #showSolution() {
    const line = betterLine(this.#mistake)?.moves ?? [];
    const move = line[0]?.move ?? this.#mistake.review?.better;
    this.#say("shown", move ? `Kelso prefers ${move}.` : "The better line has been deleted: review the game again.");
    this.#show(line, line.length > 0 ? this.#ply : this.#ply - 1);
  }

  #advance() {
    if (this.#index + 1 < this.#mistakes.length) {
      [this.#index, this.#answered] = [this.#index + 1, false];
      return this.#ask();
    }
    this.#say("finished", `You found a better move for ${this.#mended} of ${counted(this.#mistakes.length, "mistake")}.`);
    this.#show([], this.#ply - 1);
  }

  #leave() {
    this.end();
    this.#viewer.show(this.#session.study, this.#mistake.id);
    byId(`retry-${this.#side}`, HTMLElement).focus({ preventScroll: true });
  }

  /**
   * Shows the game up to the mistake, with no word or score that could give an answer away.
   * @param {TreeNode[]} sequel the moves to put in its place
   * @param {number} ply the one to stand at
   */
  #show(sequel, ply) {
    const { title, about, start } = this.#session.study;
    const bare = [start, ...this.#moves.slice(0, this.#ply - 1), ...sequel].map(({ fen, move, routes, must_capture, ending }, id) => {
      return { id: String(id), fen, move, routes, must_capture, ending };
    });
    this.#viewer.show({ title, about, start: bare[0], moves: bare.slice(1) }, String(ply));
  }

  /**
   * @param {Stage} stage
   * @param {string} text
   */
  #say(stage, text) {
    this.#stage = stage;
    if (stage !== "thinking") this.#pending = undefined;
    const answered = (this.#answered ||= stage === "holds" || stage === "shown");
    const finished = stage === "finished";
    byId("mistake-number", HTMLElement).textContent = finished ? "Done." : `Mistake ${this.#index + 1} of ${this.#mistakes.length}.`;
    Object.assign(byId("mistake-text", HTMLElement), { textContent: text, className: stage });
    Object.assign(byId("mistake-next", HTMLElement), { textContent: answered ? "Next" : "Skip", className: answered ? "primary" : "" });
    Object.assign(byId("mistake-leave", HTMLElement), { textContent: finished ? "Back to the review" : "Stop", className: finished ? "primary" : "" });
    const shown = { "mistake-again": this.#hasFailed, "mistake-solution": !finished && stage !== "shown", "mistake-next": !finished };
    reveal(shown, "mistake-feedback");
  }
}

/**
 * @param {TreeNode[]} moves
 * @param {Color} side
 */
function mistakesOf(moves, side) {
  return moves.filter((node) => isMistake(node) && turnOf(node.fen) !== side);
}
