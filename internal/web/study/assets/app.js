// The study page: it joins the parts, and keeps them all at the node on show.

import { AnalysisPanel } from "../../assets/analysis.js";
import { describeSite } from "../../assets/api.js";
import { takeIn } from "../../assets/mine.js";
import { ask, notify } from "../../assets/notices.js";
import { explain } from "../../assets/request.js";
import { TablesDialog } from "../../assets/tables.js";
import { byId } from "../../widgets/assets/dom.js";
import { turnOf } from "../../widgets/assets/geometry.js";
import { sideName } from "../../widgets/assets/score.js";
import { betterLine } from "../../widgets/assets/tree.js";
import { Viewer, isShortcut, replaceHash } from "../../widgets/assets/viewer.js";
import { Collection } from "./collection.js";
import { download, enable, onClick } from "./controls.js";
import { CopyDialog } from "./copy.js";
import { DetailsDialog } from "./details.js";
import { DiagramDialog } from "./diagram.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explorer.js";
import { FactsPanel } from "./facts.js";
import { LoadDialog } from "./load.js";
import { keep, knownStudy, recall, rememberStudy } from "./memory.js";
import { Mistakes } from "./mistakes.js";
import { Mover } from "./mover.js";
import { Problem } from "./problem.js";
import { Session } from "./session.js";
import { SetupDialog } from "./setup.js";

/** @import { Arrival } from "./session.js" */

const viewer = new Viewer(follow);
const session = new Session(showStudy, mayLeave);
const collection = new Collection(session, follow);
const problem = new Problem(session, viewer);
const editor = new Editor(session, viewer);
const mistakes = new Mistakes(session, viewer, () => editor.flush());
const mover = new Mover(viewer.board, play);
const engine = new AnalysisPanel(follow, playLine);
const facts = new FactsPanel(play);
const explorer = new Explorer(collection, play);
const load = new LoadDialog(session, collection);
const progress = byId("review-progress", HTMLProgressElement);
const [allMoves, endless] = [byId("all-moves", HTMLInputElement), byId("endless", HTMLInputElement)];
let reviewing = new AbortController();

/** @param {Arrival} arrival */
function showStudy({ at, opened }) {
  const { study } = session;
  byId("title", HTMLElement).textContent = study.title;
  byId("about", HTMLElement).textContent = study.about;
  document.title = `${study.title} · Kelso`;
  if (opened) {
    reviewing.abort();
    problem.end();
    mistakes.end();
    editor.forget();
    viewer.board.flipped = knownStudy(study.id).flipped ?? study.solver === "white";
    if (problem.isUnseen) return problem.begin();
  }
  if (!exercise()) viewer.show(study, at);
}

/** Returns what has taken the study's place on the board, with its answers hidden, if anything has. */
function exercise() {
  return [problem, mistakes].find(({ active }) => active);
}

/** Stores what was typed, and asks before anything is given up. */
async function mayLeave() {
  await editor.flush();
  if (editor.unsaved) return ask("Your comment could not be stored.", "Leave without it", "Stay");
  return progress.hidden === true || ask("The review is not finished.", "Stop it and leave", "Stay");
}

/** Brings every part up to date with the viewer. */
function follow() {
  const { study } = session;
  const { tree, node, board } = viewer;
  const open = study.id !== "" && !exercise();
  document.body.classList.toggle("empty", study.id === "");
  document.body.classList.toggle("trying", exercise() !== undefined);
  const subject = open ? [tree.start.fen, ...tree.path(node).map(({ move }) => move), node.fen].join(" ") : "";
  engine.follow(`/api/studies/${study.id}/analysis?at=${node.id}`, subject, { all: allMoves.checked, endless: endless.checked });
  facts.follow(study, node, subject);
  explorer.follow(open ? node.fen : "");
  mover.offer(open || exercise()?.awaitsMove ? node : undefined);
  board.showArrows(mistakes.active ? mistakes.arrows : engine.arrows.length > 0 ? engine.arrows : viewer.arrows);
  mistakes.follow();
  if (open) editor.follow();
  if (location.pathname.endsWith(`/${study.id}`)) replaceHash(open ? node.id : "0");
  followHeader();
}

function followHeader() {
  const { number, loaded } = collection;
  byId("leaf", HTMLElement).hidden = number === 0;
  byId("game-number", HTMLElement).textContent = `${number} of ${loaded.games}`;
  enable(byId("previous-game", HTMLElement), number > 1);
  enable(byId("next-game", HTMLElement), number < loaded.games);
  enable(byId("review-start", HTMLElement), session.study.moves.length > 0 && progress.hidden === true);
  byId("play-from-here", HTMLAnchorElement).href = `/?${new URLSearchParams({ fen: viewer.node.fen })}`;
  problem.follow(number > 0 && number < loaded.games);
}

/** @param {string} moves one or more, from the node on show */
async function play(moves) {
  const tried = exercise();
  if (tried) return tried.awaitsMove && tried.play(moves);
  const known = viewer.tree.children(viewer.node).find(({ move }) => move?.replaceAll("x", "-") === moves.replaceAll("x", "-"));
  if (!known) return session.edit({ action: "play", at: viewer.node.id, text: moves });
  viewer.go(known);
  return true;
}

/**
 * Adds the whole of an engine's line to the tree, so that it can be stepped either way.
 * @param {string[]} line
 * @param {number} length how many of its moves to show
 */
async function playLine(line, length) {
  const depth = viewer.tree.path(viewer.node).length;
  if (!(await session.edit({ action: "play", at: viewer.node.id, text: line.join(" ") }, { stay: true }))) return;
  const end = viewer.tree.find(session.study.at ?? "");
  if (end) viewer.go(viewer.tree.path(end)[depth + length - 1]);
}

