import { byId, html } from "../widgets/assets/dom.js";
import { turnOf } from "../widgets/assets/geometry.js";
import { attempt } from "./buttons.js";
import { portrait } from "./portraits.js";
import { preferences, remember } from "./preferences.js";
import { formatPace } from "./roles.js";
import { setText } from "./status.js";

/** @import { Bot, Setup, Site } from "./api.js" */

/** @type {Record<string, {about: string, start: string}>} by opponent */
const WAYS = {
  engine: { about: "", start: "Start" },
  friend: { about: "You get a link to send. A clock starts when you are both there. With none, each move may take a week.", start: "Get the link" },
  anyone: { about: "You are paired with the next person who wants the same clock.", start: "Find an opponent" },
  human: { about: "Two people take turns at this screen.", start: "Start" },
};

/** The dialog that starts a game. Its opponents are the server's, and "anyone" for a pairing. */
export class SetupDialog {
  #dialog = byId("setup", HTMLDialogElement);
  #form = byId("setup-form", HTMLFormElement);
  /** @type {Site} */
  #site = { bots: [], sought: [] };
  #level = preferences().level;

  /** @param {(setup: Setup, cancelled: AbortSignal) => Promise<void>} start */
  constructor(start) {
    this.#form.addEventListener("change", () => {
      this.#level = Number(this.#field("level")?.value ?? this.#level);
      this.#showWhatApplies();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const begin = async () => {
        remember({ ...this.#players(), name: this.#field("name").value.trim() });
        const cancel = new AbortController();
        const closed = new Promise((resolve) => this.#dialog.addEventListener("close", resolve, { once: true }));
        await Promise.race([start(this.#setup(), cancel.signal), closed.then(() => cancel.abort())]);
        this.#dialog.close();
      };
      if (this.#dialog.open) attempt("setup-start", begin, (text) => setText("setup-error", text));
    });
  }

  /** @param {Site} site */
  describe(site) {
    if (this.#site.bots.length === 0) byId("levels", HTMLElement).append(...site.bots.map(botChoice));
    this.#site = site;
    this.#showWhatApplies();
  }

  /**
   * @param {object} wish
   * @param {string} [wish.opponent]
   * @param {number} [wish.level]
   * @param {string} [wish.fen] a position to offer
   * @param {boolean} [wish.fromFen] whether to start there, with the side to move
   */
  open({ opponent = preferences().opponent, level = preferences().level, fen, fromFen }) {
    const { color, name } = preferences();
    const start = fromFen ? "fen" : this.#field("start").value.replace("fen", "usual");
    const values = { opponent, name, start, fen: fen ?? "", color: fromFen ? turnOf(fen ?? "") : color };
    for (const [field, value] of Object.entries(values)) this.#field(field).value = value;
    this.#level = level;
    if (opponent === "anyone") this.#suggestPace();
    setText("setup-error", "");
    this.#showWhatApplies();
    this.#dialog.showModal();
    this.#dialog.scrollTop = 0; // the focus on Start, at the foot, has scrolled a small screen there
  }

  /** Strangers meet only if they want the same clock, so offer one that somebody wants, or else a common one. */
  #suggestPace() {
    const [sought = { clock_ms: 300_000, increment_ms: 3000 }] = this.#site.sought;
    this.#field("pace").value = "other";
    this.#field("pace").value = formatPace(sought); // without effect unless it is one of the choices
    if (this.#field("pace").value !== "other") return;
    this.#field("minutes").value = String(sought.clock_ms / 60_000);
    this.#field("increment").value = String(sought.increment_ms / 1000);
  }

  #players() {
    return { opponent: this.#field("opponent").value, color: this.#field("color").value, level: this.#level };
  }

  /** @returns {Setup} */
  #setup() {
    const [start, pace, players] = [this.#field("start").value, this.#field("pace").value, this.#players()];
    const [minutes, seconds] = pace === "other" ? [this.#field("minutes").value, this.#field("increment").value] : pace.split("+");
    return {
      ...players,
      name: players.opponent === "human" ? "" : this.#field("name").value,
      ...(start === "fen" ? { fen: this.#field("fen").value } : { start }),
      clock_ms: Math.round(60_000 * Number(minutes)),
      increment_ms: Math.round(1000 * Number(seconds)),
    };
  }

  /** A fieldset applies only to the opponents in its data-for, and while the choice in its data-if is made. */
  #showWhatApplies() {
    const opponent = this.#field("opponent").value;
    for (const fieldset of this.#form.querySelectorAll("fieldset")) {
      const [name, value] = fieldset.dataset.if?.split("=") ?? [];
      const applies = (fieldset.dataset.for?.includes(opponent) ?? true) && (!name || this.#field(name).value === value);
      fieldset.hidden = fieldset.disabled = !applies;
    }
    const bot = this.#site.bots[this.#level - 1];
    if (bot) this.#field("level").value = String(bot.level);
    setText("setup-about", WAYS[opponent].about || (bot ? `Level ${bot.level}. ${bot.style}` : ""));
    setText("setup-start", WAYS[opponent].start);
    const sought = opponent === "anyone" ? this.#site.sought.map(formatPace) : [];
    for (const input of byId("paces", HTMLElement).querySelectorAll("input")) input.classList.toggle("sought", sought.includes(input.value));
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | RadioNodeList} */ (this.#form.elements.namedItem(name));
  }
}

/** @param {Bot} bot */
function botChoice({ level, name }) {
  return html("label", {}, html("input", { type: "radio", name: "level", value: level }), portrait(level), name);
}
