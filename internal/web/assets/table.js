import { byId } from "../widgets/assets/dom.js";
import * as api from "./api.js";
import { attempt, onClicks } from "./buttons.js";
import { Invitation } from "./invitation.js";
import { ask, choose, notify } from "./notices.js";
import { preferences, remember } from "./preferences.js";
import { explain } from "./request.js";
import { NAMES, isRemote, nameOf, other, ownColor } from "./roles.js";
import { showMessage, showScreen } from "./screens.js";
import { Session } from "./session.js";
import { listenToShortcuts } from "./shortcuts.js";
import { GameView } from "./view.js";

/** @import { Game } from "./api.js" */
/** @import { RequestError } from "./request.js" */

/** The screen of one game: what the player can do there, and what comes of it. */
export class Table {
  invitation = new Invitation((name) => this.#join(name));
  view = new GameView((move) => this.#move(move), this.invitation);
  #session = new Session({ onGame: (game, before) => this.#receive(game, before), onOffline: (error) => this.#cutOff(error) });
  #visit;

  /** @param {(id: string, known?: Game) => void} visit goes to another game */
  constructor(visit) {
    this.#visit = visit;
    this.#listenToActions();
    this.#listenToSteps();
    this.#listenToTyping();
    this.#showNumbers(preferences().numbered);
    document.addEventListener("visibilitychange", () => this.view.refresh());
  }

  /**
   * @param {string} id or "" for none
   * @param {Game} [known]
   */
  open(id, known) {
    this.view.clear();
    if (id && !known) showMessage("", "");
    this.#session.open(id, known);
  }

  #listenToActions() {
    /** @type {Record<string, (game: Game) => Promise<unknown>>} by the button's id */
    const actions = {
      "take-back": (game) => this.#takeBack(game),
      hint: (game) => this.#hint(game),
      draw: (game) => this.#offerDraw(game),
      resign: (game) => this.#resign(game),
      abort: async (game) => (await ask("Call this game off, with no result?", "Abort", "Keep it")) && this.#session.act(game, "abort"),
      claim: async (game) => (await ask("End this game, and claim the win?", "Claim the win", "Wait")) && this.#session.act(game, "claim"),
      rematch: (game) => this.#session.act(game, "rematch"),
      accept: async (game) => game.offer && this.#session.act(game, game.offer.kind),
      decline: (game) => this.#session.act(game, "decline"),
      "play-again": (game) => this.#playAgain(game),
    };
    for (const [id, action] of Object.entries(actions)) {
      // An offer is answered as it is shown, which may lag behind the newest state.
      const game = () => (id === "accept" || id === "decline" ? this.view.game : this.#session.latest);
      onClicks({ [id]: () => attempt(id, async (seen = game()) => seen && action(seen)) });
    }
  }

  #listenToSteps() {
    const { view } = this;
    onClicks({
      first: () => view.goTo(0),
      previous: () => view.goTo(view.ply - 1),
      next: () => view.goTo(view.ply + 1),
      last: () => view.goTo(view.lastPly),
      resume: () => view.goTo(view.lastPly),
      flip: () => view.flip(),
      numbers: () => this.#showNumbers(!view.board.numbered),
      analyse: () => view.refresh(),
    });
  }

  #listenToTyping() {
    const field = byId("typed-move", HTMLInputElement);
    byId("typed-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const move = field.value.trim();
      field.value = "";
      if (this.view.ply < this.view.lastPly) notify("This is an earlier position. Go back to the game to move.");
      else if (move) this.#move(move);
    });
    listenToShortcuts(field);
  }

  /**
   * @param {Game} game
   * @param {Game | undefined} before
   */
  #receive(game, before) {
    if (before && !before.rematch && game.rematch && game.seat) return this.#visit(game.rematch);
    const { seat } = game;
    const unanswered = seat && before?.offer?.by === seat && !game.offer && !byId("decline", HTMLElement).ariaBusy;
    if (unanswered && game.positions.length === before.positions.length && !game.ending === !before.ending) {
      notify(`${nameOf(game, other(seat))} declines.`);
    }
    if (seat && this.view.game && !this.view.game.seat) notify(""); // an Accept that seemed to fail has not
    showScreen("game");
    this.view.update(game);
  }

  /** @param {RequestError} error */
  #cutOff({ status, message }) {
    if (status === 404) {
      this.view.clear();
      showMessage("There is no such game", "Check that the link is whole, and that it is for this server.");
    } else if (this.#session.latest) this.view.goOffline();
    else showMessage("The game cannot be reached", `${message} Trying again\u2026`);
  }

  /** @param {string} move answers the position on show */
  async #move(move) {
    const { game } = this.view;
    if (!game) return;
    notify("");
    try {
      await this.#session.act(game, "move", { move });
    } catch (error) {
      notify(explain(error));
      this.view.redraw();
    }
  }

  /** @param {string} name */
  async #join(name) {
    const { id } = this.#session;
    const game = await attempt("join", () => api.join(id, name));
    if (this.#session.id === id) this.#session.open(id, game); // even with no answer, the seat may be this player's now
  }

  /** @param {Game} game */
  async #takeBack(game) {
    if (game.ending && !(await ask("Take back your last move? The game goes on, and loses its result.", "Take back", "Keep the result"))) return;
    await this.#session.act(game, "take-back");
  }

  /** @param {Game} game */
  async #hint(game) {
    const { move } = await api.hint(game);
    const { latest } = this.#session;
    if (latest?.id === game.id && latest.version === game.version) this.view.showHint(move);
  }

  /** @param {Game} game */
  async #offerDraw(game) {
    const [offerer, answerer] = [game.turn, other(game.turn)];
    if (!ownColor(game) && !(await ask(`${NAMES[offerer]} offers a draw. Does ${NAMES[answerer]} agree?`, "Agree", "Play on"))) return;
    if (game.players[answerer].level && !(await ask(`Offer a draw? If ${nameOf(game, answerer)} accepts, the game is over.`, "Offer a draw", "Play on"))) return;
    const after = await this.#session.act(game, "draw");
    if (!isRemote(game) && !after.ending) notify(`${nameOf(game, answerer)} declines the draw, and likes the position.`);
  }

  /** @param {Game} game */
  async #resign(game) {
    const own = ownColor(game);
    const sides = own ? [own] : [game.turn, other(game.turn)];
    const answers = own ? ["Resign"] : sides.map((side) => `${NAMES[side]} resigns`);
    const color = sides[await choose(own ? "Resign this game?" : "Who resigns?", answers, "Play on")];
    // The opponent may have moved while the question stood.
    if (color) await this.#session.act(await api.getGame(game.id), "resign", { color });
  }

  /** @param {Game} game */
  async #playAgain({ setup }) {
    if (!setup) return;
    const game = await api.createGame({ ...setup, name: setup.opponent === "human" ? "" : preferences().name });
    this.#visit(game.id, game);
  }

  /** @param {boolean} numbered */
  #showNumbers(numbered) {
    this.view.board.numbered = numbered;
    byId("numbers", HTMLElement).ariaPressed = String(numbered);
    remember({ numbered });
  }
}
