import { Board } from "./board.js";
import { byId, html } from "./dom.js";
import { turnOf } from "./geometry.js";
import { ReviewCard } from "./reviewcard.js";
import { formatChances, markClass, sideName } from "./score.js";
import { Tree, betterLine, isSide } from "./tree.js";
import { TreeView } from "./treeview.js";

/** @import { Arrow } from "./board.js" */
/** @import { TreeData, TreeNode } from "./tree.js" */

/**
 * A board and a tree, kept at the same node. The page provides the elements:
 * #board, #tree, #review, #status, and a button for each of the steps.
 */
export class Viewer {
  board = new Board(byId("board", HTMLElement));
  tree = new Tree({ title: "", about: "", start: { id: "0", fen: "" }, moves: [] });
  node = this.tree.start;
  #text = new TreeView(byId("tree", HTMLElement), (id) => this.go(this.tree.find(id)));
  #review = new ReviewCard(byId("review", HTMLElement), (id) => this.go(this.tree.find(id)));
  #task = "";
  #onChange;

  /** @param {() => void} onChange called when another node or tree is on show */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#listen();
  }

  /**
   * @param {TreeData} data
   * @param {string} [id] the node to show; without one, the position on show stays if the tree has it
   */
  show(data, id) {
    this.tree = new Tree(data);
    this.#task = data.task ?? "";
    this.#text.show(this.tree);
    this.#review.show(this.tree);
    this.#arrive((id === undefined ? this.tree.findLike(this.node) : this.tree.find(id)) ?? this.tree.start);
  }

  /** @param {TreeNode | undefined} node */
  go(node) {
    if (node && node !== this.node) this.#arrive(node);
  }

  /**
   * The arrows that the tree itself suggests: a better move than the last, or the choice at a fork.
   * @returns {Arrow[]}
   */
  get arrows() {
    const better = betterLine(this.node)?.moves[0].move;
    if (better) return [{ move: better, kind: "best" }];
    const moves = new Set(this.tree.children(this.node).map(({ move = "" }) => move));
    return moves.size > 1 ? [...moves].map((move) => ({ move, kind: "other" })) : [];
  }

  /** @param {TreeNode} node */
  #arrive(node) {
    const before = this.node;
    this.node = node;
    if (node.fen !== before.fen || node.move !== before.move) {
      this.board.show(node.fen, { move: node.move, animate: this.tree.parent(node)?.fen === before.fen });
    }
    this.board.showArrows(this.arrows);
    this.#text.select(node.id);
    this.#review.select(this.tree.mainNode(node));
    byId("status", HTMLElement).replaceChildren(...this.#describe(node));
    byId("main-line", HTMLElement).hidden = !isSide(node);
    this.#onChange();
  }

  /** @param {TreeNode} node */
  #describe(node) {
    const turn = html("b", {}, node.ending ?? (node.move ? "" : this.#task));
    if (!turn.textContent) turn.append(`${sideName(turnOf(node.fen))} to move`);
    const parts = [html("span", { class: `chip ${turnOf(node.fen)}` }), turn];
    if (node.move) parts.push(html("span", { class: node.mark ? markClass(node.mark) : "muted" }, ` after ${this.tree.name(node)}`));
    if (node.review?.chances) parts.push(html("small", { class: "chances muted" }, formatChances(node.review.chances)));
    return parts;
  }

  /** @param {number} step among the moves that could be played instead of this one */
  #switchLine(step) {
    const parent = this.tree.parent(this.node);
    const siblings = parent ? this.tree.children(parent) : [];
    if (siblings.length > 1) this.go(siblings.at((siblings.indexOf(this.node) + step) % siblings.length));
    else if (step > 0) this.go(this.tree.children(this.node)[1]);
  }

  #listen() {
    /** @type {[string, string, () => void][]} */
    const controls = [
      ["first", "Home", () => this.go(this.tree.start)],
      ["previous", "ArrowLeft", () => this.go(this.tree.parent(this.node))],
      ["next", "ArrowRight", () => this.go(this.tree.children(this.node)[0])],
      ["last", "End", () => this.go(this.tree.end(this.node))],
      ["main-line", "m", () => this.go(this.tree.mainNode(this.node))],
      ["flip", "f", () => (this.board.flipped = !this.board.flipped)],
      ["", "ArrowDown", () => this.#switchLine(1)],
      ["", "ArrowUp", () => this.#switchLine(-1)],
    ];
    for (const [id, , action] of controls) if (id) byId(id, HTMLElement).addEventListener("click", action);
    document.addEventListener("keydown", (event) => {
      const control = controls.find(([, key]) => key === event.key);
      if (!control || !isShortcut(event)) return;
      event.preventDefault();
      control[2]();
    });
  }
}

/**
 * Tells a key that is meant for the page from one that a field, a dialog or the browser has a use for.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ key, target, defaultPrevented, altKey, ctrlKey, metaKey }) {
  if (defaultPrevented || altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return false;
  if (target instanceof HTMLSelectElement) return key !== "ArrowUp" && key !== "ArrowDown";
  return !isTextField(target);
}

/** @param {EventTarget | null} target */
export function isTextField(target) {
  return target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");
}

/**
 * Keeps the place in the address, without a new step for Back.
 * @param {string} hash
 */
export function replaceHash(hash) {
  try {
    history.replaceState(history.state, "", `#${hash}`);
  } catch {
    // Safari allows only so many changes a second, which a key held down exceeds.
  }
}
