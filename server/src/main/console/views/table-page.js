/** @import { Table } from "../api/table.js" */
/** @import { Route } from "../ui/route.js" */
/** @import { TableList } from "./table-list.js" */
import { html } from "../ui/lit.js";
import { tab } from "../ui/parts.js";
import { currentRoute, href } from "../ui/route.js";
import { Slot } from "../ui/slot.js";
import { DataTab } from "./data-tab.js";
import { ExpiryTab } from "./expiry.js";
import { askToExport } from "./export.js";
import { askToImport } from "./import.js";
import { IndexesTab } from "./indexes.js";
import { PartitionsTab } from "./partitions.js";
import { askToDelete, askToTruncate } from "./table-dialogs.js";

const TABS = { "": "Data", partitions: "Partitions", indexes: "Indexes", expiry: "Expiry" };

/** One table: what can be done to it as a whole, and its tabs. */
export class TablePage {
  /** The properties that have been seen in its rows, for suggestions. */
  #typeByProperty = new Map([
    ["PartitionKey", "String"],
    ["RowKey", "String"],
    ["Timestamp", "DateTime"],
  ]);

  #table;
  #tables;
  #tab;

  /**
   * @param {Table} table
   * @param {TableList} tables
   * @param {AbortSignal} closed
   */
  constructor(table, tables, closed) {
    this.#table = table;
    this.#tables = tables;
    this.#tab = new Slot(closed);
  }

  /** @param {Route} route */
  open(route) {
    this.#tab.open(route, route.view, (closed) => {
      switch (route.view) {
        case "partitions":
          return new PartitionsTab(this.#table, this.#tables);
        case "indexes":
          return new IndexesTab(this.#table, this.#typeByProperty, closed);
        case "expiry":
          return new ExpiryTab(this.#table);
        default:
          return new DataTab(this.#table, this.#typeByProperty, closed);
      }
    });
  }

  render() {
    const [table, tables, route] = [this.#table, this.#tables, currentRoute()];
    return html`<div class="page-head">
        <h1>${tables.find(table.name)?.name ?? table.name}</h1>
        <div class="actions">
          <button @click=${() => askToImport(tables, table.name)}>Import</button>
          <button @click=${() => askToExport(table, route.filter)}>Export</button>
          <button class="danger" @click=${() => askToTruncate(table, tables)}>Truncate</button>
          <button class="danger" @click=${() => askToDelete(table, tables)}>Delete table</button>
        </div>
      </div>
      <nav class="tabs" aria-label="Table">
        ${Object.entries(TABS).map(([view, label]) => tab(label, href({ ...route, view }), view === route.view))}
      </nav>
      ${this.#tab.render()}`;
  }
}
