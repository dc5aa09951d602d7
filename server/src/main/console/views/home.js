/** @import { TableList } from "./table-list.js" */
import { count, size } from "../model/text.js";
import { html, nothing } from "../ui/lit.js";
import { emptyState } from "../ui/parts.js";
import { askToImport } from "./import.js";
import { askToCreate } from "./table-dialogs.js";

/** What shows until a table is chosen. */
export class HomePage {
  #tables;

  /** @param {TableList} tables */
  constructor(tables) {
    this.#tables = tables;
  }

  render() {
    const all = this.#tables.all;
    if (!all) {
      return nothing;
    }
    const actions = html`<button class="primary" @click=${() => askToCreate(this.#tables)}>Create a table</button>
      <button @click=${() => askToImport(this.#tables)}>Import a file</button>`;
    if (all.length === 0) {
      const endpoint = html`<code>${location.origin}/${this.#tables.account.name}</code>`;
      return emptyState("No tables yet", html`Make one here, or point a program at ${endpoint}.`, actions);
    }
    const bytes = all.reduce((sum, table) => sum + table.approximateBytes, 0);
    return emptyState(
      "Choose a table",
      `This account has ${count(all.length, "table")}, of about ${size(bytes)}.`,
      actions,
    );
  }
}
