import { explain, request } from "../../assets/request.js";
import { byId } from "../../widgets/assets/dom.js";
import { download, field, onSubmit } from "./controls.js";

/** The dialog that makes a picture of a position: the same as "kelso diagram" draws. */
export class DiagramDialog {
  #dialog = byId("diagram", HTMLDialogElement);
  #form = byId("diagram-form", HTMLFormElement);
  #picture = byId("picture", HTMLImageElement);
  #error = byId("diagram-error", HTMLElement);
  #fen = "";

  constructor() {
    this.#form.addEventListener("change", () => this.#preview());
    // An image cannot say why it was refused.
    this.#picture.addEventListener("error", () => this.#fetch("svg"));
    onSubmit(this.#form, async () => this.#preview());
    for (const format of ["svg", "png"]) {
      byId(`save-${format}`, HTMLElement).addEventListener("click", async () => {
        if (await this.#fetch(format)) download(this.#address(format), `diagram.${format}`);
      });
    }
  }

  /** @param {{fen: string, flipped: boolean, arrows: string[], caption: string}} board */
  open({ fen, flipped, arrows, caption }) {
    this.#fen = fen;
    field(this.#form, "bottom").value = flipped ? "white" : "black";
    field(this.#form, "arrows").value = arrows.join(" ");
    field(this.#form, "caption").value = caption;
    this.#preview();
    this.#dialog.showModal();
  }

  #preview() {
    const address = this.#address("svg");
    if (address === this.#picture.getAttribute("src")) return;
    this.#error.textContent = "";
    this.#picture.src = address;
  }

  /**
   * Resolves to whether the server can draw the picture, and shows why if not.
   * @param {string} format
   */
  async #fetch(format) {
    this.#error.textContent = await request(this.#address(format), {}).then(() => "", explain);
    return this.#error.textContent === "";
  }

  /** @param {string} format */
  #address(format) {
    const value = (/** @type {string} */ name) => field(this.#form, name).value;
    const query = new URLSearchParams({ fen: this.#fen, format, bottom: value("bottom"), caption: value("caption") });
    if (value("ink") === "print") query.set("print", "");
    if (field(this.#form, "numbers").checked) query.set("numbers", "");
    for (const arrow of value("arrows").match(/[^\s,]+/g) ?? []) query.append("arrow", arrow);
    return `/api/diagram?${query}`;
  }
}
