// Scores for people. The engine's are the mover's; on a page they are Black's,
// so that they keep their sign from one move to the next.

/** @typedef {{cp?: number, mate?: number}} Score as in Kelso's JSON */
/** @import { Color } from "./geometry.js" */

/** Scores beyond this many hundredths of a man are wins from the endgame tables. */
const TABLE_WIN = 15000;

/** The lead, in hundredths of a man, that fills three quarters of a bar. */
const CLEAR_LEAD = 100;

/**
 * Returns Black's advantage, from -1 (lost) to 1 (won).
 * @param {Score} score
 * @param {Color} mover whose score it is
 */
export function advantage({ cp = 0, mate }, mover) {
  const sign = mover === "black" ? 1 : -1;
  if (mate !== undefined) return mate > 0 ? sign : -sign;
  if (Math.abs(cp) > TABLE_WIN) return sign * Math.sign(cp);
  return (sign * cp) / (Math.abs(cp) + CLEAR_LEAD);
}

/**
 * Writes a score in men, from Black's side: "+0.35", or "White wins in 4".
 * @param {Score} score
 * @param {Color} mover whose score it is
 */
export function formatScore(score, mover) {
  const lead = advantage(score, mover);
  if (Math.abs(lead) === 1) {
    const winner = lead > 0 ? "Black" : "White";
    return score.mate ? `${winner} wins in ${Math.abs(score.mate)}` : `${winner} wins`;
  }
  const men = (Math.abs(score.cp ?? 0) / 100).toFixed(2);
  if (lead === 0) return men;
  return (lead > 0 ? "+" : "\u2212") + men;
}

/**
 * Returns the class name that colours a move's mark.
 * @param {string} mark such as "?!", "?" or "??"
 */
export function markClass(mark) {
  if (mark === "??") return "blunder";
  if (mark === "?") return "mistake";
  return mark.includes("?") && mark !== "!?" ? "dubious" : "good";
}

/** @param {Color} color */
export function sideName(color) {
  return color === "black" ? "Black" : "White";
}

/** @param {number[]} chances Black wins, draw, White wins */
export function formatChances(chances) {
  const [black, draw, white] = chances.map(percent);
  return `Black wins ${black} \u00b7 draw ${draw} \u00b7 White wins ${white}`;
}

/**
 * Never rounds an estimate to a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 ? ">99%" : `${Math.round(100 * chance)}%`;
}
