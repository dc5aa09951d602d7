// Pages and dialogs whose code is fetched when they are first opened, so that the first grid does not wait for it.

/** @import { Page } from "./slot.js" */
import { errorBox } from "./parts.js";
import { currentRoute } from "./route.js";
import { Task } from "./task.js";
import { toast } from "./toast.js";

/** A browser remembers that a module failed, so trying again would not help. */
const NOT_FETCHED = "The server did not answer. Reload the page.";

/** @template Module */
export class LazyPage {
  /** @type {Task<Page>} */
  #page = new Task();

  /**
   * @param {Promise<Module>} code
   * @param {(module: Module) => Page} create
   * @param {AbortSignal} closed
   */
  constructor(code, create, closed) {
    this.#page.run(async () => {
      const module = await code.catch(() => Promise.reject(new Error(NOT_FETCHED)));
      closed.throwIfAborted();
      const page = create(module);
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

/**
 * Opens nothing if the user has gone to another view meanwhile, or has clicked twice and got the dialog already.
 *
 * @template Module
 * @param {Promise<Module>} code
 * @param {(module: Module) => void} open
 */
export function lazyDialog(code, open) {
  const { hash } = location;
  code.then(
    (module) => location.hash === hash && !document.querySelector("dialog[open]") && open(module),
    () => toast(NOT_FETCHED),
  );
}
