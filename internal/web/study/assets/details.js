import { byId } from "../../widgets/assets/dom.js";
import { field, onSubmit } from "./controls.js";

/** @import { Session } from "./session.js" */

/** The dialog that names a study, its players and its result. */
export class DetailsDialog {
  #dialog = byId("details", HTMLDialogElement);
  #form = byId("details-form", HTMLFormElement);
  /** @type {Record<string, string>} what the form showed, so that only what was changed is sent */
  #shown = {};
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onSubmit(this.#form, async () => {
      const changed = Object.entries(this.#values()).filter(([name, value]) => value !== this.#shown[name]);
      this.#dialog.close();
      if (changed.length > 0) await session.edit({ action: "tags", tags: Object.fromEntries(changed) }, { stay: true });
    });
  }

  open() {
    this.#form.reset();
    field(this.#form, "Result").value = "*";
    for (const [name, value] of Object.entries(this.#session.study.tags)) field(this.#form, name).value = value;
    this.#shown = this.#values();
    this.#dialog.showModal();
  }

  #values() {
    return Object.fromEntries(Object.keys(this.#session.study.tags).map((name) => [name, field(this.#form, name).value]));
  }
}
