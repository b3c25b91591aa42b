// The tokens of the seats taken on this page. The server knows a player by a
// cookie, so they matter only in a browser that keeps none.

/** @type {Map<string, string>} by the game's id */
const tokens = new Map();

/**
 * Notes a game's token, which holds the other seat in its rematch.
 * @param {{id: string, token?: string, rematch?: string}} game
 */
export function keepToken({ id, token = tokens.get(id), rematch = id }) {
  if (token) tokens.set(id, token).set(rematch, token);
}

/** @param {string} id */
export function tokenOf(id) {
  return tokens.get(id);
}
