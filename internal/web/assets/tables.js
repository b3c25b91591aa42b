// The dialog in which the person who started the server builds larger endgame tables. Both pages have it.

import { html } from "../widgets/assets/dom.js";
import { notify } from "./notices.js";
import { RequestError, explain, get, post } from "./request.js";

/** @typedef {{pieces: number, cost?: string, begun?: boolean}} Size one that is in use has no cost */
/** @typedef {{pieces: number, running: boolean, done: number, left_ms: number, error?: string}} Build */
/** @typedef {{pieces: number, folder: string, sizes: Size[], build?: Build}} Status */

const POLL_MS = 1000;
const NOTHING_LOST = "Nothing is lost";
const NOTES =
  "You can close this and play meanwhile. Eight pieces take at least 3 GB of memory. Each size includes the smaller " +
  "ones, and is used as soon as it is whole. Beyond six pieces, they cover up to four a side. ";

/** Follows the server's tables, on the page's button and in the dialog that it opens. */
export class TablesDialog {
  /** @type {Status | undefined} */
  #status;
  /** Only the answer to the latest request is shown. */
  #requests = 0;
  #timer = 0;
  /** @type {Map<number, {cost: HTMLElement, button: HTMLButtonElement}>} by the number of pieces */
  #rows = new Map();
  #list = html("ul", { id: "table-sizes" });
  #present = html("b");
  #news = html("p", { id: "table-news", role: "status" });
  #bar = html("progress", { "aria-label": "Tables built" });
  #pace = html("p", { id: "table-pace", class: "muted" });
  #folder = html("span");
  #dialog = this.#draw();
  #opener;
  #label;
  #onGrowth;

