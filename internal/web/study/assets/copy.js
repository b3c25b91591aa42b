import { describeSite } from "../../assets/api.js";
import { byId } from "../../widgets/assets/dom.js";

/** The dialog from which the address, the FEN and the PDN are copied. */
export class CopyDialog {
  #dialog = byId("copy", HTMLDialogElement);
  #outcome = byId("copied", HTMLElement);

  constructor() {
    for (const button of this.#dialog.querySelectorAll("button")) {
      if (button.value) button.addEventListener("click", () => this.#copy(button.value));
    }
  }

  /**
   * @param {string} fen
   * @param {string} pdn
   */
  async open(fen, pdn) {
    // Without the server, the study's text can still be copied.
    const site = await describeSite().catch(() => undefined);
    byId("copy-address", HTMLInputElement).value = new URL(location.pathname + location.hash, site?.url ?? location.href).href;
    byId("copy-fen", HTMLInputElement).value = fen;
    byId("copy-pdn", HTMLTextAreaElement).value = pdn;
    this.#outcome.textContent = "To paste one in, use Load or Ctrl+V.";
    this.#dialog.showModal();
  }

  /** @param {string} id */
  async #copy(id) {
    const text = /** @type {HTMLInputElement} */ (byId(id, HTMLElement));
    text.select();
    // Only a page from localhost or over HTTPS has the clipboard's own interface.
    const copied = await navigator.clipboard?.writeText(text.value).then(() => true, () => false);
    this.#outcome.textContent = copied || document.execCommand("copy") ? "Copied." : "It is selected: copy it as usual.";
  }
}
