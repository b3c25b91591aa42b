/**
 * Asks one question at a time, and of those that wait only the last. A key held
 * down then costs the server no more than it can answer.
 */
export class Latest {
  /** @type {(() => Promise<() => void>) | undefined} */
  #waiting;
  #busy = false;

  /** @param {() => Promise<() => void>} ask resolves to what shows its answer, unless a later question has come */
  async run(ask) {
    this.#waiting = ask;
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#waiting) {
        const next = this.#waiting;
        this.#waiting = undefined;
        const show = await next();
        if (!this.#waiting) show();
      }
    } finally {
      this.#busy = false;
    }
  }
}
