import { Board } from "../widgets/assets/board.js";
import { byId } from "../widgets/assets/dom.js";
import { turnOf } from "../widgets/assets/geometry.js";
import { MoveList } from "../widgets/assets/movelist.js";
import { AnalysisPanel } from "./analysis.js";
import { pdnAddress } from "./api.js";
import { Cursor } from "../widgets/assets/cursor.js";
import { MoveEntry } from "../widgets/assets/entry.js";
import { PlayerBar } from "./players.js";
import { listenToPointer } from "../widgets/assets/pointer.js";
import { ReviewPanel } from "./review.js";
import { humanColor, showStatus } from "./status.js";

/** @import { Game } from "./api.js" */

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
  #review = new ReviewPanel(
    (ply) => this.goTo(ply),
    () => this.#showRecord(),
  );
  #received = 0;
  #hint = "";
  #updates = Promise.resolve();
  #entry;
  #cursor;

  /** @param {(move: string) => void} onMove called with each move entered on the board */
  constructor(onMove) {
    this.#entry = new MoveEntry(this.board, (route) => onMove(route.join("-")));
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
    const received = performance.now();
    this.#updates = this.#updates.then(() => this.#apply(game, received)).catch(reportError);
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

  startReview() {
    if (this.game) this.#review.start(this.game);
    this.refresh();
  }

  /** Brings everything around the board up to date. */
  refresh() {
    const { game, ply } = this;
    if (!game) return;
    const { fen } = game.positions[ply];
    const { flipped } = this.board;
    this.#topBar.show(game, flipped ? "black" : "white", fen, this.#received);
    this.#bottomBar.show(game, flipped ? "white" : "black", fen, this.#received);
    document.body.classList.toggle("flipped", flipped);
    showStatus(game, ply, this.#hint);
    this.#showControls(game);
    this.#analysis.follow(game, ply);
    this.#showRecord();
  }

  /**
   * @param {Game} game
   * @param {number} received
   */
  async #apply(game, received) {
    const old = this.game?.id === game.id ? this.game : undefined;
    if (old?.version === game.version) {
      [this.game, this.#received] = [game, received];
      return this.refresh();
    }
    await this.board.settled();
    [this.game, this.#received] = [game, received];
    if (!old) this.board.flipped = humanColor(game) === "white";
    const advanced = old !== undefined && this.lastPly >= old.positions.length;
    // The player may be looking back, or two moves may have come as one change.
    if (advanced && this.ply !== this.lastPly - 1) this.#showPosition(this.lastPly - 1, false);
    this.#showPosition(this.lastPly, advanced);
    // An instant reply is hard to follow. With a clock running, though, time matters more.
    if (!game.clock && !game.ending && game.routes.length === 0) {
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
    this.ply = ply;
    this.#hint = "";
    this.board.show(fen, { move, animate });
    this.#entry.offer(ply === this.lastPly ? this.game.routes : [], this.game.must_capture);
    this.#cursor.refresh();
    this.refresh();
  }

  #showRecord() {
    const { game, ply } = this;
    if (!game) return;
    this.#review.show(game, ply);
    const moves = game.positions.slice(1).map(({ move = "" }, index) => ({ move, mark: this.#review.markAt(index + 1) }));
    this.#moves.show(moves, turnOf(game.positions[0].fen));
    this.#moves.select(ply);
    this.#showArrows();
  }

  #showArrows() {
    const hint = this.#hint ? [{ move: this.#hint }] : [];
    const sources = [hint, this.#review.arrowsAt(this.ply), this.#analysis.arrows];
    this.board.showArrows(sources.find((arrows) => arrows.length > 0) ?? []);
  }

  /** @param {Game} game */
  #showControls(game) {
    const personToMove = game.routes.length > 0;
    const enabled = {
      "take-back": game.can_take_back,
      hint: personToMove,
      draw: personToMove,
      first: this.ply > 0,
      previous: this.ply > 0,
      next: this.ply < this.lastPly,
      last: this.ply < this.lastPly,
    };
    for (const [id, on] of Object.entries(enabled)) byId(id, HTMLButtonElement).disabled = !on;
    byId("save", HTMLAnchorElement).href = pdnAddress(game);
    document.body.classList.toggle("over", game.ending !== undefined);
  }
}
