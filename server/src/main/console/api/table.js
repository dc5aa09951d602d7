/** @import { Client } from "./client.js" */
/** @import { Key } from "../model/entity.js" */
import { Rows } from "./rows.js";

/**
 * @typedef {{method: string, plan: string, azure: string}} Plan
 * @typedef {{partitionKey: string, rows: number, bytes: number}} Partition
 * @typedef {{rows: number, bytes: number, partitions: number, largestPartitions: Partition[]}} Stats
 * @typedef {{property: string, ready: boolean, percentBuilt: number, approximateBytes: number}} Index
 * @typedef {{first: Key, last: Key}} Span
 * @typedef {{written: number, skipped: number, done: Span[], inDoubt: Span[], failure: string | null}} ImportReport
 * @typedef {{report: ImportReport, notes: string[]}} Imported
 */

/** The calls about one table, which need not exist. */
export class Table {
  #client;
  #admin;

  /**
   * @param {Client} client
   * @param {string} name
   */
  constructor(client, name) {
    this.#client = client;
    this.#admin = `-/tables/${encodeURIComponent(name)}`;
    this.name = name;
    this.rows = new Rows(client, name);
  }

  create() {
    return this.#client.send("POST", "Tables", { body: JSON.stringify({ TableName: this.name }) });
  }

  delete() {
    return this.#client.send("DELETE", `Tables('${encodeURIComponent(this.name)}')`);
  }

  truncate() {
    return this.#client.send("POST", `${this.#admin}/truncate`);
  }

  /**
   * @param {string} filter
   * @returns {Promise<Plan>}
   */
  plan(filter) {
    return this.#client.json("GET", `${this.#admin}/explain`, { query: { $filter: filter, seconds: "0" } });
  }

  /** @returns {Promise<Stats>} after a scan of the table */
  stats() {
    return this.#client.json("GET", `${this.#admin}/stats`);
  }

  /** @returns {Promise<Index[]>} */
  async indexes() {
    return (await this.#client.json("GET", `${this.#admin}/indexes`)).indexes;
  }

  /** @param {string} property */
  createIndex(property) {
    return this.#client.send("POST", `${this.#admin}/indexes/${encodeURIComponent(property)}`);
  }

  /** @param {string} property */
  dropIndex(property) {
    return this.#client.send("DELETE", `${this.#admin}/indexes/${encodeURIComponent(property)}`);
  }

  /** @returns {Promise<{seconds: number | null}>} */
  timeToLive() {
    return this.#client.json("GET", `${this.#admin}/ttl`);
  }

  /**
   * @param {number} seconds
   * @returns {Promise<number>} after a scan of the table
   */
  async rowsOlderThan(seconds) {
    return (await this.#client.json("GET", `${this.#admin}/ttl/${seconds}`)).expiringRows;
  }

  /** @param {number} seconds */
  setTimeToLive(seconds) {
    return this.#client.send("POST", `${this.#admin}/ttl/${seconds}`);
  }

  clearTimeToLive() {
    return this.#client.send("DELETE", `${this.#admin}/ttl`);
  }

  /**
   * @param {File} file
   * @param {string} ifExists
   * @param {Record<string, string>} options
   * @returns {Promise<Imported>}
   */
  import(file, ifExists, options) {
    const query = { ...options, file: file.name };
    return this.#client.json("PUT", `${this.#admin}/import/${ifExists}`, { query, body: file });
  }

  /**
   * @param {string} extension
   * @param {string} filter
   * @returns {Promise<string>} an address that gives the file once, to a request with no signature
   */
  async exportUrl(extension, filter) {
    return (await this.#client.json("POST", `${this.#admin}/export/${extension}`, { query: { $filter: filter } })).url;
  }
}
