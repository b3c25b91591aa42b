// Requests to the server. None fails or hangs without the player being told.

import { showTrouble } from "./notices.js";

const SLOW_MS = 3000;
export const GIVE_UP_MS = 20_000;

/** A request that failed, with words for the player. */
export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {number} status the HTTP status, or 0 when the server did not answer
   */
  constructor(message, status) {
    super(message.charAt(0).toUpperCase() + message.slice(1));
    this.status = status;
  }
}

/**
 * Returns the words of a failed request. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof RequestError) return error.message;
  throw error;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export function get(path, options) {
  return promptly(path, { ...options });
}

/**
 * @param {string} path
 * @param {Blob | string | object} body an object is sent as JSON
 * @param {RequestInit} [options] a signal takes the place of the time limit
 */
export function post(path, body, options) {
  const raw = body instanceof Blob || typeof body === "string";
  return promptly(path, { method: "POST", body: raw ? body : JSON.stringify(body), ...options });
}

/**
 * Returns the JSON of an answer that should come soon, and says so while it does not.
 * @param {string} path
 * @param {RequestInit} options
 */
async function promptly(path, options) {
  const cause = Symbol(path);
  const slow = setTimeout(() => showTrouble(cause, "Still waiting for the server\u2026"), SLOW_MS);
  try {
    const response = await request(path, { signal: AbortSignal.timeout(GIVE_UP_MS), ...options });
    return await response.json().catch(() => Promise.reject(unreachable()));
  } finally {
    clearTimeout(slow);
    showTrouble(cause, "");
  }
}

/**
 * Yields each line of a response as it arrives, and ends quietly on abort.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {RequestInit} [options]
 * @param {() => void} [onPulse] called for every line, even an empty one
 */
export async function* stream(path, signal, options, onPulse) {
  try {
    const { body } = await request(path, { ...options, signal });
    for await (const line of lines(/** @type {NonNullable<typeof body>} */ (body))) {
      if (signal.aborted) return;
      onPulse?.();
      if (!line) continue;
      const item = JSON.parse(line);
      if (item.error) throw new RequestError(item.error, 500);
      yield item;
    }
  } catch (error) {
    if (!signal.aborted) throw error instanceof RequestError ? error : unreachable();
  }
}

/** @param {ReadableStream<BufferSource>} body */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = (rest + chunk.value).split("\n");
    rest = parts.pop() ?? "";
    yield* parts;
  }
}

/**
 * Returns a successful response, however long it takes.
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  // An answer that is not Kelso's JSON comes from a proxy.
  const { error } = await response.json().catch(() => ({}));
  if (!error && response.status >= 500) throw unreachable();
  throw new RequestError(error ?? `the server answered ${response.status}`, response.status);
}

function unreachable() {
  return new RequestError("The server does not answer.", 0);
}
