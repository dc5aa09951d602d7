/** @import { Imported } from "../api/table.js" */
/** @import { TableList } from "./table-list.js" */
import { count, keyText } from "../model/text.js";
import { ask, Dialog } from "../ui/dialog.js";
import { html, nothing } from "../ui/lit.js";
import { errorBox, options, working } from "../ui/parts.js";
import { navigate } from "../ui/route.js";
import { tableNameInput } from "./table-dialogs.js";

const IF_EXISTS = {
  fail: "Stop the import",
  skip: "Keep the row that is there",
  merge: "Merge the properties",
  replace: "Replace the row",
};

/**
 * @param {TableList} tables
 * @param {string} [tableName]
 */
export function askToImport(tables, tableName) {
  /** @type {HTMLInputElement} */
  let chooser;
  let suggestedName = "";

  /** @param {Event} event */
  function onChosen(event) {
    chooser = /** @type {HTMLInputElement} */ (event.target);
    const nameInput = /** @type {HTMLInputElement} */ (chooser.form?.elements.namedItem("table"));
    if (nameInput.value === "" || nameInput.value === suggestedName) {
      nameInput.value = suggestedName = chooser.files?.[0]?.name.split(".")[0].replace(/[^a-z\d]/gi, "") ?? "";
    }
  }

  /** @type {Dialog} */
  const dialog = new Dialog(() => ({
    title: "Import a file",
    body: html`<label>
        File
        <input type="file" required accept=".csv,.tsv,.json,.jsonl,.ndjson,.gz" @change=${onChosen} />
        <small>CSV, TSV, JSON or JSON Lines, perhaps in gzip. All of it is checked before any row is written.</small>
      </label>
      ${tableNameInput("Into the table, which is created if need be", tableName)}
      <label>
        <span>If a key is taken <code>--if-exists</code></span>
        <select name="ifExists">
          ${options(IF_EXISTS)}
        </select>
      </label>
      ${readingOptions()} ${dialog.busy ? working("Sending, checking and writing…") : nothing}`,
    action: "Import",
    async submit({ table, ifExists, type, rename, ...others }) {
      const given = Object.fromEntries(Object.entries(others).filter(([, value]) => value));
      const query = { ...given, ...byColumn("type", type), ...byColumn("rename", rename) };
      const imported = await tables.account.table(table).import(await readableFile(chooser), ifExists, query);
      await tables.reload();
      navigate({ table });
      showReport(table, imported);
    },
  }));
  dialog.open();
}

/**
 * A browser will not send a file that has changed since it was chosen, as after an error in it is mended. It would report
 * that as a failure of the network.
 *
 * @param {HTMLInputElement} chooser
 */
async function readableFile(chooser) {
  const [file] = chooser.files ?? [];
  try {
    await file.slice(0, 1).arrayBuffer();
    return file;
  } catch (cause) {
    chooser.value = "";
    throw new Error(`The file ${file.name} has changed or moved since you chose it. Choose it again.`, { cause });
  }
}

/** Each has the name of the command line's option, which is how the server's messages refer to it. */
function readingOptions() {
  /** @type {(label: string, name: string, control: unknown) => unknown} */
  const option = (label, name, control) =>
    html`<label
      ><span>${label} <code>--${name}</code></span
      >${control}</label
    >`;

  /** @type {(label: string, name: string, example: string) => unknown} */
  const text = (label, name, example) => option(label, name, html`<input name=${name} placeholder=${example} />`);

  /** @type {(label: string, name: string, choices: Record<string, string>) => unknown} */
  const choice = (label, name, choices) =>
    option(
      label,
      name,
      html`<select name=${name}>
        ${options({ "": "As the file shows", ...choices })}
      </select>`,
    );

  /** @type {(label: string, name: string, example: string) => unknown} */
  const lines = (label, name, example) =>
    option(label, name, html`<textarea name=${name} placeholder=${example}></textarea>`);

  return html`<details>
    <summary>Keys, types and notation</summary>
    <div class="pair">
      ${text("Partition column", "partition-key", "PartitionKey")} ${text("Row column", "row-key", "RowKey")}
      ${text("One partition for all", "partition", "Such as: all")} ${text("Encoding", "encoding", "UTF-8")}
      ${lines("Types, one a line", "type", "Zip=String")} ${lines("New names", "rename", "Unit price=Price")}
      ${choice("Decimal mark", "decimal", { point: "Point", comma: "Comma" })}
      ${choice("Dates", "date-order", { dmy: "Day first", mdy: "Month first" })}
    </div>
  </details>`;
}

/**
 * @param {string} option
 * @param {string} lines each as `column=value`
 */
function byColumn(option, lines) {
  const pairs = (lines.match(/\S.*/g) ?? []).map((line) => {
    const [, column, value] = /^(.*)=(.*)$/.exec(line) ?? [];
    if (!column) {
      throw new Error(`Each line of --${option} is a column, an equals sign and a value.`);
    }
    return [`${option}.${column.trim()}`, value.trim()];
  });
  return Object.fromEntries(pairs);
}

/**
 * @param {string} table
 * @param {Imported} imported
 */
function showReport(table, { report, notes }) {
  const { written, skipped, failure, done, inDoubt } = report;
  const left = skipped ? `, and left ${count(skipped, "row")} that it already had` : "";

  /** @type {(heading: string, spans: typeof done) => string[]} */
  const listed = (heading, spans) =>
    failure ? spans.map(({ first, last }) => `${heading}: ${keyText(first)} to ${keyText(last)}.`) : [];

  const details = [...listed("Done", done), ...listed("Written whole or not at all", inDoubt), ...notes];
  ask({
    title: failure ? "The import stopped" : "Imported",
    body: html`${errorBox(failure ? new Error(`${failure}.`) : undefined)}
      <p>Wrote ${count(written, "row")} to ${table}${left}.</p>
      ${details.map((detail) => html`<p class="hint">${detail}</p>`)}`,
  });
}
