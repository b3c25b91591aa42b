import { Board } from "../widgets/assets/board.js";
import { Cursor } from "../widgets/assets/cursor.js";
import { byId } from "../widgets/assets/dom.js";
import { MoveEntry } from "../widgets/assets/entry.js";
import { turnOf } from "../widgets/assets/geometry.js";
import { MoveList } from "../widgets/assets/movelist.js";
import { listenToPointer } from "../widgets/assets/pointer.js";
import { AnalysisPanel } from "./analysis.js";
import { showControls } from "./controls.js";
import { PlayerBar } from "./players.js";
import { isLive, ownColor, ownRoutes } from "./roles.js";
import { showStatus } from "./status.js";

/** @import { Game } from "./api.js" */
/** @import { Invitation } from "./invitation.js" */

const REPLY_PAUSE_MS = 250;

/** Shows one game at one of its positions, and keeps every part of the page in step. */
export class GameView {
  /** @type {Game | undefined} */
  game;
  ply = 0;
  board = new Board(byId("board", HTMLElement));
  #moves = new MoveList(byId("moves", HTMLElement), (ply) => this.goTo(ply));
  #topBar = new PlayerBar(byId("top-player", HTMLElement));
  #bottomBar = new PlayerBar(byId("bottom-player", HTMLElement));
  #analysis = new AnalysisPanel(() => this.#showArrows());
  #received = 0;
  #offline = false;
  #hint = "";
  #advice = "";
  #updates = Promise.resolve();
  /** Counts the times that the view was cleared, so that a late update for another game is dropped. */
  #showing = 0;
  #entry;
  #cursor;
  #invitation;

  /**
   * @param {(move: string) => void} onMove called with each move entered on the board
   * @param {Invitation} invitation
   */
  constructor(onMove, invitation) {
    this.#invitation = invitation;
    this.#entry = new MoveEntry(this.board, (route) => onMove(route.join("-")), (advice) => this.#advise(advice));
    this.#cursor = new Cursor(this.board, this.#entry, byId("speech", HTMLElement));
    listenToPointer(this.board, this.#entry);
  }

  get lastPly() {
    return (this.game?.positions.length ?? 1) - 1;
  }

  /**
   * Shows a state of the game once the pieces have come to rest, so that a
   * quick reply does not cut the player's own move short.
   * @param {Game} game
   */
  update(game) {
    const [received, showing] = [performance.now(), this.#showing];
    const apply = async () => {
      if (this.game && !document.hidden && boardOf(this.game) !== boardOf(game)) await this.board.settled();
      if (showing === this.#showing) await this.#apply(game, received);
    };
    this.#updates = this.#updates.then(apply).catch(reportError);
  }

  clear() {
    this.#showing++;
    [this.game, this.ply, this.#offline, this.#updates] = [undefined, 0, false, Promise.resolve()];
    this.#analysis.follow("", "");
  }

  /** Stops the pieces, until the next update. */
  goOffline() {
    this.#offline = true;
    this.redraw();
  }

  /** @param {number} ply */
  goTo(ply) {
    const target = Math.min(Math.max(ply, 0), this.lastPly);
    if (target !== this.ply) this.#showPosition(target, target === this.ply + 1);
  }

  /** Draws the position again, without any move that was being entered. */
  redraw() {
    this.#showPosition(this.ply, false);
  }

  flip() {
    this.board.flipped = !this.board.flipped;
    this.refresh();
  }

  /** @param {string} move */
  showHint(move) {
    this.goTo(this.lastPly);
    this.#hint = move;
    this.refresh();
  }

  restartAnalysis() {
    this.#analysis.restart();
  }

  /** Brings everything around the board up to date. */
  refresh() {
    const { game, ply } = this;
    if (!game) return;
    const { flipped } = this.board;
    const moment = { fen: game.positions[ply].fen, received: this.#received, offline: this.#offline };
    this.#topBar.show(game, flipped ? "black" : "white", moment);
    this.#bottomBar.show(game, flipped ? "white" : "black", moment);
    document.body.classList.toggle("flipped", flipped);
    const shown = { ply, advice: this.#advice || (this.#hint && `Kelso suggests ${this.#hint}.`), offline: this.#offline };
    showStatus(game, shown);
    showControls(game, shown);
    this.#invitation.show(game);
    this.#analysis.follow(`/api/games/${game.id}/analysis?ply=${ply}`, isLive(game) ? "" : `${game.id} ${ply} ${moment.fen}`);
    this.#moves.show(game.positions.slice(1).map(({ move = "" }) => ({ move })), turnOf(game.positions[0].fen));
    this.#moves.select(ply);
    this.#showArrows();
  }

  /**
   * @param {Game} game
   * @param {number} received
   */
  async #apply(game, received) {
    const [old, wasLost] = [this.game, this.#offline];
    [this.game, this.#received, this.#offline] = [game, received, false];
    if (!old || old.seat !== game.seat) this.board.flipped = ownColor(game) === "white" || Boolean(game.waiting && !game.seat && game.players.white.open);
    // An offer, or someone's coming and going, must not disturb a piece in the hand.
    if (old && boardOf(old) === boardOf(game)) return wasLost ? this.redraw() : this.refresh();

    const advanced = old !== undefined && this.lastPly >= old.positions.length;
    // The player may be looking back, or two moves may have come as one change.
    if (advanced && this.ply !== this.lastPly - 1) this.#showPosition(this.lastPly - 1, false);
    this.#showPosition(this.lastPly, advanced);
    // A bot's instant reply is hard to follow. With a clock running, though, time matters more.
    if (!game.clock && !game.ending && game.players[game.turn].level) {
      await this.board.settled();
      await new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE_MS));
    }
  }

  /**
   * @param {number} ply
   * @param {boolean} animate
   */
  #showPosition(ply, animate) {
    if (!this.game) return;
    const { fen, move } = this.game.positions[ply];
    [this.ply, this.#hint, this.#advice] = [ply, "", ""];
    this.board.show(fen, { move, animate });
    this.#entry.offer(ply === this.lastPly && !this.#offline ? ownRoutes(this.game) : [], this.game.must_capture);
    this.#cursor.refresh();
    this.refresh();
  }

  /** @param {string} advice */
  #advise(advice) {
    if (advice === this.#advice) return;
    this.#advice = advice;
    this.refresh();
  }

  #showArrows() {
    this.board.showArrows(this.#hint ? [{ move: this.#hint }] : this.#analysis.arrows);
  }
}

/**
 * Returns a text that differs whenever the board has to be drawn again.
 * @param {Game} game
 */
function boardOf(game) {
  return `${game.positions.length} ${game.positions.at(-1)?.fen} ${ownRoutes(game).length}`;
}
