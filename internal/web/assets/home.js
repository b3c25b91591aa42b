import { Board } from "../widgets/assets/board.js";
import { byId, html } from "../widgets/assets/dom.js";
import { onClicks } from "./buttons.js";
import { List } from "./lists.js";
import { portrait } from "./portraits.js";
import { describePace } from "./roles.js";
import { showScreen } from "./screens.js";
import { setText } from "./status.js";

/** @import { Bot, Site } from "./api.js" */

/** The Old Fourteenth, an opening that players have known for centuries. */
const PICTURE = { fen: "W:W17,19,21,24,25,26,27,28,29,30,31,32:B1,2,3,5,6,7,8,9,10,11,12,15", move: "4-8" };

/** The first screen: the ways to play, the player's own games and studies, and the bots. */
export class Home {
  games = new List("games");
  studies = new List("studies");
  #openSetup;

  /** @param {(wish: {opponent: string, level?: number}) => void} openSetup */
  constructor(openSetup) {
    this.#openSetup = openSetup;
    const board = new Board(byId("home-board", HTMLElement));
    board.numbered = false;
    board.show(PICTURE.fen, { move: PICTURE.move });
    board.element.removeAttribute("data-fen");
    onClicks({
      "home-board": () => openSetup({ opponent: "engine" }),
      "play-bot": () => openSetup({ opponent: "engine" }),
      "play-friend": () => openSetup({ opponent: "friend" }),
      "play-anyone": () => openSetup({ opponent: "anyone" }),
      "play-here": () => openSetup({ opponent: "human" }),
    });
    this.describe({ bots: [], sought: [] }, false);
  }

  show() {
    showScreen("home");
    document.title = "Kelso \u00b7 Play checkers";
  }

  /**
   * @param {Site} site
   * @param {boolean} seeking whether the one who waits may be this player
   */
  describe({ bots, sought }, seeking) {
    const list = byId("bots", HTMLElement);
    if (list.childElementCount === 0) list.append(...bots.map((bot) => this.#tile(bot)));
    const others = seeking ? [] : sought.slice(0, 3);
    byId("sought", HTMLElement).classList.toggle("good", others.length > 0);
    setText("sought", others.length > 0 ? `Someone is waiting: ${others.map(describePace).join(", ")}` : "Be paired with whoever else is waiting");
  }

  /** @param {Bot} bot */
  #tile({ level, name, style }) {
    const title = html("b", {}, name, html("small", { class: "muted" }, ` Level ${level}`));
    const button = html("button", { class: "tile", "data-level": level }, portrait(level), title, html("span", {}, style));
    button.addEventListener("click", () => this.#openSetup({ opponent: "engine", level }));
    return html("li", {}, button);
  }
}
