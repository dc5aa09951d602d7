/** @import { Continuation, Rows } from "../api/rows.js" */
/** @import { Column } from "./columns.js" */
/** @import { StoredEntity } from "./entity.js" */
import { columnsOf } from "./columns.js";

/** @typedef {{entities: StoredEntity[], columns: Column[], next: Continuation | null, finished: boolean}} Found */

const PAGE_ROWS = 100;

/** A page of very large entities ends early, for the sake of the tab's memory. */
const PAGE_BYTES = 4 << 20;

/**
 * Fills one page of the grid from as many of the server's as it takes, and gives all that it has after each.
 *
 * @param {Rows} rows
 * @param {string} filter
 * @param {Continuation | null} from
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Found>}
 */
export async function* searchPage(rows, filter, from, signal) {
  /** @type {StoredEntity[]} */
  let entities = [];
  for (let next = from, bytes = 0, finished = false; !finished;) {
    const page = await rows.page({ filter, top: PAGE_ROWS - entities.length, from: next }, signal);
    signal.throwIfAborted();
    entities = [...entities, ...page.entities];
    next = page.next;
    bytes += page.bytes;
    finished = next === null || entities.length >= PAGE_ROWS || bytes >= PAGE_BYTES;
    yield { entities, columns: columnsOf(entities), next, finished };
  }
}
