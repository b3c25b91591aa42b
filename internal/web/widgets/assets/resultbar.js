import { html } from "./dom.js";
import { percent } from "./score.js";

/** A smaller part has no room for its figure. */
const LEGIBLE_SHARE = 0.2;

/**
 * Returns a bar in three parts: Black's wins, the draws and White's wins.
 * @param {number[]} shares of the three, which sum to 1
 * @param {string} words the same, for those who cannot see it
 */
export function resultBar(shares, words) {
  const parts = ["black", "drawn", "white"].map((result, index) => {
    const part = html("span", { class: result }, shares[index] >= LEGIBLE_SHARE ? percent(shares[index]) : "\u00a0");
    part.style.width = `${100 * shares[index]}%`;
    return part;
  });
  return html("span", { class: "results", role: "img", title: words, "aria-label": words }, ...parts);
}
