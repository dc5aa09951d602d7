/** @import { Page } from "./slot.js" */
import { errorBox } from "./parts.js";
import { currentRoute } from "./route.js";
import { Task } from "./task.js";

/** A page whose code is fetched when it is first opened, so that the first grid does not wait for it. */
export class LazyPage {
  /** @type {Task<Page>} */
  #page = new Task();

  /**
   * @param {Promise<() => Page>} code
   * @param {AbortSignal} closed
   */
  constructor(code, closed) {
    this.#page.run(async () => {
      const create = await code.catch(() => Promise.reject(new Error("The server did not answer. Reload the page.")));
      closed.throwIfAborted();
      const page = create();
      page.open?.(currentRoute());
      return page;
    });
  }

  /** @param {import("./route.js").Route} route */
  open(route) {
    this.#page.value?.open?.(route);
  }

  render() {
    return this.#page.value?.render() ?? errorBox(this.#page.error);
  }
}
