import { html } from "./dom.js";
import { percent } from "./score.js";

/** A smaller part has no room for its figure. */
const LEGIBLE_SHARE = 0.2;
/** A larger one has room for its name too. */
const NAMED_SHARE = 0.7;
const NAMES = { black: "Black", drawn: "Draw", white: "White" };

/**
 * Returns a bar in three parts: Black's wins, the draws and White's wins.
 * @param {number[]} shares of the three, which sum to 1
 * @param {string} words the same, for those who cannot see it
 */
export function resultBar(shares, words) {
  const parts = Object.entries(NAMES).map(([result, name], index) => {
    const share = shares[index];
    const part = html("span", { class: result }, share >= LEGIBLE_SHARE ? percent(share) : "\u00a0");
    if (share >= NAMED_SHARE) part.prepend(html("span", { class: "name" }, `${name} `));
    part.style.width = `${100 * share}%`;
    return part;
  });
  return html("span", { class: "results", role: "img", title: words, "aria-label": words }, ...parts);
}
