/** @import { Session } from "./session.js" */

/** How long typing must pause before it is stored. */
const PAUSE_MS = 700;

/** A text that is stored as it is typed. What could not be stored stays with its move, and is tried again. */
export class CommentField {
  /** @type {Map<string, string>} by study and node */
  #drafts = new Map();
  #subject = { study: "", at: "" };
  #edited = false;
  #timer = 0;
  #element;
  #action;
  #session;

  /**
   * @param {HTMLTextAreaElement} element
   * @param {"comment" | "introduce"} action
   * @param {Session} session
   */
  constructor(element, action, session) {
    this.#element = element;
    this.#action = action;
    this.#session = session;
    element.addEventListener("input", () => {
      this.#edited = true;
      this.#drafts.set(this.#key, element.value);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
    });
    element.addEventListener("blur", () => this.flush());
    element.addEventListener("keydown", ({ key }) => key === "Escape" && element.blur());
  }

  get unsaved() {
    return this.#drafts.size > 0;
  }

  get #key() {
    return `${this.#subject.study} ${this.#subject.at}`;
  }

  /**
   * @param {string} at
   * @param {string} text as it is stored
   */
  show(at, text) {
    const study = this.#session.study.id;
    if (at !== this.#subject.at) this.#element.blur();
    // The same node under another address is a copy that the typing has just made.
    const typing = document.activeElement === this.#element;
    const draft = typing ? this.#drafts.get(this.#key) : undefined;
    if (draft !== undefined) this.#drafts.delete(this.#key);
    this.#subject = { study, at };
    if (draft !== undefined) this.#drafts.set(this.#key, draft);
    if (!typing) this.#element.value = this.#drafts.get(this.#key) ?? text;
    this.#edited = this.#drafts.has(this.#key);
  }

  async flush() {
    clearTimeout(this.#timer);
    if (!this.#edited) return;
    this.#edited = false;
    const [key, { at }, text] = [this.#key, this.#subject, this.#element.value];
    if (!(await this.#session.edit({ action: this.#action, at, text }, { stay: true }))) return;
    for (const stored of [key, `${this.#session.study.id} ${at}`]) {
      if (this.#drafts.get(stored) === text) this.#drafts.delete(stored);
    }
    this.#edited = this.#drafts.has(this.#key);
  }
}
