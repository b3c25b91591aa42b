/** @import { Viewer } from "../../widgets/assets/viewer.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{fen: string, text: string, sending?: boolean}} Draft */

/** How long typing must pause before it is stored. */
const PAUSE_MS = 700;

/** A text that is stored as it is typed. What could not be stored stays with its move, and is tried again. */
export class CommentField {
  /** @type {Map<string, Draft>} by node */
  #drafts = new Map();
  #shown = "";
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
      this.#drafts.set(viewer.node.id, { fen: viewer.node.fen, text: element.value });
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
    });
    element.addEventListener("blur", () => this.flush());
    element.addEventListener("keydown", ({ key }) => key === "Escape" && element.blur());
  }

  get unsaved() {
    return this.#drafts.size > 0;
  }

  /** @param {string} text what is stored for the node on show */
  show(text) {
    const { id } = this.#viewer.node;
    if (id !== this.#shown) this.#element.blur();
    this.#shown = id;
    if (document.activeElement !== this.#element) this.#element.value = this.#drafts.get(id)?.text ?? text;
  }

  forget() {
    this.#drafts.clear();
    this.#element.blur();
  }

  flush() {
    clearTimeout(this.#timer);
    return Promise.all([...this.#drafts].map(([at, draft]) => draft.sending || this.#send(at, draft)));
  }

  /**
   * @param {string} at
   * @param {Draft} draft
   */
  async #send(at, draft) {
    const moveIsGone = this.#viewer.tree.find(at)?.fen !== draft.fen;
    draft.sending = true;
    const done = moveIsGone || (await this.#session.edit({ action: this.#action, at, text: draft.text }, { stay: true }));
    draft.sending = false;
    if (done && this.#drafts.get(at) === draft) this.#drafts.delete(at);
  }
}
