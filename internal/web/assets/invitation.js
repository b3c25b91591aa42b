import { byId } from "../widgets/assets/dom.js";
import { onClicks, reveal } from "./buttons.js";
import { notify } from "./notices.js";
import { preferences, remember } from "./preferences.js";
import { NAMES, describePace, other } from "./roles.js";
import { setText } from "./status.js";

/** @import { Game } from "./api.js" */

/** The card over the board while a seat is open: the link for its maker, and the way in for a guest. */
export class Invitation {
  /** @type {string | undefined} where the server says that other people find it */
  siteURL;
  #link = byId("link", HTMLInputElement);

  /** @param {(name: string) => void} onAccept */
  constructor(onAccept) {
    const name = byId("join-name", HTMLInputElement);
    name.value = preferences().name;
    byId("join-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      remember({ name: name.value.trim() });
      onAccept(name.value);
    });
    this.#link.addEventListener("focus", () => this.#link.select());
    onClicks({ "copy-link": () => this.#copy() });
  }

  /** @param {Game} game */
  show({ id, waiting, seat, players, setup }) {
    const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    const shown = { invitation: waiting, "invitation-sent": seat, "link-warning": seat && local && !this.siteURL, "join-form": !seat };
    reveal(shown, "headline");
    if (!waiting || !setup) return;
    const open = players.black.open ? "black" : "white";
    const host = players[other(open)].name;
    setText("invitation-heading", seat ? "Send this link to a friend" : `${host === "Anonymous" ? "Someone" : host} invites you to play`);
    const terms = `You play ${NAMES[seat ?? open]}, with ${setup.clock_ms ? "a clock of " : ""}${describePace(setup)}.`;
    setText("invitation-terms", seat ? `${terms} The first person to accept takes the other seat.` : terms);
    this.#link.value = new URL(`/games/${id}`, (local && this.siteURL) || location.href).href;
  }

  async #copy() {
    this.#link.select();
    try {
      await navigator.clipboard.writeText(this.#link.value);
    } catch {
      // A page on plain HTTP has no clipboard but this.
      if (!document.execCommand("copy")) return notify("Copy the selected link by hand.");
    }
    notify("The link is copied.");
  }
}
