/** @import { Column } from "../model/columns.js" */
/** @import { Property, StoredEntity } from "../model/entity.js" */
/** @import { Found } from "../model/page-search.js" */
import { commonest } from "../model/columns.js";
import { propertyOf } from "../model/entity.js";
import { count, visible } from "../model/text.js";
import { html, nothing } from "../ui/lit.js";
import { focus, redraw } from "../ui/screen.js";

/** A hundred rows of different shapes could need 25,000 columns. */
const COLUMNS_MAX = 60;

const CELL_LENGTH_MAX = 200;
const ACTIVE_ROW = ".grid [tabindex='0']";
const NUMBERS = ["Int32", "Int64", "Double"];

/** @type {Record<string, number>} */
const ROWS_BY_KEY = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };

/** Rows, with a column for each property. It is one stop of the Tab key, within which the arrows move. */
export class Grid {
  #activeRow = 0;
  #listeners;

  /** Whether the user has been at a row of this page, and should not lose the focus if that row goes. */
  #entered = false;

  /** @type {{found: Found, table: unknown} | undefined} kept, since each keystroke in the page draws it again */
  #drawn;

  /** @param {{onOpen: (entity: StoredEntity) => void, onDelete: (entity: StoredEntity) => void}} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  rewind() {
    this.#activeRow = 0;
    this.#entered = false;
    document.querySelector(".grid")?.scrollTo({ top: 0 });
  }

  /**
   * @param {Found} found
   * @param {boolean} busy
   */
  render(found, busy) {
    if (this.#drawn?.found !== found) {
      this.#drawn = { found, table: this.#table(found) };
      queueMicrotask(() => this.#entered && document.activeElement === document.body && focus(ACTIVE_ROW));
    }
    return html`<div class="grid" aria-busy=${busy}>${this.#drawn.table}</div>`;
  }

  /** @param {Found} found */
  #table({ entities, columns: all }) {
    const columns = commonest(all, COLUMNS_MAX);
    const unshown = all.length - columns.length;
    const active = Math.min(this.#activeRow, entities.length - 1);
    return html`<table aria-label="Entities. Enter edits one, and Delete deletes it.">
      <thead>
        <tr>
          ${heading("PartitionKey", "String")} ${heading("RowKey", "String")}
          ${columns.map(({ name, types }) => heading(name, types.size > 1 ? "mixed" : [...types][0]))}
          ${unshown ? heading(count(unshown, "more column"), "open a row to see") : nothing}
          ${heading("Timestamp", "DateTime")}
        </tr>
      </thead>
      <tbody @focusin=${() => (this.#entered = true)}>
        ${entities.map(
          (entity, index) =>
            html`<tr
              tabindex=${index === active ? 0 : -1}
              @click=${() => getSelection()?.type !== "Range" && this.#open(entity, index)}
              @keydown=${(/** @type {KeyboardEvent} */ event) => this.#onKey(event, entities, index)}
            >
              <td class="key">${shown(entity.partitionKey)}</td>
              <td class="key">${shown(entity.rowKey)}</td>
              ${columns.map((column) => cell(propertyOf(entity, column.name), column))}
              ${unshown ? html`<td class="absent">…</td>` : nothing}
              <td class="hint">${entity.timestamp}</td>
            </tr>`,
        )}
      </tbody>
    </table>`;
  }

  /**
   * @param {StoredEntity} entity
   * @param {number} index
   */
  #open(entity, index) {
    this.#activate(index);
    this.#listeners.onOpen(entity);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {StoredEntity[]} entities
   * @param {number} index
   */
  #onKey(event, entities, index) {
    if (event.key === "Enter") {
      this.#open(entities[index], index);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#listeners.onDelete(entities[index]);
    } else if (event.key in ROWS_BY_KEY) {
      this.#activate(Math.max(0, Math.min(entities.length - 1, index + ROWS_BY_KEY[event.key])));
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {number} index */
  #activate(index) {
    this.#activeRow = index;
    this.#drawn = undefined;
    redraw();
    focus(ACTIVE_ROW);
  }
}

/**
 * @param {string} name
 * @param {string} type
 */
function heading(name, type) {
  return html`<th scope="col" class=${NUMBERS.includes(type) ? "number" : nothing}>${name} <small>${type}</small></th>`;
}

/**
 * @param {Property | undefined} property
 * @param {Column} column
 */
function cell(property, column) {
  if (!property) {
    return html`<td class="absent" aria-label="absent"></td>`;
  }
  return column.types.size > 1
    ? html`<td><small class="badge">${property.type}</small>${shown(property.text)}</td>`
    : html`<td class=${NUMBERS.includes(property.type) ? "number" : nothing}>${shown(property.text)}</td>`;
}

/** @param {string} text */
function shown(text) {
  return text === "" ? html`<i class="hint">empty</i>` : html`<bdi>${visible(text.slice(0, CELL_LENGTH_MAX))}</bdi>`;
}
