// The page's entry point: it follows the address, and starts games.

import { byId } from "../widgets/assets/dom.js";
import { createGame, describeSite } from "./api.js";
import { attempt, ignoreDoubleClicks, onClicks } from "./buttons.js";
import { Home } from "./home.js";
import { followPrivateLink, offerPrivateLink } from "./links.js";
import { remove, takeIn } from "./mine.js";
import { showTrouble } from "./notices.js";
import { preferences } from "./preferences.js";
import { explain } from "./request.js";
import { Seeker } from "./seek.js";
import { SetupDialog } from "./setup.js";
import { Table } from "./table.js";
import { TablesDialog } from "./tables.js";

/** @import { Game, Setup } from "./api.js" */

const HOME_REFRESH_MS = 5000;

const setupDialog = new SetupDialog(start);
const home = new Home(offerSetup);
const table = new Table(visit);
const seeker = new Seeker((game) => visit(game.id, game));
/** @type {TablesDialog | undefined} */
let tablesDialog;

function addressedGame() {
  return location.pathname.match(/^\/games\/(.+)$/)?.[1] ?? "";
}

/**
 * Shows what the address names.
 * @param {Game} [known] the game there, if an answer has just brought it
 */
function arrive(known) {
  // A question about one game must never be answered for another.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  table.open(addressedGame(), known);
  if (!addressedGame()) home.show();
  scrollTo(0, 0);
  return askAboutSite(true);
}

/**
 * @param {string} id
 * @param {Game} [known]
 */
function visit(id, known) {
  history.pushState(null, "", id ? `/games/${id}` : "/");
  arrive(known);
  byId(id ? "headline" : "home-heading", HTMLElement).focus({ preventScroll: true });
}

/**
 * @param {Setup} setup
 * @param {AbortSignal} [cancelled]
 */
async function start(setup, cancelled) {
  if (setup.opponent === "anyone") return void seeker.start(setup);
  const game = await createGame(setup);
  if (cancelled?.aborted) return void (await remove("games", game.id));
  // Only a bot can be left at once when a partner turns up.
  if (setup.opponent !== "engine") seeker.cancel();
  visit(game.id, game);
}

async function followLinkInAddress() {
  if (await followPrivateLink()) await askAboutSite(true);
}

/** @param {boolean} [withStudies] which, unlike games, no one else changes */
async function askAboutSite(withStudies) {
  try {
    const lists = addressedGame() ? [] : withStudies ? [home.games, home.studies] : [home.games];
    const [site] = await Promise.all([describeSite(), ...lists.map((list) => list.refresh())]);
    seeker.describe(site);
    home.describe(site, seeker.waiting);
    setupDialog.describe(site);
    if (site.builds_tables) tablesDialog ??= new TablesDialog(byId("open-tables", HTMLElement), () => table.view.restartAnalysis());
    table.invitation.siteURL = site.url;
    table.view.refresh();
    showTrouble("site", "");
  } catch (error) {
    showTrouble("site", addressedGame() ? "" : explain(error)); // a game tells of its own trouble
  }
}

async function keepHomeFresh() {
  if ((!addressedGame() || seeker.waiting) && !document.hidden) await askAboutSite();
  setTimeout(keepHomeFresh, HOME_REFRESH_MS);
}

function playBotMeanwhile() {
  const { level, name } = preferences();
  return attempt("seek-bot", () => start({ opponent: "engine", level, name, clock_ms: 0, increment_ms: 0 }));
}

/**
 * Waits for the bots, whose row would otherwise push the other choices from under the pointer.
 * @param {Parameters<SetupDialog["open"]>[0]} wish
 */
async function offerSetup(wish) {
  await firstAnswer;
  setupDialog.open(wish);
}

function openSetup() {
  const { game, ply } = table.view;
  offerSetup({ fen: game?.positions[ply].fen });
  askAboutSite();
}

/**
 * Follows a link within the page without loading it again, which would end the wait for an opponent.
 * @param {MouseEvent} event
 */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[data-local]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  visit(link.pathname.split("/")[2] ?? "");
}

ignoreDoubleClicks();
onClicks({ "new-game": openSetup, "seek-bot": playBotMeanwhile, "open-rules": () => byId("rules", HTMLDialogElement).showModal() });
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
document.addEventListener("click", followLink);
addEventListener("popstate", () => arrive());
setTimeout(keepHomeFresh, HOME_REFRESH_MS);
addEventListener("hashchange", followLinkInAddress);
offerPrivateLink();

// A game of 0.2.0 would be shown as to a watcher until the server knows whose it is.
const firstAnswer = takeIn().then(() => arrive());
firstAnswer.then(followLinkInAddress);
const fen = new URLSearchParams(location.search).get("fen");
if (fen) {
  history.replaceState(null, "", location.pathname);
  offerSetup({ opponent: "engine", fen, fromFen: true });
}
