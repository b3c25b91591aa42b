import { notify } from "../../assets/notices.js";
import { Tree, commentText } from "../../widgets/assets/tree.js";

/** @import { TreeNode } from "../../widgets/assets/tree.js" */
/** @import { Viewer } from "../../widgets/assets/viewer.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{node: TreeNode, text: string, base: string}} Draft base is the stored text that it was typed over */

/** How long typing must pause before it is stored. */
const PAUSE_MS = 700;

/** A text that is stored as it is typed. What could not be stored stays with its move, and is tried again. */
export class CommentField {
  /** @type {Set<Draft>} */
  #drafts = new Set();
  /** The node on show, and the stored text that the field began with. */
  #shown = { id: "", base: "" };
  #sending = Promise.resolve();
  #timer = 0;
  #element;
  #action;
  #session;
  #viewer;

  /**
   * @param {HTMLTextAreaElement} element
   * @param {"comment" | "introduce"} action
   * @param {Session} session
   * @param {Viewer} viewer
   */
  constructor(element, action, session, viewer) {
    this.#element = element;
    this.#action = action;
    this.#session = session;
    this.#viewer = viewer;
    element.addEventListener("input", () => {
      const draft = this.#draftOnShow() ?? { node: viewer.node, text: "", base: this.#shown.base };
      draft.text = element.value;
      this.#drafts.add(draft);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
    });
    element.addEventListener("blur", () => this.flush());
    element.addEventListener("keydown", ({ key }) => key === "Escape" && element.blur());
  }

  get unsaved() {
    return this.#drafts.size > 0;
  }

  follow() {
    const { tree, node } = this.#viewer;
    const stored = this.#stored(tree, node);
    if (node.id !== this.#shown.id) this.#element.blur();
    this.#element.hidden = stored === undefined;
    if (document.activeElement === this.#element) return;
    this.#shown = { id: node.id, base: stored ?? "" };
    this.#element.value = this.#draftOnShow()?.text ?? this.#shown.base;
  }

  forget() {
    this.#drafts.clear();
    this.#element.blur();
  }

  flush() {
    clearTimeout(this.#timer);
    return (this.#sending = this.#sending.then(async () => {
      for (const draft of this.#drafts) await this.#send(draft);
    }));
  }

  #draftOnShow() {
    const { tree, node } = this.#viewer;
    return [...this.#drafts].find((draft) => tree.findLike(draft.node) === node);
  }

  /**
   * Returns a node's text, or undefined if there is no place for one.
   * @param {Tree} tree
   * @param {TreeNode | undefined} node
   */
  #stored(tree, node) {
    const notes = node && (this.#action === "comment" ? (node.notes ?? []) : tree.introduction(node));
    return notes && commentText(notes);
  }

  /** @param {Draft} draft */
  async #send(draft) {
    const { version } = this.#session.study;
    const edit = this.#editFor(draft);
    const { text } = draft;
    if (!(await this.#session.edit(edit, { stay: true }))) {
      // The page has caught up with another window, and can now keep what was written there.
      if (this.#session.study.version !== version) await this.#send(draft);
      return;
    }
    const tree = new Tree(this.#session.study);
    draft.base = this.#stored(tree, tree.findLike(draft.node)) ?? "";
    if (draft === this.#draftOnShow()) this.#shown.base = draft.base;
    if (draft.text === text) this.#drafts.delete(draft);
  }

  /**
   * Returns the edit that stores a draft, and loses neither it nor what another window has done.
   * @param {Draft} draft
   * @returns {{action: "comment" | "introduce", at: string, text: string}}
   */
  #editFor(draft) {
    const tree = new Tree(this.#session.study);
    const node = tree.findLike(draft.node);
    const stored = this.#stored(tree, node);
    if (!node || stored === undefined) {
      notify(`The line with ${draft.node.move} was changed meanwhile. Your words now stand before the first move.`);
      return { action: "comment", at: "0", text: `${commentText(tree.start.notes)}\n\nOn ${draft.node.move}: ${draft.text}` };
    }
    if (stored !== draft.base && !draft.text.includes(stored)) {
      notify("Another window changed this comment too. Both texts are kept.");
      Object.assign(draft, { base: stored, text: `${stored}\n\n${draft.text}` });
      if (draft === this.#draftOnShow()) this.#element.value = draft.text;
    }
    return { action: this.#action, at: node.id, text: draft.text };
  }
}
