// The package's calls, which types.d.ts describes. The engine itself runs in worker.js.

/** @import * as Declared from "./types.js" */
/** @typedef {Declared.MoveRequest & Declared.AnalysisRequest} Fields */
/** @typedef {{answer: string} | {failure: string}} Report */
/** @typedef {{post(message: unknown): void, keepAlive(busy: boolean): void, end(): void}} Thread */

export class RequestError extends Error {
  name = "RequestError";
}

export class EngineError extends Error {
  name = "EngineError";
}

/** @implements {Declared.Kelso} */
export class Kelso {
  /** @type {string | undefined} */
  #data;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Map<string, {resolve(answer: any): void, reject(error: Error): void}>} */
  #waiting = new Map();
  /** @type {string[]} */
  #unsent = [];
  #lastID = 0;
  #closed = false;

  /** @param {Declared.StartOptions} [options] */
  static async start({ data } = {}) {
    const engine = new Kelso();
    // The worker would take a relative address from its own.
    engine.#data = data && new URL(String(data).replace(/\/?$/, "/"), globalThis.location?.href).href;
    await engine.position();
    return engine;
  }

  /** @type {(first?: string | Fields, rest?: Fields) => Promise<Declared.Position>} */
  position = (first, rest) => this.#ask("position", first, rest);

  /** @type {(first?: string | Fields, rest?: Fields) => Promise<Declared.Move>} */
  move = (first, rest) => this.#ask("move", first, rest);

  /** @type {(first?: string | Fields, rest?: Fields) => Promise<Declared.Analysis>} */
  analyze = (first, rest) => this.#ask("analyze", first, rest);

  close() {
    this.#closed = true;
    this.#fail("the engine is closed");
  }

  /**
   * @param {string} op
   * @param {string | Fields} [first]
   * @param {Fields} [rest]
   */
  async #ask(op, first = {}, rest = {}) {
    if (this.#closed) throw new EngineError("the engine is closed");
    const { signal, ...fields } = { ...(typeof first === "object" ? first : { fen: first }), ...rest };
    const id = String(++this.#lastID);
    const cancel = () => this.#send({ id, op: "cancel" });
    signal?.addEventListener("abort", cancel);
    try {
      // The id goes first, so that even a request that is too long is refused under it.
      this.#send(Object.assign({ id }, fields, { id, op }));
      if (signal?.aborted) cancel();
      return await new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /**
   * Requests made together travel together, as a searching worker takes few messages at a time.
   * @param {object} request
   */
  #send(request) {
    if (this.#unsent.push(JSON.stringify(request, spellOutNonNumbers)) === 1) queueMicrotask(() => this.#flush());
  }

  #flush() {
    const requests = this.#unsent.splice(0).join("\n");
    if (!requests || this.#waiting.size === 0) return;
    try {
      const thread = (this.#thread ??= startThread((report) => thread === this.#thread && this.#hear(report)));
      thread.keepAlive(true);
      thread.post({ requests, data: this.#data });
    } catch (error) {
      this.#fail(`the engine's worker did not start: ${error}`);
    }
  }

  /** @param {Report} report */
  #hear(report) {
    if ("failure" in report) return this.#fail(report.failure);
    const { id, ...answer } = JSON.parse(report.answer);
    const caller = this.#waiting.get(id);
    this.#waiting.delete(id);
    this.#thread?.keepAlive(this.#waiting.size > 0);
    if ("error" in answer) caller?.reject(new RequestError(answer.error));
    else caller?.resolve(answer);
  }

  /** @param {string} cause */
  #fail(cause) {
    this.#thread?.end();
    this.#thread = undefined;
    this.#unsent = [];
    for (const caller of this.#waiting.values()) caller.reject(new EngineError(cause));
    this.#waiting.clear();
  }
}

/**
 * JSON would write NaN as null, which Kelso takes for the default instead of refusing it.
 * @param {string} _
 * @param {unknown} value
 */
function spellOutNonNumbers(_, value) {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/**
 * @param {(report: Report) => void} hear
 * @returns {Thread}
 */
function startThread(hear) {
  // Unlike an import, this leaves nothing for a browser or a bundler to trip on.
  const threads = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:worker_threads");
  if (threads) {
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", hear).on("error", (/** @type {Error} */ error) => hear({ failure: error.message }));
    return {
      post: (message) => worker.postMessage(message),
      keepAlive: (busy) => (busy ? worker.ref() : worker.unref()), // an idle engine lets a script end
      end: () => worker.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => hear({ failure: event.message ?? "the engine's worker.js did not load" });
  return { post: (message) => worker.postMessage(message), keepAlive() {}, end: () => worker.terminate() };
}
