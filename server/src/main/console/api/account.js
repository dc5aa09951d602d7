/** @import { SharedKey } from "./shared-key.js" */
import { Client } from "./client.js";
import { Table } from "./table.js";

/**
 * @typedef {{name: string, approximateBytes: number}} ListedTable
 * @typedef {{epochSecond: number, requests: number, failures: number, medianMillis: number, p99Millis: number}} Second
 * @typedef {{time: string, method: string, path: string, operation: string, status: number, errorCode: string | null, millis: number}} SeenRequest
 * @typedef {{seconds: Second[], requests: SeenRequest[], failures: SeenRequest[]}} Activity
 * @typedef {{kind: string, table: string, subject: string, count: number, detail: string, remedy: string}} Finding
 */

/** The calls about a whole account. */
export class Account {
  #client;

  /** @param {SharedKey} key */
  constructor(key) {
    this.#client = new Client(key);
    this.name = key.account;
  }

  /** @param {string} name */
  table(name) {
    return new Table(this.#client, name);
  }

  /** @returns {Promise<ListedTable[]>} */
  async tables() {
    return (await this.#client.json("GET", "-/tables")).tables;
  }

  /** @returns {Promise<Activity>} */
  activity() {
    return this.#client.json("GET", "-/activity");
  }

  /** @returns {Promise<Finding[]>} */
  async advice() {
    return (await this.#client.json("GET", "-/advice")).findings;
  }

  forgetAdvice() {
    return this.#client.send("DELETE", "-/advice");
  }
}
