/** @import { Table } from "../api/table.js" */
import { ask } from "../ui/dialog.js";
import { html } from "../ui/lit.js";
import { options } from "../ui/parts.js";
import { toast } from "../ui/toast.js";

const FORMATS = {
  jsonl: "JSON Lines",
  json: "JSON array",
  csv: "CSV, typed as in Storage Explorer",
  tsv: "TSV, typed",
};

/**
 * @param {Table} table
 * @param {string} filter of the rows in view; may be empty
 */
export function askToExport(table, filter) {
  ask({
    title: `Export ${table.name}`,
    body: html`<label
        >Format
        <select name="format">
          ${options(FORMATS)}
        </select></label
      >
      <label class="check" ?hidden=${!filter}>
        <input type="checkbox" name="filtered" checked /><span>Only rows where <code>${filter}</code></span>
      </label>
      <label class="check"><input type="checkbox" name="gzip" />Compress with gzip</label>`,
    action: "Download",
    async submit({ format, filtered, gzip }) {
      // The browser fetches the file itself, so that it goes to disk and not through this page.
      const href = await table.exportUrl(gzip ? `${format}.gz` : format, filtered ? filter : "");
      Object.assign(document.createElement("a"), { href, download: "" }).click();
      toast("The download has started. The browser shows whether it finishes.");
    },
  });
}
