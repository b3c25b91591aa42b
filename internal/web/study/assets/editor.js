import { byId } from "../../widgets/assets/dom.js";
import { isSide } from "../../widgets/assets/tree.js";
import { isShortcut, isTextField } from "../../widgets/assets/viewer.js";
import { CommentField } from "./commentfield.js";
import { enable, onClick } from "./controls.js";

/** @import { Viewer } from "../../widgets/assets/viewer.js" */
/** @import { Session } from "./session.js" */

/** The tools that change the move on show: its comment, its mark and its place in the tree. */
export class Editor {
  #marks = [...byId("marks", HTMLElement).querySelectorAll("button")];
  #comment;
  #introduction;
  #session;
  #viewer;

  /**
   * @param {Session} session
   * @param {Viewer} viewer
   */
  constructor(session, viewer) {
    this.#session = session;
    this.#viewer = viewer;
    this.#comment = new CommentField(byId("comment", HTMLTextAreaElement), "comment", session, viewer);
    this.#introduction = new CommentField(byId("introduction", HTMLTextAreaElement), "introduce", session, viewer);
    this.#listen();
  }

  /** Whether anything typed has yet to be stored. */
  get unsaved() {
    return this.#comment.unsaved || this.#introduction.unsaved;
  }

  /** Resolves when all that was typed has been answered. */
  flush() {
    return Promise.all([this.#comment.flush(), this.#introduction.flush(), this.#session.settled()]);
  }

  /** Drops what was typed for a study that is no longer on show. */
  forget() {
    this.#comment.forget();
    this.#introduction.forget();
  }

  follow() {
    const { tree, node } = this.#viewer;
    this.#comment.follow();
    this.#introduction.follow();
    byId("comment", HTMLTextAreaElement).placeholder = node.move ? `Comment on ${tree.name(node)}` : "Comment on the start";
    for (const button of this.#marks) button.ariaPressed = String(button.value === node.mark);
    for (const button of [...this.#marks, byId("delete", HTMLElement)]) enable(button, Boolean(node.move));
    enable(byId("promote", HTMLElement), isSide(node));
    enable(byId("undo", HTMLElement), this.#session.canUndo);
    enable(byId("redo", HTMLElement), this.#session.canRedo);
  }

  #listen() {
    const at = () => this.#viewer.node.id;
    for (const button of this.#marks) {
      onClick(button, () => this.#session.edit({ action: "mark", at: at(), text: button.ariaPressed === "true" ? "" : button.value }));
    }
    // The second click of a double one would act on another line.
    for (const action of /** @type {const} */ (["promote", "delete"])) {
      onClick(byId(action, HTMLElement), ({ detail }) => detail < 2 && this.#session.edit({ action, at: at() }));
    }
    onClick(byId("undo", HTMLElement), () => this.#session.undo(at()));
    onClick(byId("redo", HTMLElement), () => this.#session.redo(at()));

    document.addEventListener("keydown", (event) => {
      const tool = toolFor(event);
      if (!tool || document.body.matches(".trying, .empty")) return;
      event.preventDefault();
      byId(tool, HTMLElement).click();
    });
    addEventListener("beforeunload", (event) => {
      if (this.unsaved) event.preventDefault();
      this.flush();
    });
  }
}

/**
 * Returns the ID of the button that a key stands for, if any.
 * @param {KeyboardEvent} event
 */
function toolFor(event) {
  if (event.key === "Delete" && !event.repeat && isShortcut(event)) return "delete";
  if (!(event.ctrlKey || event.metaKey) || isTextField(event.target) || document.querySelector("dialog[open]")) return "";
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : "";
}
