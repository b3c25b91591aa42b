const LASTS_MS = 15_000;

/** Tells whether a person is at the page. It may be in view with no one there, so only what they do counts. */
export class Attention {
  #noticed = performance.now();

  /** @param {() => void} onSign called at each sign of the person */
  constructor(onSign) {
    const notice = () => {
      this.#noticed = performance.now();
      onSign();
    };
    for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, notice, { capture: true, passive: true });
    document.addEventListener("visibilitychange", notice);
  }

  get isPaid() {
    return !document.hidden && performance.now() - this.#noticed < LASTS_MS;
  }

  /** Asks for a new sign. */
  doubt() {
    this.#noticed = -Infinity;
  }
}
