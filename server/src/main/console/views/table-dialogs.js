/** @import { Table } from "../api/table.js" */
/** @import { TableList } from "./table-list.js" */
import { ask } from "../ui/dialog.js";
import { html, nothing } from "../ui/lit.js";
import { currentRoute, navigate } from "../ui/route.js";
import { toast } from "../ui/toast.js";

const NAME_RULE = "3 to 63 letters and digits, starting with a letter.";

/**
 * @param {string} label
 * @param {string} [name]
 */
export function tableNameInput(label, name) {
  return html`<label>
    ${label}
    <input name="table" value=${name ?? nothing} required pattern="[A-Za-z][A-Za-z0-9]{2,62}" title=${NAME_RULE} />
    <small>${NAME_RULE}</small>
  </label>`;
}

/** @param {TableList} tables */
export function askToCreate(tables) {
  ask({
    title: "New table",
    body: tableNameInput("Name"),
    action: "Create",
    async submit({ table }) {
      await tables.account.table(table).create();
      await tables.reload();
      navigate({ table });
    },
  });
}

/**
 * @param {Table} table
 * @param {TableList} tables
 */
export function askToTruncate(table, tables) {
  ask({
    title: `Truncate ${table.name}?`,
    body: html`<p>Every row is deleted. Indexes, expiry and access policies stay. This cannot be undone.</p>`,
    action: "Delete every row",
    destroys: true,
    async submit() {
      await table.truncate();
      await tables.reload();
      toast(`Emptied ${table.name}.`);
      navigate({ table: table.name, view: currentRoute().view });
    },
  });
}

/**
 * @param {Table} table
 * @param {TableList} tables
 */
export function askToDelete(table, tables) {
  ask({
    title: `Delete ${table.name}?`,
    body: html`<p>The table is deleted, with all its rows. This cannot be undone.</p>`,
    action: "Delete the table",
    destroys: true,
    async submit() {
      await table.delete();
      await tables.reload();
      toast(`Deleted ${table.name}.`);
      navigate({});
    },
  });
}
