import { notify } from "../../assets/notices.js";
import { Cursor } from "../../widgets/assets/cursor.js";
import { byId } from "../../widgets/assets/dom.js";
import { MoveEntry } from "../../widgets/assets/entry.js";
import { listenToPointer } from "../../widgets/assets/pointer.js";
import { isShortcut } from "../../widgets/assets/viewer.js";
import { onSubmit } from "./controls.js";

/** @import { Board } from "../../widgets/assets/board.js" */
/** @import { TreeNode } from "../../widgets/assets/tree.js" */

/** Takes a move from the mouse, a finger, the board's cursor or the field in which one is typed. */
export class Mover {
  #typed = byId("typed-move", HTMLInputElement);
  /** The position whose moves are on offer. It is offered again only when that changes, so a drag survives a redrawing. */
  #offered = "";
  #board;
  #entry;
  #cursor;

  /**
   * @param {Board} board
   * @param {(move: string) => unknown} onMove
   */
  constructor(board, onMove) {
    this.#board = board;
    /** @param {string} move */
    const enter = async (move) => {
      this.#offered = "entered";
      await onMove(move);
    };
    this.#entry = new MoveEntry(board, (route) => enter(route.join("-")), (advice) => advice && notify(advice));
    this.#cursor = new Cursor(board, this.#entry, byId("speech", HTMLElement));
    listenToPointer(board, this.#entry);
    onSubmit(byId("typed-form", HTMLFormElement), async () => {
      const move = this.#typed.value.trim().replace(/^(\d+)\s+(\d+)$/, "$1-$2");
      this.#typed.value = "";
      this.#typed.blur();
      if (move) await enter(move);
    });
    document.addEventListener("keydown", (event) => /^\d$/.test(event.key) && isShortcut(event) && this.#typed.focus());
  }

  /** @param {TreeNode | undefined} node none while no move may be made */
  offer(node) {
    const fen = node?.fen ?? "";
    if (fen === this.#offered) return;
    this.#offered = fen;
    this.#entry.offer(node?.routes ?? [], node?.must_capture ?? false);
    this.#board.preview([]);
    this.#cursor.refresh();
  }
}
