/** @import { ServiceError } from "../api/client.js" */
/** @import { Suggestion } from "../model/filter-text.js" */
import { locateError, suggest } from "../model/filter-text.js";
import { html, live, nothing } from "../ui/lit.js";
import { focus, onSubmit, redraw } from "../ui/screen.js";

const SYNTAX =
  "Compare a property with a value by eq, ne, gt, ge, lt or le. Join comparisons by and, or, not and brackets.";

/** Where a filter is typed, with suggestions of what may come next. */
export class FilterBox {
  #text = "";

  /** @type {Suggestion[]} */
  #suggestions = [];

  /** The place of the highlighted suggestion, or -1 while Enter runs the filter. */
  #chosen = -1;

  #wordStart = 0;
  #typeByProperty;
  #onRun;

  /**
   * @param {Map<string, string>} typeByProperty
   * @param {(filter: string) => void} onRun
   * @param {AbortSignal} closed
   */
  constructor(typeByProperty, onRun, closed) {
    this.#typeByProperty = typeByProperty;
    this.#onRun = onRun;
    addEventListener("keydown", focusOnSlash, { signal: closed });
  }

  /** @param {string} text */
  setText(text) {
    this.#text = text;
    this.#suggestions = [];
    this.#chosen = -1;
  }

  render() {
    return html`<form class="filter" role="search" @submit=${onSubmit(() => this.#onRun(this.#text.trim()))}>
      <input
        id="filter"
        role="combobox"
        aria-label="Filter"
        aria-controls="suggestions"
        aria-autocomplete="list"
        aria-expanded=${this.#suggestions.length > 0}
        aria-activedescendant=${this.#chosen < 0 ? nothing : `suggestion-${this.#chosen}`}
        placeholder="Filter, such as PartitionKey eq 'uk' and Age gt 30"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        .value=${live(this.#text)}
        @input=${this.#suggest}
        @click=${this.#suggest}
        @keydown=${this.#onKey}
        @blur=${() => queueMicrotask(this.#dismiss)}
      />
      <button>Run</button>
      <ul
        id="suggestions"
        role="listbox"
        tabindex="-1"
        aria-label="Suggestions"
        ?hidden=${this.#suggestions.length === 0}
      >
        ${this.#suggestions.map(
          (suggestion, index) =>
            html`<li
              id="suggestion-${index}"
              role="option"
              aria-selected=${index === this.#chosen}
              @mousedown=${(/** @type {Event} */ event) => this.#accept(suggestion, event)}
            >
              ${suggestion.label} <small>${suggestion.hint}</small>
            </li>`,
        )}
      </ul>
    </form>`;
  }

  /**
   * @param {string} filter
   * @param {ServiceError} error
   */
  explain(filter, error) {
    const { message, span } = locateError(filter, error.message);
    const parts = span && [filter.slice(0, span.start), filter.slice(span.start, span.end), filter.slice(span.end)];
    return html`<div class="alert" role="alert">
      <p>
        ${error.status === 501 ? "The table service has no functions or arithmetic, and compares no two properties." : message}
      </p>
      ${parts ? html`<pre>${parts[0]}<mark>${parts[1]}</mark>${parts[2]}</pre>` : nothing}
      <p class="hint">${SYNTAX}</p>
    </div>`;
  }

  get #input() {
    return /** @type {HTMLInputElement} */ (document.getElementById("filter"));
  }

  #suggest = () => {
    const { value, selectionStart } = this.#input;
    const { start, suggestions } = suggest(value.slice(0, selectionStart ?? 0), this.#typeByProperty);
    this.setText(value);
    this.#wordStart = start;
    this.#suggestions = suggestions;
    redraw();
  };

  #dismiss = () => {
    this.setText(this.#text);
    redraw();
  };

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    const count = this.#suggestions.length;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (count === 0) {
        this.#suggest();
      } else {
        this.#chosen =
          event.key === "ArrowDown" ? (this.#chosen + 1) % count : (this.#chosen < 1 ? count : this.#chosen) - 1;
        redraw();
      }
    } else if ((event.key === "Enter" || event.key === "Tab") && this.#chosen >= 0) {
      this.#accept(this.#suggestions[this.#chosen], event);
    } else if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) {
      this.#dismiss();
    }
  };

  /**
   * @param {Suggestion} suggestion
   * @param {Event} cause would otherwise run the filter, or take the focus
   */
  #accept(suggestion, cause) {
    cause.preventDefault();
    const input = this.#input;
    const [before, after] = suggestion.insertion.split("|");
    input.setRangeText(before + after, this.#wordStart, input.selectionEnd ?? 0);
    input.setSelectionRange(this.#wordStart + before.length, this.#wordStart + before.length);
    this.#suggest();
  }
}

/** @param {KeyboardEvent} event */
function focusOnSlash(event) {
  if (event.key === "/" && !(/** @type {Element} */ (event.target).closest("input, dialog"))) {
    event.preventDefault();
    focus("#filter");
  }
}
