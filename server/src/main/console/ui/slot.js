/** @import { Route } from "./route.js" */
import { keyed } from "./lit.js";

/** @typedef {{render(): unknown, open?(route: Route): void}} Page */

/** A place for one of several pages. A page lives, with its state, until the route asks for another. */
export class Slot {
  /** @type {{name: string, page: Page, closed: AbortController} | undefined} */
  #current;

  /** @param {AbortSignal} closed says that the slot itself is gone */
  constructor(closed) {
    closed.addEventListener("abort", () => this.#current?.closed.abort());
  }

  /**
   * @param {Route} route
   * @param {string} name
   * @param {(closed: AbortSignal) => Page} create
   */
  open(route, name, create) {
    if (this.#current?.name !== name) {
      this.#current?.closed.abort();
      const closed = new AbortController();
      this.#current = { name, page: create(closed.signal), closed };
    }
    this.#current.page.open?.(route);
  }

  render() {
    return keyed(this.#current, this.#current?.page.render());
  }
}
