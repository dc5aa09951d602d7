/** @import { Client } from "./client.js" */
/** @import { Entity, Key, StoredEntity } from "../model/entity.js" */
import { entityJson, parseEntities, parseEntity } from "../model/entity.js";

/** @typedef {{partition: string, row: string}} Continuation */

/** The entities of one table, by the table API. Whatever changes an existing one names the version that it saw. */
export class Rows {
  #client;
  #path;

  /**
   * @param {Client} client
   * @param {string} table
   */
  constructor(client, table) {
    this.#client = client;
    this.#path = encodeURIComponent(table);
  }

  /**
   * A page may be short, or even empty, and still have a continuation.
   *
   * @param {{filter: string, top: number, from: Continuation | null}} query
   * @param {AbortSignal} signal
   */
  async page({ filter, top, from }, signal) {
    const query = {
      $top: String(top),
      ...(filter && { $filter: filter }),
      ...(from && { NextPartitionKey: from.partition }),
      ...(from?.row && { NextRowKey: from.row }),
    };
    const response = await this.#client.send("GET", `${this.#path}()`, { query, signal });
    const text = await response.text();
    const partition = response.headers.get("x-ms-continuation-NextPartitionKey");
    const row = response.headers.get("x-ms-continuation-NextRowKey") ?? "";
    return { entities: parseEntities(text), bytes: text.length, next: partition ? { partition, row } : null };
  }

  /** @param {Key} key */
  async get(key) {
    return parseEntity(await (await this.#client.send("GET", this.#pathOf(key))).text());
  }

  /** @param {Entity} entity */
  insert(entity) {
    return this.#client.send("POST", this.#path, {
      body: entityJson(entity),
      headers: { Prefer: "return-no-content" },
    });
  }

  /**
   * @param {StoredEntity} seen
   * @param {Entity} entity
   */
  replace(seen, entity) {
    return this.#client.send("PUT", this.#pathOf(seen), {
      body: entityJson(entity),
      headers: { "If-Match": seen.etag },
    });
  }

  /** @param {StoredEntity} seen */
  delete(seen) {
    return this.#client.send("DELETE", this.#pathOf(seen), { headers: { "If-Match": seen.etag } });
  }

  /** @param {Key} key */
  #pathOf(key) {
    const [partition, row] = [key.partitionKey, key.rowKey].map((text) =>
      encodeURIComponent(text.replaceAll("'", "''")),
    );
    return `${this.#path}(PartitionKey='${partition}',RowKey='${row}')`;
  }
}
