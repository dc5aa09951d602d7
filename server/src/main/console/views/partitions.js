/** @import { Partition, Stats, Table } from "../api/table.js" */
/** @import { TableList } from "./table-list.js" */
import { count, rounded, size, visible } from "../model/text.js";
import { html } from "../ui/lit.js";
import { emptyState, errorBox, working } from "../ui/parts.js";
import { href } from "../ui/route.js";
import { Task } from "../ui/task.js";

/** A larger table is scanned only when the user asks. */
const UNASKED_SCAN_BYTES_MAX = 20_000_000;

/** A chart of a table's largest partitions. */
export class PartitionsTab {
  /** @type {Task<Stats | null>} null while the table has not been scanned */
  #stats = new Task();
  #table;
  #tables;

  /**
   * @param {Table} table
   * @param {TableList} tables
   */
  constructor(table, tables) {
    this.#table = table;
    this.#tables = tables;
  }

  open() {
    this.#stats.run(async () => {
      await this.#tables.reload();
      return this.#approximateBytes() <= UNASKED_SCAN_BYTES_MAX ? this.#table.stats() : null;
    });
  }

  render() {
    const { value: stats, error, busy } = this.#stats;
    if (busy) {
      return html`<div class="empty">${working("Measuring the partitions…")}</div>`;
    }
    if (error) {
      return errorBox(error, this.#scan);
    }
    if (!stats) {
      const cost = `Measuring them reads the whole table, which takes about ${size(this.#approximateBytes())} on disk.`;
      return emptyState("Partition sizes", cost, html`<button class="primary" @click=${this.#scan}>Measure</button>`);
    }
    return stats.rows === 0 ? emptyState("No partitions", "This table is empty.") : this.#chart(stats);
  }

  /** @param {Stats} stats */
  #chart({ rows, bytes, partitions, largestPartitions: largest }) {
    return html`<section class="card">
      <div class="page-head">
        <h2>${count(rows, "row")} in ${count(partitions, "partition")}, ${size(bytes)}</h2>
        <button @click=${this.#scan}>Measure again</button>
      </div>
      <table class="bars" aria-label="The largest partitions">
        ${largest.map((partition) => this.#bar(partition, largest[0].bytes, bytes))}
      </table>
      <p class="hint">
        ${partitions > largest.length ? `These are the ${largest.length} largest. The mean is ${size(bytes / partitions)}.` : ""}
        Sizes are as Azure counts them.
      </p>
    </section>`;
  }

  /**
   * @param {Partition} partition
   * @param {number} largestBytes
   * @param {number} tableBytes
   */
  #bar({ partitionKey, rows, bytes }, largestBytes, tableBytes) {
    const filter = `PartitionKey eq '${partitionKey.replaceAll("'", "''")}'`;
    const label = visible(partitionKey) || "(empty)";
    return html`<tr>
      <th scope="row"><a href=${href({ table: this.#table.name, filter })} title=${label}>${label}</a></th>
      <td class="bar">
        <svg aria-hidden="true">
          <rect width="${Math.max(0.5, (100 * bytes) / largestBytes)}%" height="100%" rx="3" />
        </svg>
      </td>
      <td class="number">${size(bytes)}</td>
      <td class="number hint">${count(rows, "row")}</td>
      <td class="number hint">${rounded((100 * bytes) / tableBytes)}%</td>
    </tr>`;
  }

  #approximateBytes() {
    return this.#tables.find(this.#table.name)?.approximateBytes ?? 0;
  }

  #scan = () => this.#stats.runUnlessBusy(() => this.#table.stats());
}
