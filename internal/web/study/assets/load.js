import { formatTime, listStudies } from "../../assets/mine.js";
import { notify } from "../../assets/notices.js";
import { explain } from "../../assets/request.js";
import { byId, html } from "../../widgets/assets/dom.js";
import { isTextField } from "../../widgets/assets/viewer.js";
import { upload } from "./api.js";
import { counted, gameButton, onSubmit } from "./controls.js";
import { Latest } from "./latest.js";

/** @import { GameList } from "./api.js" */
/** @import { Collection } from "./collection.js" */
/** @import { Session } from "./session.js" */

/** The first page lists them all. */
const MOST_RECENT = 200;

/** The way in for every text: a file that is chosen or dropped, and PDN or FEN that is pasted. */
export class LoadDialog {
  #dialog = byId("load", HTMLDialogElement);
  #error = byId("load-error", HTMLElement);
  #filter = byId("load-filter", HTMLInputElement);
  #games = byId("load-games", HTMLElement);
  #text = byId("load-text", HTMLTextAreaElement);
  #latest = new Latest();
  #session;
  #collection;

  /**
   * @param {Session} session
   * @param {Collection} collection
   */
  constructor(session, collection) {
    this.#session = session;
    this.#collection = collection;
    this.#listenToDialog();
    this.#listenToPage();
  }

  open() {
    this.#error.textContent = "";
    this.#listRecent();
    this.#search(0);
    if (!this.#dialog.open) this.#dialog.showModal();
    if (this.#collection.loaded.id && matchMedia("(pointer: fine)").matches) this.#filter.focus();
  }

  #listenToDialog() {
    const file = byId("load-file", HTMLInputElement);
    file.addEventListener("change", () => {
      if (file.files?.length) this.#read(file.files[0]);
      file.value = "";
    });
    onSubmit(byId("load-form", HTMLFormElement), () => this.#read(new Blob([this.#text.value])));
    byId("load-new", HTMLElement).addEventListener("click", () => this.#closeAfter(this.#session.create({})));
    this.#filter.addEventListener("input", () => this.#search(0));
    byId("load-more", HTMLElement).addEventListener("click", () => this.#search(this.#games.childElementCount));
    this.#games.addEventListener("click", ({ target }) => {
      const number = target instanceof Element && target.closest("button")?.dataset.number;
      if (number) this.#closeAfter(this.#collection.open(Number(number)));
    });
  }

  #listenToPage() {
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const text = clipboardData?.getData("text") ?? "";
      if (!text.trim() || isTextField(target) || document.querySelector("dialog[open]:not(#load)")) return;
      this.#text.value = text;
      this.#read(new Blob([text]));
    });
    document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    document.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#read(file);
    });
  }

  /**
   * Opens a lone game, which leaves the collection to explore it with. Several become the collection.
   * @param {Blob} text sent as bytes, since the server knows the old encodings
   */
  async #read(text) {
    const name = text instanceof File ? text.name : "the pasted text";
    this.#error.textContent = "";
    try {
      const sent = { bytes: text, encoding: text instanceof File ? byId("load-encoding", HTMLSelectElement).value : "" };
      const list = await upload(sent);
      if (list.games > 1) {
        this.#collection.take(sent, name, list);
        this.#filter.value = "";
        this.open();
      } else {
        if (!(await this.#session.create({ collection: list.id, number: 1 }, { listed: true }))) return;
        this.#dialog.close();
        notify(list.list[0].fault ?? "");
      }
      this.#text.value = "";
    } catch (error) {
      // The old list would pass for this file's.
      if (text instanceof File) this.#collection.clear();
      this.open();
      this.#error.textContent = text instanceof File ? `${name}: ${explain(error)}` : explain(error);
    }
  }

  /** @param {number} skip */
  #search(skip) {
    const { id } = this.#collection.loaded;
    byId("load-choice", HTMLElement).hidden = id === "";
    this.#games.inert = true;
    if (!id) return this.#games.replaceChildren();
    this.#latest.run(() =>
      this.#collection.list(this.#filter.value, skip).then(
        (found) => () => this.#list(found, skip),
        (error) => () => {
          byId("load-choice", HTMLElement).hidden = true;
          this.#error.textContent = explain(error);
        },
      ),
    );
  }

  /**
   * @param {GameList} found
   * @param {number} skip
   */
  #list({ id, games, matches, list }, skip) {
    const { loaded, number } = this.#collection;
    if (id !== loaded.id) return;
    if (skip === 0) this.#games.replaceChildren();
    this.#games.append(...list.map(gameButton));
    this.#games.querySelector(`[data-number="${number}"]`)?.setAttribute("aria-current", "true");
    this.#games.inert = false;
    const share = matches < games ? `${matches.toLocaleString("en")} of ` : "";
    byId("load-count", HTMLElement).textContent = `${share}${counted(games, "game")} in ${loaded.name}.`;
    byId("load-more", HTMLElement).hidden = this.#games.childElementCount >= matches;
  }

  async #listRecent() {
    const studies = await listStudies(MOST_RECENT).catch(() => []); // a file can be loaded all the same
    const links = studies.map(({ id, title, changed }) => html("a", { href: `/studies/${id}` }, html("span", { class: "move" }, formatTime(changed)), title));
    byId("recent-list", HTMLElement).replaceChildren(...(links.length > 0 ? links : ["None yet."]));
  }

  /** @param {Promise<unknown>} opening */
  async #closeAfter(opening) {
    this.#dialog.inert = true; // against a second click
    try {
      await opening;
      this.#dialog.close();
    } catch (error) {
      this.#error.textContent = explain(error);
    } finally {
      this.#dialog.inert = false;
    }
  }
}