  /**
   * @param {HTMLElement} opener which is shown from now on
   * @param {() => void} onGrowth called when the server has begun to use larger tables
   */
  constructor(opener, onGrowth) {
    this.#opener = opener;
    this.#label = opener.textContent;
    this.#onGrowth = onGrowth;
    opener.hidden = false;
    opener.addEventListener("click", () => this.#open());
    addEventListener("focus", () => this.#refresh()); // another window, or a command, may have built some
    this.#refresh();
  }

  #draw() {
    const close = html("button", { id: "table-close" }, "Close");
    const dialog = html(
      "dialog",
      { id: "table-builder", closedby: "any", "aria-labelledby": "table-heading" },
      html("h2", { id: "table-heading", tabindex: -1 }, "Endgame tables"),
      html("p", {}, "Kelso knows the exact result of endings of up to ", this.#present, ". Larger tables turn more of its estimates into proofs."),
      this.#list,
      html("div", {}, this.#news, this.#bar, this.#pace),
      html("p", { class: "muted" }, NOTES, this.#folder),
      html("footer", {}, close),
    );
    close.addEventListener("click", () => dialog.close());
    return document.body.appendChild(dialog);
  }

  async #open() {
    await this.#refresh();
    this.#dialog.showModal();
    // Not a button, lest a second Enter start a long build.
    this.#dialog.querySelector("h2")?.focus();
  }

  #refresh() {
    return this.#follow(get("/api/tables"));
  }

  /** @param {number} pieces */
  #press(pieces) {
    const { button } = this.#row(pieces);
    if (button.ariaDisabled === "true" || button.ariaBusy) return;
    button.ariaBusy = "true";
    const answer = this.#status?.build?.running ? post("/api/tables/pause", {}) : post("/api/tables/build", { pieces });
    this.#follow(answer).finally(() => (button.ariaBusy = null));
  }

  /** @param {Promise<Status>} answer */
  async #follow(answer) {
    const request = ++this.#requests;
    clearTimeout(this.#timer);
    try {
      const status = await answer;
      if (request === this.#requests) this.#take(status);
    } catch (error) {
      const cutShort = error instanceof RequestError && error.status === 0 && this.#status?.build?.running;
      this.#tell(cutShort ? `Kelso does not answer. If it was stopped, so was the build. ${NOTHING_LOST}: start it again, and press Resume.` : explain(error), true);
      if (cutShort) for (const { button } of this.#rows.values()) button.ariaDisabled = "true";
      this.#pace.textContent = "";
      this.#opener.textContent = this.#label;
    }
    if (request === this.#requests && this.#status?.build?.running) this.#timer = setTimeout(() => this.#refresh(), POLL_MS);
  }

  /** @param {Status} status */
  #take(status) {
    const before = this.#status;
    this.#status = status;
    this.#show(status);
    const grown = before && status.pieces > before.pieces;
    if (grown) this.#onGrowth();
    if (this.#dialog.open) return;
    if (before?.build?.running && status.build?.error) notify(this.#news.textContent);
    else if (grown) notify(`Kelso now uses the tables of ${status.pieces} pieces.`);
  }

  /** @param {Status} status */
  #show(status) {
    const { pieces, folder, sizes, build } = status;
    const unfinished = build && (build.running || build.pieces > pieces) ? build : undefined;
    const resumable = unfinished?.pieces ?? sizes.find(({ begun }) => begun)?.pieces;
    this.#present.textContent = `${pieces} pieces`;
    this.#folder.textContent = `They go in ${folder}`;
    for (const size of sizes) {
      const { cost, button } = this.#row(size.pieces);
      const isOwn = size.pieces === resumable;
      const verb = isOwn ? (build?.running ? "Pause" : "Resume") : "Build";
      cost.textContent = size.cost ?? "in use";
      if (!size.cost && button === document.activeElement) this.#dialog.querySelector("h2")?.focus();
      Object.assign(button, { textContent: verb, ariaLabel: `${verb} ${size.pieces} pieces`, className: isOwn ? "primary" : "", hidden: !size.cost });
      button.ariaDisabled = String(Boolean(build?.running) && !isOwn);
    }
    this.#tell(newsOf(status, resumable), Boolean(build?.error));
    const percent = `${Math.floor(100 * (unfinished?.done ?? 0))}%`;
    Object.assign(this.#bar, { hidden: !unfinished?.done && !build?.running, value: unfinished?.done ?? 0 });
    if (!build?.running) this.#pace.textContent = unfinished?.done ? `${percent} done` : "";
    else this.#pace.textContent = build.done ? `${percent} done, ${timeLeft(build.left_ms)} left` : "Checking what is there already…";
    this.#opener.textContent = build?.running ? `Building tables: ${percent}` : this.#label;
  }

  /**
   * A screen reader speaks the text each time that it is set.
   * @param {string} text
   * @param {boolean} isTrouble
   */
  #tell(text, isTrouble) {
    if (this.#news.textContent !== text) this.#news.textContent = text;
    this.#news.className = isTrouble ? "blunder" : "";
  }

  /**
   * A row is made once, so that its button keeps the focus.
   * @param {number} pieces
   */
  #row(pieces) {
    let row = this.#rows.get(pieces);
    if (!row) {
      row = { cost: html("span", { id: `table-cost-${pieces}`, class: "muted" }), button: html("button", { value: pieces, "aria-describedby": `table-cost-${pieces}` }) };
      // The second click of a double one would pause what the first began.
      row.button.addEventListener("click", ({ detail }) => detail < 2 && this.#press(pieces));
      this.#list.append(html("li", {}, html("b", {}, `${pieces} pieces`), row.cost, row.button));
      this.#rows.set(pieces, row);
    }
    return row;
  }
}

/**
 * @param {Status} status
 * @param {number | undefined} resumable the size that is begun and not whole
 */
function newsOf({ pieces, build }, resumable) {
  if (build?.running) return `Building the tables of ${build.pieces} pieces.`;
  if (build?.error) return `The build stopped: ${build.error}. ${NOTHING_LOST}: put that right, and press Resume.`;
  if (!resumable) return build ? `The tables of ${pieces} pieces are whole, and in use.` : "";
  return `${build ? "Paused" : `The tables of ${resumable} pieces were begun, and not finished`}. ${NOTHING_LOST}: Resume goes on from there.`;
}

/** @param {number} ms */
function timeLeft(ms) {
  const minutes = Math.round(ms / 60_000);
  if (minutes > 90) return `about ${Math.round(minutes / 30) / 2} hours`;
  return minutes > 1 ? `about ${minutes} minutes` : ms > 45_000 ? "about a minute" : "less than a minute";
}