async function review() {
  reviewing = new AbortController();
  Object.assign(progress, { hidden: false, value: 0 });
  showTab("");
  followHeader();
  await session.review(reviewing.signal, showProgress).catch((error) => notify(explain(error)));
  progress.hidden = true;
  followHeader();
}

/** @param {number} share of the moves judged. After the last, the losing move takes a while to confirm. */
function showProgress(share) {
  if (share < 1) progress.value = share;
  else progress.removeAttribute("value");
}

/**
 * Opens the next game of the collection that can be read.
 * @param {number} step
 */
async function leaf(step) {
  for (let number = collection.number + step; number >= 1 && number <= collection.loaded.games; number += step) {
    try {
      const { list } = await collection.list(String(number), 0);
      if (!list[0].unreadable) return await collection.open(number);
      notify(`Passed over ${list[0].fault}`);
    } catch (error) {
      return notify(explain(error));
    }
  }
}

/** @param {string} query */
async function save(query) {
  await editor.flush();
  if (!editor.unsaved) download(`/api/studies/${session.study.id}/pdn${query}`);
}

/** @param {string} name the pane that a small screen shows, or "" for the moves */
function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll(".tab")) tab.ariaPressed = String(tab.getAttribute("value") === name);
}

function listenToEngineSwitches() {
  const toggle = byId("analyse", HTMLInputElement);
  for (const [key, box] of Object.entries({ "kelso-engine": toggle, "kelso-all-moves": allMoves })) {
    box.checked = recall("localStorage", key, false);
    box.addEventListener("change", () => keep("localStorage", key, box.checked));
  }
  // A search without end is not remembered, so that no page begins one unasked.
  byId("engine", HTMLElement).addEventListener("change", follow);
  document.addEventListener("keydown", (event) => event.key === "a" && isShortcut(event) && toggle.click());
  document.addEventListener("visibilitychange", follow);
}

/** Shows what only some servers offer. If this one does not answer, opening the study says so. */
async function askAboutSite() {
  const site = await describeSite().catch(() => undefined);
  byId("endless-wish", HTMLElement).hidden = !site?.endless;
  if (site?.builds_tables) new TablesDialog(byId("open-tables", HTMLElement), askAgain);
}

/** What is on show was found without the tables that the server has now. */
function askAgain() {
  engine.restart();
  facts.forget();
  follow();
}

function listen() {
  const [setup, details, copy, diagram] = [new SetupDialog(session), new DetailsDialog(session), new CopyDialog(), new DiagramDialog()];
  /** @type {Record<string, () => unknown>} */
  const actions = {
    "open-load": () => load.open(),
    "load-collection": () => load.open(),
    "open-setup": () => setup.open(viewer.node.fen, viewer.board.flipped),
    "open-details": () => details.open(),
    "open-copy": () => editor.flush().then(() => copy.open(viewer.node.fen, session.study.pdn)),
    "open-diagram": () => diagram.open(pictureOfBoard()),
    save: () => save(""),
    "save-flat": () => save("?flat"),
    "review-start": review,
    "previous-game": () => leaf(-1),
    "next-game": () => leaf(1),
    "next-problem": () => leaf(1),
  };
  for (const [id, action] of Object.entries(actions)) onClick(byId(id, HTMLElement), action);
  for (const tab of document.querySelectorAll(".tab")) {
    tab.addEventListener("click", () => showTab(tab.ariaPressed === "true" ? "" : (tab.getAttribute("value") ?? "")));
  }
  for (const button of document.querySelectorAll("dialog .close")) button.addEventListener("click", () => button.closest("dialog")?.close());
  const menu = byId("menu", HTMLElement);
  menu.addEventListener("click", () => menu.togglePopover(false), { capture: true });
  addEventListener("popstate", () => openAddress());
}

function pictureOfBoard() {
  const { tree, node, board } = viewer;
  // A picture does not show the last move, so its arrow is for the next: the engine's, or a review's.
  const best = engine.arrows[0]?.move ?? betterLine(tree.children(node)[0] ?? tree.start)?.moves[0].move;
  const task = node.id === "0" ? session.study.task : undefined;
  return {
    fen: node.fen,
    flipped: board.flipped,
    arrows: best ? [best] : [],
    caption: task ?? `${sideName(turnOf(node.fen))} to move`,
  };
}

function keepWhiteBelow() {
  viewer.board.flipped = true;
  rememberStudy(session.study.id, { flipped: true });
}

/** Shows what the address asks for: a study, a game of this server's, a position or a new board. */
async function openAddress() {
  const id = location.pathname.match(/^\/studies\/(.+)/)?.[1];
  const [query, hash] = [new URLSearchParams(location.search), location.hash.slice(1)];
  const [game, fen] = [query.get("game"), query.get("fen")];
  try {
    if (id === session.study.id) viewer.go(viewer.tree.find(hash));
    else if (id) await session.open(id, hash);
    else if (game) await session.create({ game }, { at: query.get("ply") ?? "0", revealed: true, listed: true });
    else await session.create(fen ? { pdn: fen } : {});
  } catch (error) {
    session.close();
    editor.forget();
    problem.end();
    mistakes.end();
    follow();
    byId("status", HTMLElement).textContent = explain(error);
    return;
  }
  // The user went Back, and then chose to stay.
  if (!location.pathname.endsWith(`/${session.study.id}`)) return history.pushState(null, "", `/studies/${session.study.id}#${viewer.node.id}`);
  if (query.get("bottom") === "white") keepWhiteBelow();
  if (hash === "load") load.open();
  if (query.has("review") && session.study.moves.length > 0) review();
}

listen();
listenToEngineSwitches();
askAboutSite();
takeIn().then(openAddress);
