import { redraw } from "./screen.js";

/**
 * Work that takes a while, and its latest result or error. A later run abandons an earlier one.
 *
 * @template T
 */
export class Task {
  /** @type {T | undefined} stays while a later run is busy, and if that fails */
  value;

  /** @type {Error | undefined} */
  error;

  busy = false;
  #current = new AbortController();

  /** @param {(signal: AbortSignal) => Promise<T>} work */
  async run(work) {
    this.#current.abort();
    const { signal } = (this.#current = new AbortController());
    this.busy = true;
    queueMicrotask(redraw);
    const [outcome] = await Promise.allSettled([work(signal)]);
    if (!signal.aborted) {
      this.value = outcome.status === "fulfilled" ? outcome.value : this.value;
      this.error = outcome.status === "rejected" ? outcome.reason : undefined;
      this.busy = false;
      redraw();
    }
  }

  /**
   * For a change, which must not be sent again by a second click.
   *
   * @param {() => Promise<T>} work
   */
  async runUnlessBusy(work) {
    if (!this.busy) {
      await this.run(work);
    }
  }

  /**
   * Runs `work` now, and again at intervals while the page can be seen, until `until` is aborted.
   *
   * @param {() => Promise<T>} work
   * @param {number} millis
   * @param {AbortSignal} until
   */
  poll(work, millis, until) {
    const timer = setInterval(() => document.hidden || this.runUnlessBusy(work), millis);
    until.addEventListener("abort", () => clearInterval(timer));
    this.run(work);
  }

  stop() {
    this.#current.abort();
    this.busy = false;
  }
}
