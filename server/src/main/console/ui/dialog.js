import { html, nothing } from "./lit.js";
import { errorBox } from "./parts.js";
import { hide, onSubmit, show } from "./screen.js";
import { Task } from "./task.js";

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {unknown} body
 * @property {string} [action] the label of the button that submits; with none, the dialog can only be closed
 * @property {(values: Record<string, string>) => Promise<unknown>} [submit] closes the dialog unless it throws or gives false
 * @property {boolean} [destroys] whether the action cannot be undone. The focus then starts on Cancel
 * @property {boolean} [disabled]
 * @property {unknown} [otherActions]
 */

/** A modal form. The browser keeps the focus inside it, closes it on Escape, and then gives the focus back. */
export class Dialog {
  #element = document.createElement("dialog");
  #submission = new Task();
  #describe;

  /**
   * @param {() => Form} describe is called for each drawing
   * @param {string} [className]
   */
  constructor(describe, className = "") {
    this.#describe = describe;
    this.#element.className = className;
  }

  /** Whether a submission is under way. */
  get busy() {
    return this.#submission.busy;
  }

  open() {
    const element = this.#element;
    const closed = new AbortController();
    // What it shows belongs to the view that it was opened from.
    addEventListener("popstate", () => this.close(), { signal: closed.signal });
    element.addEventListener("cancel", (event) => this.busy && event.preventDefault());
    element.addEventListener("close", () => {
      closed.abort();
      hide(element);
    });
    document.body.append(element);
    show(this, element);
    element.showModal();
  }

  close() {
    this.#element.close();
  }

  render() {
    const { title, body, action, submit, destroys, disabled, otherActions = nothing } = this.#describe();
    this.#element.ariaLabel = title;
    const send = (/** @type {Record<string, string>} */ values) =>
      this.#submission.runUnlessBusy(async () => (await submit?.(values)) === false || this.close());
    return html`<form autocomplete="off" spellcheck="false" @submit=${onSubmit(send)} @keydown=${submitOnControlEnter}>
      <h2>${title}</h2>
      <div class="dialog-body">${body}</div>
      ${errorBox(this.#submission.error)}
      <footer class="actions">
        ${otherActions}
        <span class="spacer"></span>
        <button type="button" ?autofocus=${destroys} ?disabled=${this.busy} @click=${() => this.close()}>
          ${action ? "Cancel" : "Close"}
        </button>
        ${
          action
            ? html`<button
                class=${destroys ? "primary danger" : "primary"}
                ?disabled=${disabled}
                aria-busy=${this.busy}
              >
                ${action}
              </button>`
            : nothing
        }
      </footer>
    </form>`;
  }
}

/**
 * Opens a dialog whose content never changes.
 *
 * @param {Form} form
 */
export function ask(form) {
  new Dialog(() => form).open();
}

/** @param {KeyboardEvent} event */
function submitOnControlEnter(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    /** @type {HTMLElement} */ (event.currentTarget)
      .querySelector("footer .primary")
      ?.dispatchEvent(new MouseEvent("click"));
  }
}
