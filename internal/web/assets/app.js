// The page's entry point: it connects the controls, the view and the server.

import { byId } from "../widgets/assets/dom.js";
import * as api from "./api.js";
import { Feed } from "./feed.js";
import { LoadDialog } from "./load.js";
import { ask, notify, showTrouble } from "./notices.js";
import { explain } from "./request.js";
import { preferences, remember } from "./preferences.js";
import { SetupDialog } from "./setup.js";
import { listenToShortcuts } from "./shortcuts.js";
import { NAMES, humanColor } from "./status.js";
import { GameView } from "./view.js";

/** @import { Game } from "./api.js" */

const view = new GameView((move) => perform("move", { move }));
const feed = new Feed(receive, (trouble) => showTrouble("game", trouble));
const setupDialog = new SetupDialog(visit);
const loadDialog = new LoadDialog(visit);
const typedMove = byId("typed-move", HTMLInputElement);

/** @type {Game | undefined} the newest state, which the view shows once its animations allow */
let latest;
/** @type {Set<string>} requests under way, which a double click must not repeat */
const pending = new Set();

function addressedGame() {
  return location.pathname.match(/^\/games\/(\w+)$/)?.[1] ?? "";
}

/** @param {Game} game */
function receive(game) {
  if (game.id !== addressedGame() || (latest?.id === game.id && latest.version > game.version)) return;
  latest = game;
  view.update(game);
}

/** @param {Game} game */
function visit(game) {
  history.pushState(null, "", `/games/${game.id}`);
  notify("");
  receive(game);
  feed.follow(game.id);
}

/** Shows the game in the address, or else a casual one that is ready to play. */
async function start() {
  try {
    if (!addressedGame()) {
      const { opponent, color, level } = preferences();
      const { id } = await api.createGame({ opponent, color, level });
      history.replaceState(null, "", `/games/${id}`);
    }
    feed.follow(addressedGame());
  } catch (error) {
    showTrouble("game", explain(error));
  }
}

/**
 * Asks the server for a change, and returns the game after it unless it is refused.
 * @param {Parameters<typeof api.act>[1]} action
 * @param {{move?: string}} [details]
 */
async function perform(action, details) {
  // A move answers the position on show. The other actions hold whatever the engine has just replied.
  const game = action === "move" ? view.game : latest;
  const after = game && (await attempt(action, () => api.act(game, action, details)));
  if (after) receive(after);
  else if (action === "move") view.redraw();
  return after;
}

/**
 * Makes a request unless one like it is under way, and tells the player if it fails.
 * @template T
 * @param {string} kind the id of its button, if it has one
 * @param {() => Promise<T>} request
 */
async function attempt(kind, request) {
  if (pending.has(kind)) return undefined;
  const button = document.getElementById(kind);
  pending.add(kind);
  button?.setAttribute("aria-busy", "true");
  notify("");
  try {
    return await request();
  } catch (error) {
    notify(explain(error));
    return undefined;
  } finally {
    pending.delete(kind);
    button?.removeAttribute("aria-busy");
  }
}

/** @param {Game} game */
async function offerDraw(game) {
  const other = NAMES[game.turn === "black" ? "white" : "black"];
  if (!humanColor(game) && !(await ask(`${NAMES[game.turn]} offers a draw. Does ${other} agree?`, "Agree"))) return;
  const after = await perform("draw");
  if (after && !after.ending) notify("Kelso declines the draw: it likes its position.");
}

/** @param {Game} game */
async function resign(game) {
  const question = humanColor(game) ? "Resign this game?" : `Does ${NAMES[game.turn]} resign?`;
  if (await ask(question, "Resign")) await perform("resign");
}

/** @param {Game} game */
async function showHint(game) {
  const hint = await attempt("hint", () => api.hint(game));
  if (hint && latest?.id === game.id && latest.version === game.version) view.showHint(hint.move);
}

/** @param {boolean} numbered */
function showNumbers(numbered) {
  view.board.numbered = numbered;
  byId("numbers", HTMLElement).ariaPressed = String(numbered);
  remember({ numbered });
}

function openSetup() {
  setupDialog.open(view.game?.positions[view.ply].fen ?? "");
}

/** @type {Record<string, () => unknown>} by the button's id */
const buttons = {
  "new-game": openSetup,
  "play-again": openSetup,
  "open-load": () => loadDialog.open(),
  "open-rules": () => byId("rules", HTMLDialogElement).showModal(),
  "take-back": () => perform("take-back"),
  hint: () => view.game && showHint(view.game),
  draw: () => view.game && offerDraw(view.game),
  resign: () => view.game && resign(view.game),
  "review-start": () => view.startReview(),
  first: () => view.goTo(0),
  previous: () => view.goTo(view.ply - 1),
  next: () => view.goTo(view.ply + 1),
  last: () => view.goTo(view.lastPly),
  resume: () => view.goTo(view.lastPly),
  flip: () => view.flip(),
  numbers: () => showNumbers(!view.board.numbered),
  analyse: () => view.refresh(),
};
for (const [id, action] of Object.entries(buttons)) byId(id, HTMLElement).addEventListener("click", action);
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
byId("typed-form", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  const move = typedMove.value.trim().replaceAll(/\s+/g, "-");
  if (move && (await perform("move", { move }))) typedMove.value = "";
});
document.addEventListener("visibilitychange", () => view.refresh());
addEventListener("popstate", start);

listenToShortcuts(typedMove);
showNumbers(preferences().numbered);
start();
