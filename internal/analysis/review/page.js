// The page of annotated games. Its data comes from page.go.

import { Board } from "../../web/widgets/assets/board.js";
import { byId, html } from "../../web/widgets/assets/dom.js";
import { turnOf } from "../../web/widgets/assets/geometry.js";
import { ScoreGraph } from "../../web/widgets/assets/graph.js";
import { MoveList } from "../../web/widgets/assets/movelist.js";
import { advantage, formatScore, markClass } from "../../web/widgets/assets/score.js";

/** @import { Score } from "../../web/widgets/assets/score.js" */
/** @typedef {{score: Score, moves: string[], after: string[]}} Line */

/**
 * @typedef {object} Move
 * @property {string} move
 * @property {string} after the position that it leads to
 * @property {Score} score its player's
 * @property {number[]} chances Black wins, draw, White wins
 * @property {string} [mark] Kelso's
 * @property {string} [userMark]
 * @property {boolean} [losing]
 * @property {Line} [better]
 * @property {string[]} [notes]
 */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string} black
 * @property {string} white
 * @property {string[]} about
 * @property {string} result
 * @property {string} start
 * @property {string[]} [notes]
 * @property {Move[]} moves
 */

/** @type {Record<string, string>} */
const MARK_NAMES = { "?!": "Dubious", "?": "A mistake", "??": "A blunder" };

/** @type {Record<string, string>} */
const RESULTS = { "1-0": "Black won", "0-1": "White won", "1/2-1/2": "Drawn" };

