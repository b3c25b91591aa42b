import { explain } from "../../assets/request.js";
import { byId } from "../../widgets/assets/dom.js";
import { turnOf } from "../../widgets/assets/geometry.js";
import { sideName } from "../../widgets/assets/score.js";
import { Tree } from "../../widgets/assets/tree.js";
import { attempt } from "./api.js";
import { enable, onClick } from "./controls.js";
import { knownStudy, rememberStudy } from "./memory.js";

/** @import { Viewer } from "../../widgets/assets/viewer.js" */
/** @import { Attempt, Study } from "./api.js" */
/** @import { Session } from "./session.js" */

/** A problem with its answer hidden, which the student tries against Kelso. The study itself is not changed. */
export class Problem {
  /** Whether the viewer shows an attempt, and not the study. */
  active = false;
  /** @type {Attempt[]} the start, then each of Kelso's answers */
  #steps = [];
  /** @type {symbol | undefined} the question that Kelso is working on */
  #pending;
  #feedback = byId("feedback", HTMLElement);
  #session;
  #viewer;

  /**
   * @param {Session} session
   * @param {Viewer} viewer
   */
  constructor(session, viewer) {
    this.#session = session;
    this.#viewer = viewer;
    onClick(byId("try", HTMLElement), () => this.begin());
    onClick(byId("begin", HTMLElement), () => this.#ask([]));
    onClick(byId("retry", HTMLElement), () => this.#show(this.#steps.slice(0, -1)));
    onClick(byId("leave", HTMLElement), () => this.#reveal());
    onClick(byId("solution", HTMLElement), () => this.#showSolution());
  }

  /** Whether the study should open with its answer hidden. */
  get isUnseen() {
    const { id, solver } = this.#session.study;
    return Boolean(solver) && !knownStudy(id).revealed;
  }

  /** Whether the student may move in the position on show. */
  get awaitsMove() {
    const { tree, node } = this.#viewer;
    const over = node === tree.end(node) && ["failed", "solved"].includes(this.#steps.at(-1)?.state ?? "");
    return !this.#pending && !over && turnOf(node.fen) === this.#session.study.solver;
  }

  begin() {
    const { study } = this.#session;
    const { id, title, about, task, start } = study;
    const notes = start.notes?.filter(({ comment, remark }) => !namesAMove(comment ?? remark ?? "", study));
    rememberStudy(id, { revealed: false });
    this.active = true;
    this.#show([{ tree: { title, about, task, start: { ...start, notes }, moves: [] } }]);
  }

  end() {
    this.active = false;
    this.#pending = undefined;
  }

  /** @param {string} move in the position on show, in place of whatever followed it */
  play(move) {
    const { tree, node } = this.#viewer;
    return this.#ask([...tree.path(node).map((played) => played.move ?? ""), move]);
  }

  /** @param {boolean} hasNext whether the collection has another game */
  follow(hasNext) {
    const { solver, start } = this.#session.study;
    const defenceFirst = this.#steps.length === 1 && turnOf(start.fen) !== solver;
    byId("problem", HTMLElement).hidden = !this.active;
    byId("try", HTMLElement).hidden = document.body.matches(".trying") || !solver || this.#viewer.node.id !== "0";
    Object.assign(byId("begin", HTMLElement), { hidden: !defenceFirst, textContent: `Let ${sideName(turnOf(start.fen))} move` });
    byId("retry", HTMLElement).hidden = defenceFirst;
    enable(byId("retry", HTMLElement), this.#steps.length > 1);
    for (const id of ["begin", "solution"]) enable(byId(id, HTMLElement), !this.#pending);
    byId("next-problem", HTMLElement).hidden = !hasNext || this.#steps.at(-1)?.state !== "solved";
  }

  /**
   * Resolves to whether Kelso answered.
   * @param {string[]} moves
   */
  async #ask(moves) {
    const question = this.#wait("Kelso is thinking…");
    try {
      const answer = await attempt(this.#session.study, moves);
      if (this.#pending !== question) return false;
      this.#viewer.show(answer.tree, String(moves.length));
      await this.#viewer.board.settled();
      const earlier = this.#steps.filter(({ tree }, step) => step === 0 || tree.moves.length < moves.length);
      if (this.#pending === question) this.#show([...earlier, answer]);
      return true;
    } catch (error) {
      if (this.#pending === question) this.#show(this.#steps, explain(error));
      return false;
    }
  }

  async #showSolution() {
    const { moves, version } = this.#session.study;
    if (moves.length > 0 && version === 1) return this.#reveal(); // moves that came with the record are its author's, and no one's try
    const question = this.#wait("Kelso is thinking…");
    const written = await this.#session.writeSolution();
    if (this.#pending !== question) return;
    if (written) this.#reveal();
    else this.#show(this.#steps);
  }

  #reveal() {
    this.end();
    rememberStudy(this.#session.study.id, { revealed: true });
    this.#viewer.show(this.#session.study, "0");
  }

  /** @param {string} text */
  #wait(text) {
    Object.assign(this.#feedback, { textContent: text, className: "muted" });
    for (const id of ["begin", "solution"]) enable(byId(id, HTMLElement), false);
    return (this.#pending = Symbol(text));
  }

  /**
   * @param {Attempt[]} steps
   * @param {string} [trouble]
   */
  #show(steps, trouble) {
    [this.#steps, this.#pending] = [steps, undefined];
    const { state = "", text, tree } = steps[steps.length - 1];
    const invitation = `You play ${sideName(this.#session.study.solver ?? "black")}, against Kelso.`;
    Object.assign(this.#feedback, { textContent: trouble ?? text ?? invitation, className: trouble ? "failed" : state });
    this.#viewer.show(tree, String(tree.moves.length));
  }
}

/**
 * Whether a text could give the answer away: it names a first move, or any move of the study. A time or a date names none.
 * @param {string} text
 * @param {Study} study
 */
function namesAMove(text, study) {
  const played = new Tree(study).nodes.flatMap(({ move }) => (move ? [move.split(/[-x]/)] : []));
  return [...(study.start.routes ?? []), ...played].some(([from, ...onward]) =>
    new RegExp(`(?<!\\d)${from}[-–—−xX×:\\s]+(${onward.join("|")})(?!\\d)`).test(text),
  );
}
