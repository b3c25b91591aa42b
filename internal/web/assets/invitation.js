import { byId } from "../widgets/assets/dom.js";
import { onClicks, reveal } from "./buttons.js";
import { copyLink } from "./links.js";
import { notify } from "./notices.js";
import { preferences, remember } from "./preferences.js";
import { NAMES, describePace, other } from "./roles.js";
import { setText } from "./status.js";

/** @import { Game } from "./api.js" */

/** The card over the board while a seat is open: the link for its maker, and the way in for a friend. */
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
    onClicks({ "copy-link": () => copyLink(this.#link).then(notify) });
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
    const terms = `You play ${NAMES[seat ?? open]}, with ${setup.clock_ms ? `a clock of ${describePace(setup)}` : "no clock: each move may take a week"}.`;
    setText("invitation-terms", seat ? `${terms} The first person to accept takes the other seat.` : terms);
    this.#link.value = new URL(`/games/${id}`, this.siteURL ?? location.href).href;
  }
}
