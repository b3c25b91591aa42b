// The page of annotated games. Its data comes from report.go.

import { byId, html } from "../widgets/assets/dom.js";
import { turnOf } from "../widgets/assets/geometry.js";
import { Viewer, replaceHash } from "../widgets/assets/viewer.js";

/** @import { TreeData } from "../widgets/assets/tree.js" */
/** @typedef {TreeData & {number: number, flipped?: boolean}} Game */

/**
 * Shows the game and the move that the address names, as in "#3/12.1.2". The
 * list and the board both follow the address, so Back and reload keep them in step.
 * @param {Game[]} games
 */
function showGames(games) {
  const chooser = byId("games", HTMLSelectElement);
  const viewer = new Viewer(() => replaceHash(`${games[chooser.selectedIndex].number}/${viewer.node.id}`));
  const follow = () => {
    const [number, id = "0"] = location.hash.slice(1).split("/");
    chooser.selectedIndex = Math.max(games.findIndex((game) => String(game.number) === number), 0);
    const game = games[chooser.selectedIndex];
    document.title = byId("title", HTMLElement).textContent = game.title;
    byId("about", HTMLElement).textContent = game.about;
    viewer.board.flipped = game.flipped ?? (Boolean(game.task) && turnOf(game.start.fen) === "white");
    viewer.show(game, id);
  };
  for (const { number, title, about } of games) chooser.append(html("option", {}, `${number}. ${title}${about && ` · ${about}`}`));
  chooser.hidden = games.length === 1;
  chooser.addEventListener("change", () => {
    history.pushState(null, "", `#${games[chooser.selectedIndex].number}`);
    follow();
  });
  addEventListener("popstate", follow);
  byId("viewer", HTMLElement).hidden = false;
  follow();
}

/** @param {string} kind */
function readData(kind) {
  return [...document.querySelectorAll(`script.${kind}`)].map((element) => JSON.parse(element.textContent ?? ""));
}

const games = readData("game");
const refusals = byId("refusals", HTMLElement);
for (const cause of readData("refusal")) refusals.append(html("p", {}, `Not read: ${cause}`));
if (games.length > 0) showGames(games);
else refusals.append(html("p", {}, "There are no games to show."));
