// You have Black. The page knows no rules: it offers the moves that Kelso lists.

import { Kelso } from "../kelso.js";

/** @import { Position } from "../types.js" */

const element = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const say = (/** @type {string} */ text) => (element("status").textContent = text);
const squaresOf = (/** @type {string} */ move) => move.split(/[-x]/).map(Number);

addEventListener("unhandledrejection", (event) => say(event.reason.message));
const engine = await Kelso.start();
let game = new AbortController();

/** @param {string[]} moves the game so far */
async function play(moves) {
  const { signal } = game;
  const position = await engine.position({ moves });
  if (signal.aborted) return;
  draw(position, moves, []);
  if (position.ending) {
    say(`Game over. ${position.ending.text}`);
  } else if (position.turn === "black") {
    say(moves.length ? `Kelso played ${moves.at(-1)}. Your move.` : "Your move.");
  } else {
    say("Kelso is thinking…");
    const { bestmove } = await engine.move({ moves, level: Number(element("level").value), time_ms: 500, signal });
    if (bestmove && !signal.aborted) await play([...moves, bestmove]);
  }
}

/**
 * @param {Position} position
 * @param {string[]} moves
 * @param {number[]} path the squares clicked so far in this move
 */
function draw(position, moves, path) {
  const legal = position.turn === "black" ? position.legal : [];
  const fitting = (/** @type {number[]} */ start) => legal.filter((move) => start.every((s, i) => squaresOf(move)[i] === s));
  const [, white, black] = position.fen.split(":").map((list) => list.slice(1).split(","));
  element("board").replaceChildren();
  for (let square = 32; square >= 1; square--) {
    const button = element("board").appendChild(document.createElement("button"));
    const row = (32 - square) >> 2;
    button.style.gridArea = `${row + 1} / ${2 * ((32 - square) % 4) + 2 - (row % 2)}`;
    button.value = button.ariaLabel = String(square);
    button.className = path.includes(square) ? "chosen" : "";
    for (const [side, pieces] of Object.entries({ white, black })) {
      const king = pieces.includes(`K${square}`);
      if (!king && !pieces.includes(String(square))) continue;
      button.append(Object.assign(document.createElement("span"), { className: side, textContent: king ? "♛" : "" }));
      button.ariaLabel += `, ${side} ${king ? "king" : "man"}`;
    }
    // A click goes on with the move, or else begins another.
    const next = fitting([...path, square]).length > 0 ? [...path, square] : [square];
    const finished = fitting(next).find((move) => squaresOf(move).length === next.length);
    button.disabled = fitting(next).length === 0;
    button.onclick = () => (finished ? play([...moves, finished]) : draw(position, moves, next));
  }
}

function newGame() {
  game.abort();
  game = new AbortController();
  return play([]);
}

const showLevel = () => (element("shown-level").value = element("level").value);
element("level").oninput = showLevel;
element("new").onclick = newGame;
showLevel();
await newGame();
