/** @import { Index, Table } from "../api/table.js" */
import { SYSTEM_PROPERTIES } from "../model/entity.js";
import { size } from "../model/text.js";
import { ask } from "../ui/dialog.js";
import { html, nothing } from "../ui/lit.js";
import { emptyState, errorBox } from "../ui/parts.js";
import { Task } from "../ui/task.js";

const POLL_MILLIS = 1000;

/** A table's secondary indexes. */
export class IndexesTab {
  /** @type {Task<Index[]>} */
  #indexes = new Task();
  #table;
  #typeByProperty;

  /**
   * @param {Table} table
   * @param {Map<string, string>} typeByProperty
   * @param {AbortSignal} closed
   */
  constructor(table, typeByProperty, closed) {
    this.#table = table;
    this.#typeByProperty = typeByProperty;
    this.#indexes.poll(this.#list, POLL_MILLIS, closed);
  }

  render() {
    const { value: indexes, error } = this.#indexes;
    const create = html`<button class="primary" @click=${this.#askToCreate}>New index</button>`;
    const purpose = "An index speeds up filters on one property. Azure has none, so there the same filter is a scan.";
    if (error || !indexes) {
      return errorBox(error);
    }
    if (indexes.length === 0) {
      return emptyState("No indexes", purpose, create);
    }
    return html`<section class="card narrow">
      <p class="hint">${purpose}</p>
      <table class="list">
        <tr>
          <th scope="col">Property</th>
          <th scope="col">State</th>
          <th scope="col" class="number">Size</th>
          <td></td>
        </tr>
        ${indexes.map((index) => this.#row(index))}
      </table>
      <div class="actions">${create}</div>
    </section>`;
  }

  /** @param {Index} index */
  #row({ property, ready, percentBuilt, approximateBytes }) {
    return html`<tr>
      <th scope="row">${property}</th>
      <td>
        <span class=${ready ? "badge good" : "badge"}>${ready ? "ready" : `building, ${percentBuilt}%`}</span>
      </td>
      <td class="number">${size(approximateBytes)}</td>
      <td class="number">
        <button class="danger" aria-label="Drop the index on ${property}" @click=${() => this.#askToDrop(property)}>
          Drop
        </button>
      </td>
    </tr>`;
  }

  #list = () => this.#table.indexes();

  #askToCreate = () =>
    ask({
      title: "New index",
      body: html`<label>
          Property <input name="property" list="properties" required />
          <small>It is built in the background, while the table stays in use.</small>
        </label>
        <datalist id="properties">
          ${[...this.#typeByProperty.keys()].map((name) =>
            SYSTEM_PROPERTIES.includes(name) ? nothing : html`<option value=${name}></option>`,
          )}
        </datalist>`,
      action: "Create",
      submit: ({ property }) => this.#table.createIndex(property.trim()).then(() => this.#indexes.run(this.#list)),
    });

  /** @param {string} property */
  #askToDrop(property) {
    ask({
      title: `Drop the index on ${property}?`,
      body: html`<p>No row changes, but filters on this property become scans.</p>`,
      action: "Drop the index",
      destroys: true,
      submit: () => this.#table.dropIndex(property).then(() => this.#indexes.run(this.#list)),
    });
  }
}
