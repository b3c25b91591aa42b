// A game with its side lines, as the Go package study/tree describes it.

import { turnOf } from "./geometry.js";

/**
 * Kelso's opinion of a move.
 * @typedef {object} Judgement
 * @property {string} score Black's, as it is written
 * @property {number} lead the same, in hundredths of a man
 * @property {string} [mark]
 * @property {string} [words] such as "a blunder, the losing move"
 * @property {boolean} [losing]
 * @property {string} [better] the move to prefer
 * @property {string} [reason] why it is a mistake, in a sentence
 * @property {boolean} [refutes] it heads the side line that shows how it is punished
 * @property {number[]} [chances] Black wins, draw, White wins
 */

/**
 * A position, and the move that led to it.
 * @typedef {object} TreeNode
 * @property {string} id "0" at the start, "12" in the main line, "12.1.3" in a side line
 * @property {string} fen
 * @property {string} [move]
 * @property {string} [mark]
 * @property {string[]} [glyphs]
 * @property {Judgement} [review]
 * @property {Note[]} [notes]
 * @property {string} [ending]
 * @property {number[][]} [routes]
 * @property {boolean} [must_capture]
 */

/** @typedef {{comment?: string, remark?: string, line?: Line}} Note */
/** @typedef {{notes?: Note[], moves: TreeNode[]}} Line */
/** @typedef {{title: string, about: string, task?: string, start: TreeNode, moves: TreeNode[]}} TreeData */
/** @typedef {{node: TreeNode, line: Line, ply: number, parent?: TreeNode, children: TreeNode[]}} Links */

/** Finds the way from one node to another. */
export class Tree {
  /** @type {Map<string, Links>} */
  #links = new Map();

  /** @param {TreeData} data */
  constructor({ start, moves }) {
    this.start = start;
    this.moves = moves;
    this.#links.set(start.id, { node: start, line: { moves }, ply: turnOf(start.fen) === "white" ? 1 : 0, children: [] });
    this.#link({ moves }, start);
  }

  get nodes() {
    return [...this.#links.values()].map(({ node }) => node);
  }

  /** @param {string} id */
  find(id) {
    return this.#links.get(id)?.node;
  }

  /**
   * Finds the node that stands for one of an earlier tree, whose ID may have changed.
   * @param {TreeNode} earlier
   */
  findLike({ id, fen, move }) {
    const alike = this.nodes.filter((node) => node.fen === fen && node.move === move);
    return alike.find((node) => node.id === id) ?? alike.at(0);
  }

  /** @param {TreeNode} node */
  parent(node) {
    return this.#of(node).parent;
  }

  /**
   * Returns the moves that follow a node, its own line's first.
   * @param {TreeNode} node
   */
  children(node) {
    return this.#of(node).children;
  }

  /**
   * Returns the last node of a node's line.
   * @param {TreeNode} node
   */
  end(node) {
    return this.#of(node).line.moves.at(-1) ?? node;
  }

  /**
   * Returns the notes before a node that begins a side line. Any other node has no place for them.
   * @param {TreeNode} node
   */
  introduction(node) {
    const { line } = this.#of(node);
    return isSide(node) && line.moves[0] === node ? (line.notes ?? []) : undefined;
  }

  /**
   * Returns the node itself if it is in the main line, and else the move there that its line replaces.
   * @param {TreeNode} node
   */
  mainNode(node) {
    return this.find(node.id.split(".")[0]) ?? this.start;
  }

  /**
   * Returns the nodes after the start, up to and including one.
   * @param {TreeNode} node
   */
  path(node) {
    const nodes = [];
    for (let at = node; at !== this.start; at = this.parent(at) ?? this.start) nodes.push(at);
    return nodes.reverse();
  }

  /**
   * Returns the number of a node's move as PDN writes it: "12." for Black's, "12..." for White's.
   * @param {TreeNode} node
   */
  number(node) {
    const { ply } = this.#of(node);
    return `${Math.ceil(ply / 2)}${ply % 2 === 1 ? "." : "..."}`;
  }

  /**
   * Returns a move with its number and mark, such as "12... 23-19?".
   * @param {TreeNode} node
   */
  name(node) {
    return `${this.number(node)} ${node.move}${node.mark ?? ""}`;
  }

  /** @param {TreeNode} node */
  #of(node) {
    return /** @type {Links} */ (this.#links.get(node.id));
  }

  /**
   * @param {Line} line
   * @param {TreeNode} parent
   */
  #link(line, parent) {
    for (const node of line.moves) {
      this.#links.set(node.id, { node, line, ply: this.#of(parent).ply + 1, parent, children: [] });
      this.#of(parent).children.push(node);
      for (const note of node.notes ?? []) if (note.line) this.#link(note.line, parent);
      parent = node;
    }
  }
}

/** @param {TreeNode} node */
export function isSide({ id }) {
  return id.includes(".");
}

/**
 * Whether Kelso's review blames a move.
 * @param {TreeNode} node
 */
export function isMistake({ review }) {
  return review?.mark?.includes("?") ?? false;
}

/**
 * Returns the line that Kelso's review prefers to a move.
 * @param {TreeNode} node
 */
export function betterLine(node) {
  const { review, notes = [] } = node;
  if (!review || !isMistake(node)) return undefined;
  const scored = notes.flatMap(({ line }) => (line?.moves[0].review && !line.moves[0].review.refutes ? line : []));
  // A comment that names no move was written with its line last.
  return review.better ? scored.find(({ moves }) => moves[0].move === review.better) : scored.at(-1);
}

/**
 * Returns the comments among notes as one text.
 * @param {Note[]} [notes]
 */
export function commentText(notes = []) {
  return notes.flatMap(({ comment }) => comment ?? []).join("\n\n");
}
