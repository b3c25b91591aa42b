import { html } from "./dom.js";
import { turnOf } from "./geometry.js";
import { listenToPresses } from "./press.js";
import { markClass } from "./score.js";
import { betterLine } from "./tree.js";

/** @import { Line, Note, Tree, TreeNode } from "./tree.js" */

/** A tree's text: the main line in two columns, with comments and side lines between the rows. */
export class TreeView {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {Map<string, HTMLElement>} the last words about each move that come before any side line */
  #words = new Map();
  #selected = "";
  #element;

  /**
   * @param {HTMLElement} element
   * @param {(id: string) => void} onSelect
   */
  constructor(element, onSelect) {
    this.#element = element;
    element.classList.add("tree");
    listenToPresses(element, ({ id = "" }) => onSelect(id));
    new ResizeObserver(() => this.#reveal()).observe(element);
  }

  /** @param {Tree} tree */
  show(tree) {
    this.#buttons.clear();
    this.#words.clear();
    const rows = document.createDocumentFragment();
    rows.append(...this.#aside(tree, tree.start));
    /** @type {HTMLElement | undefined} the row that waits for White's move */
    let open;
    for (const node of tree.moves) {
      const isBlacks = turnOf(node.fen) === "white";
      const row = open ?? rows.appendChild(html("div", { class: "row" }, html("span", { class: "count" }, parseInt(tree.number(node)).toString())));
      if (!open && !isBlacks) row.append(html("span", { class: "skipped" }, "…"));
      row.append(this.#button(node, ""));
      const aside = this.#aside(tree, node);
      rows.append(...aside);
      open = isBlacks && aside.length === 0 ? row : undefined;
    }
    this.#element.replaceChildren(rows);
  }

  /** @param {string} id */
  select(id) {
    this.#buttons.get(this.#selected)?.removeAttribute("aria-current");
    this.#buttons.get(id)?.setAttribute("aria-current", "step");
    this.#selected = id;
    this.#reveal();
  }

  /** Brings the chosen move into view, with as much as fits of what is said about it. */
  #reveal() {
    // Not scrollIntoView, which would also scroll the board off a small screen.
    const move = this.#buttons.get(this.#selected);
    if (!move) return this.#element.scrollTo({ top: 0 });
    const box = this.#element.getBoundingClientRect();
    const { top, height } = move.getBoundingClientRect();
    const { bottom } = (this.#words.get(this.#selected) ?? move).getBoundingClientRect();
    const margin = Math.max(Math.min(height, (box.height - (bottom - top)) / 2), 0);
    this.#element.scrollTop += Math.min(Math.max(bottom + margin - box.bottom, 0), top - margin - box.top);
  }

  /**
   * @param {TreeNode} node
   * @param {string} number
   */
  #button({ id, move = "", mark, glyphs = [], review }, number) {
    const button = html("button", { type: "button", class: "move", tabindex: -1, "data-id": id });
    if (number) button.append(html("small", {}, `${number} `));
    button.append(move);
    if (mark) button.append(html("b", { class: markClass(mark) }, mark));
    for (const glyph of glyphs) button.append(html("small", {}, ` ${glyph}`));
    if (review) button.append(html("small", { class: "score" }, ` ${review.score.replace("-", "\u2212")}`));
    this.#buttons.set(id, button);
    return button;
  }

  /**
   * Returns the block that follows a move of the main line, if there is anything to put in it.
   * @param {Tree} tree
   * @param {TreeNode} node
   */
  #aside(tree, node) {
    const notes = this.#notes(tree, node);
    return notes.length > 0 ? [html("div", { class: "aside" }, ...notes)] : [];
  }

  /**
   * @param {Tree} tree
   * @param {TreeNode} node
   */
  #notes(tree, node) {
    const better = betterLine(node);
    const notes = node.notes ?? [];
    const first = notes.find(({ line }) => line && (line === better || line.moves[0].review?.refutes))?.line;
    const elements = notes.flatMap((note) => {
      if (!note.line) return paragraphs(note);
      const heading = note.line === first ? verdict(node, first === better ? "" : "It allows:") : [];
      if (note.line === better) heading.push(html("p", { class: "better" }, "Better was:"));
      return [...heading, this.#sideLine(tree, note.line)];
    });
    if (!first) elements.push(...verdict(node, ""));
    const last = elements.findLast((element) => !element.classList.contains("line") || first);
    if (last) this.#words.set(node.id, last);
    return elements;
  }

  /**
   * @param {Tree} tree
   * @param {Line} line
   * @returns {HTMLElement}
   */
  #sideLine(tree, { notes = [], moves }) {
    const element = html("div", { class: "line" }, ...notes.flatMap(paragraphs));
    let interrupted = true;
    for (const node of moves) {
      const after = this.#notes(tree, node);
      element.append(this.#button(node, interrupted || turnOf(node.fen) === "white" ? tree.number(node) : ""), " ", ...after);
      interrupted = after.length > 0;
    }
    return element;
  }
}

/**
 * A blank line begins a paragraph. Other line ends are only where a file was wrapped.
 * @param {Note} note
 * @returns {HTMLElement[]}
 */
function paragraphs({ comment, remark }) {
  return (comment ?? remark ?? "").split(/\n\s*\n/).map((text) => html("p", { class: comment ? "comment" : "comment muted" }, text, " "));
}

/**
 * @param {TreeNode} node
 * @param {string} sequel for a review that gives no reason
 */
function verdict({ review }, sequel) {
  if (!review?.words) return [];
  return [html("p", { class: "verdict" }, html("b", { class: markClass(review.mark ?? "") }, `Kelso: ${review.words}.`), ` ${review.reason ?? sequel}`)];
}
