// The page shows one screen at a time: the first page, a game, or a message.

import { byId } from "../widgets/assets/dom.js";
import { setText } from "./status.js";

const PARTS = { home: "#home", game: ".table, aside", message: "#message" };

/** @param {keyof typeof PARTS} screen */
export function showScreen(screen) {
  if (document.body.dataset.screen === screen) return;
  document.body.dataset.screen = screen;
  for (const [name, selector] of Object.entries(PARTS)) {
    for (const part of document.querySelectorAll(selector)) part.toggleAttribute("hidden", name !== screen);
  }
  // The search for an opponent goes on from screen to screen.
  byId(screen === "game" ? "status" : "play-bot", HTMLElement).before(byId("seeking", HTMLElement));
}

/**
 * @param {string} heading or "" while a game is on its way
 * @param {string} text
 */
export function showMessage(heading, text) {
  showScreen("message");
  setText("message-heading", heading || "Loading\u2026");
  setText("message-text", text);
  byId("message", HTMLElement).classList.toggle("passing", !heading);
  document.title = heading ? `${heading} \u00b7 Kelso` : "Kelso";
}
