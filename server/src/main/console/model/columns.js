/** @import { Entity } from "./entity.js" */

/** @typedef {{name: string, types: Set<string>, rows: number}} Column */

/**
 * Every property that any of the entities has, in the order in which they first appear.
 *
 * @param {Entity[]} entities
 */
export function columnsOf(entities) {
  /** @type {Map<string, Column>} */
  const byName = new Map();
  for (const { name, type } of entities.flatMap((entity) => entity.properties)) {
    const column = byName.get(name) ?? { name, types: new Set(), rows: 0 };
    column.types.add(type);
    column.rows++;
    byName.set(name, column);
  }
  return [...byName.values()];
}

/**
 * The columns that the most rows have, in their order.
 *
 * @param {Column[]} columns
 * @param {number} most
 */
export function commonest(columns, most) {
  const kept = new Set(columns.toSorted((one, other) => other.rows - one.rows).slice(0, most));
  return columns.filter((column) => kept.has(column));
}
