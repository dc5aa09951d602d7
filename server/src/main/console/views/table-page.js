/** @import { Table } from "../api/table.js" */
/** @import { Route } from "../ui/route.js" */
/** @import { TableList } from "./table-list.js" */
import { lazyDialog, LazyPage } from "../ui/lazy.js";
import { html } from "../ui/lit.js";
import { tab } from "../ui/parts.js";
import { currentRoute, href } from "../ui/route.js";
import { Slot } from "../ui/slot.js";
import { DataTab } from "./data-tab.js";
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
          return new LazyPage(
            import("./partitions.js"),
            ({ PartitionsTab }) => new PartitionsTab(this.#table, this.#tables),
            closed,
          );
        case "indexes":
          return new LazyPage(
            import("./indexes.js"),
            ({ IndexesTab }) => new IndexesTab(this.#table, this.#typeByProperty, closed),
            closed,
          );
        case "expiry":
          return new LazyPage(import("./expiry.js"), ({ ExpiryTab }) => new ExpiryTab(this.#table), closed);
        default:
          return new DataTab(this.#table, this.#typeByProperty, closed);
      }
    });
  }

  render() {
    const [table, tables, route] = [this.#table, this.#tables, currentRoute()];
    const onImport = () => lazyDialog(import("./import.js"), ({ askToImport }) => askToImport(tables, table.name));
    const onExport = () => lazyDialog(import("./export.js"), ({ askToExport }) => askToExport(table, route.filter));
    return html`<div class="page-head">
        <h1>${tables.find(table.name)?.name ?? table.name}</h1>
        <div class="actions">
          <button @click=${onImport}>Import</button>
          <button @click=${onExport}>Export</button>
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