/** Shows one game at a time, at one of its positions. */
class Viewer {
  #board = new Board(byId("board", HTMLElement));
  #list = new MoveList(byId("moves", HTMLElement), (ply) => this.#go(ply));
  #graph = new ScoreGraph(byId("graph", HTMLElement), (ply) => this.#go(ply));
  #game;
  #ply = 0;
  /** How many moves of the better line are on the board, in place of the move played. */
  #detour = 0;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#board.numbered = true;
    this.#listen();
    this.open(game);
  }

  /** @param {Game} game */
  open(game) {
    this.#game = game;
    document.title = byId("players", HTMLElement).textContent = players(game);
    byId("about", HTMLElement).textContent = [...game.about, RESULTS[game.result] ?? []].flat().join(" · ");
    const listed = game.moves.map(({ move, mark, userMark }) => ({ move, mark: mark ?? userMark }));
    this.#list.show(listed, turnOf(game.start));
    this.#graph.show(graphPoints(game));
    const losing = game.moves.findIndex((move) => move.losing) + 1;
    const summary = losing ? [button(`The losing move: ${moveName(game, losing)}`, () => this.#go(losing))] : [];
    byId("summary", HTMLElement).replaceChildren(...summary);
    this.#go(0);
  }

  #listen() {
    /** @type {[string, string, () => void][]} */
    const controls = [
      ["first", "Home", () => this.#go(0)],
      ["back", "ArrowLeft", () => this.#step(-1)],
      ["forward", "ArrowRight", () => this.#step(1)],
      ["last", "End", () => this.#go(this.#game.moves.length)],
      ["flip", "f", () => (this.#board.flipped = !this.#board.flipped)],
    ];
    for (const [id, , action] of controls) byId(id, HTMLElement).addEventListener("click", action);
    document.addEventListener("keydown", (event) => {
      const control = controls.find(([, key]) => key === event.key);
      if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      control[2]();
    });
  }

  /** @param {number} change */
  #step(change) {
    const line = this.#game.moves[this.#ply - 1]?.better;
    if (line && this.#detour > 0) this.#go(this.#ply, Math.min(this.#detour + change, line.moves.length));
    else this.#go(Math.min(Math.max(this.#ply + change, 0), this.#game.moves.length));
  }

  /**
   * @param {number} ply
   * @param {number} [detour]
   */
  #go(ply, detour = 0) {
    const played = this.#game.moves[ply - 1];
    const line = detour > 0 ? played?.better : undefined;
    const animate = line ? this.#detour > 0 && detour === this.#detour + 1 : this.#detour === 0 && ply === this.#ply + 1;
    [this.#ply, this.#detour] = [ply, detour];
    if (line) this.#board.show(line.after[detour - 1], { move: line.moves[detour - 1], animate });
    else this.#board.show(positionAt(this.#game, ply), { move: played?.move, animate });
    this.#board.showArrows(played?.better && !line ? [{ move: played.better.moves[0], kind: "best" }] : []);
    this.#list.select(ply);
    this.#graph.select(ply);
    const notes = ((played ?? this.#game).notes ?? []).map((note) => html("p", { class: "note" }, note));
    const verdict = played ? this.#describe(played) : [html("p", { class: "muted" }, "The position before the first move.")];
    byId("details", HTMLElement).replaceChildren(...verdict, ...notes);
  }

  /** @param {Move} played */
  #describe({ score, chances, mark, losing, better }) {
    const mover = turnOf(positionAt(this.#game, this.#ply - 1));
    const [black, draw, white] = chances.map(percent);
    const parts = [
      html("p", {}, html("b", {}, moveName(this.#game, this.#ply)), ` \u2002${formatScore(score, mover)}`),
      html("p", { class: "muted" }, `Black wins ${black} · draw ${draw} · White wins ${white}`),
    ];
    if (!mark || !better) return parts;
    const steps = better.moves.map((move, index) => {
      const step = button(move, () => this.#go(this.#ply, index + 1));
      if (index + 1 === this.#detour) step.ariaCurrent = "step";
      return step;
    });
    const blame = html("b", { class: markClass(mark) }, MARK_NAMES[mark] + (losing ? ", and the losing move." : "."));
    return [...parts, html("p", {}, blame, ` Better (${formatScore(better.score, mover)}):`), html("p", { class: "better" }, ...steps)];
  }
}

/** @param {Game} game */
function players({ black, white }) {
  /** @type {(name: string, side: string) => string} */
  const named = (name, side) => (["", "?", side].includes(name) ? side : `${name} (${side})`);
  return `${named(black, "Black")} v ${named(white, "White")}`;
}

/**
 * @param {Game} game
 * @param {number} ply
 */
function positionAt(game, ply) {
  return game.moves[ply - 1]?.after ?? game.start;
}

/**
 * Returns a move as PDN numbers it, such as "12... 23-19?".
 * @param {Game} game
 * @param {number} ply from 1
 */
function moveName(game, ply) {
  const { move, mark, userMark } = game.moves[ply - 1];
  const turn = ply - (turnOf(game.start) === "black" ? 1 : 0);
  return `${Math.floor(turn / 2) + 1}${turn % 2 ? "..." : "."} ${move}${userMark ?? mark ?? ""}`;
}

/** @param {Game} game */
function graphPoints(game) {
  const [first] = game.moves;
  const start = first ? advantage((first.better ?? first).score, turnOf(game.start)) : 0;
  const points = game.moves.map(({ score, mark }, index) => {
    const mover = turnOf(positionAt(game, index));
    return { advantage: advantage(score, mover), mark, label: `${moveName(game, index + 1)} ${formatScore(score, mover)}` };
  });
  return [{ advantage: start }, ...points];
}

/**
 * Never rounds an estimate to a certainty.
 * @param {number} chance
 */
function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/**
 * @param {string} text
 * @param {() => void} action
 */
function button(text, action) {
  const element = html("button", { type: "button" }, text);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} kind */
function readData(kind) {
  return [...document.querySelectorAll(`script.${kind}`)].map((element) => JSON.parse(element.textContent ?? ""));
}

function main() {
  byId("refusals", HTMLElement).append(...readData("refusal").map((cause) => html("p", {}, `Not read: ${cause}`)));
  /** @type {Game[]} */
  const games = readData("game");
  if (games.length === 0) return;
  byId("viewer", HTMLElement).hidden = false;
  const viewer = new Viewer(games[0]);
  const chooser = byId("games", HTMLSelectElement);
  for (const game of games) chooser.append(html("option", {}, [`${game.number}. ${players(game)}`, ...game.about].join(", ")));
  chooser.hidden = games.length === 1;
  chooser.addEventListener("change", () => viewer.open(games[chooser.selectedIndex]));
}

main();
