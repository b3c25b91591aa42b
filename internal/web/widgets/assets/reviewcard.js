import { html } from "./dom.js";
import { ScoreGraph } from "./graph.js";
import { advantage, markClass } from "./score.js";
import { betterLine, isMistake } from "./tree.js";

/** @import { Tree, TreeNode } from "./tree.js" */

/** What a review found in the main line: the graph of the score, and a link to the move that lost. */
export class ReviewCard {
  #summary = html("p", { class: "summary" });
  #element;
  #graph;
  #onSelect;

  /**
   * @param {HTMLElement} element
   * @param {(id: string) => void} onSelect
   */
  constructor(element, onSelect) {
    this.#element = element;
    this.#onSelect = onSelect;
    this.#graph = new ScoreGraph(element, (ply) => onSelect(String(ply)));
    element.classList.add("review");
    element.append(this.#summary);
  }

  /** @param {Tree} tree */
  show(tree) {
    // Moves that were added after the review have no score.
    const reviewed = tree.moves.slice(0, tree.moves.findLastIndex(({ review }) => review) + 1);
    this.#element.hidden = reviewed.length === 0;
    if (reviewed.length === 0) return;
    let lead = leadAfter(betterLine(reviewed[0])?.moves[0] ?? reviewed[0]) ?? 0;
    const start = { advantage: lead };
    const points = reviewed.map((node) => {
      lead = leadAfter(node) ?? lead;
      return { advantage: lead, mark: node.review?.mark, label: `${tree.name(node)} ${node.review?.score ?? ""}` };
    });
    this.#graph.show([start, ...points]);
    this.#summary.replaceChildren(...this.#summarise(tree));
  }

  /** @param {TreeNode} node of the main line */
  select(node) {
    this.#graph.select(Number(node.id));
  }

  /** @param {Tree} tree */
  #summarise(tree) {
    const errors = tree.moves.filter(isMistake);
    const losing = tree.moves.find(({ review }) => review?.losing);
    const named = losing ?? errors[0];
    if (!named) return ["Kelso found no mistake."];
    const link = html("button", { type: "button", class: markClass(named.review?.mark ?? "") }, tree.name(named));
    link.addEventListener("click", () => this.#onSelect(named.id));
    if (!losing) return [errors.length === 1 ? "One error: " : `${errors.length} errors. The first: `, link];
    return [losing.review?.words?.includes("probably") ? "Probably the losing move: " : "The losing move: ", link];
  }
}

/** @param {TreeNode} node */
function leadAfter({ review }) {
  return review && advantage({ cp: review.lead }, "black");
}
