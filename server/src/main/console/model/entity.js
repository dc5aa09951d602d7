// Entities to and from JSON. Every value stays the text that the server wrote, so none is ever rounded or retyped.

/**
 * @typedef {{name: string, type: string, text: string}} Property its type has no "Edm." before it
 * @typedef {{partitionKey: string, rowKey: string}} Key
 * @typedef {Key & {properties: Property[]}} Entity
 * @typedef {Entity & {etag: string, timestamp: string}} StoredEntity
 */

const TYPE_SUFFIX = "@odata.type";
const TYPE_PREFIX = "Edm.";

export const SYSTEM_PROPERTIES = ["PartitionKey", "RowKey", "Timestamp"];

/**
 * @param {string} json a page of a query
 * @returns {StoredEntity[]}
 */
export function parseEntities(json) {
  return parse(json).value.map(entityOf);
}

/** @param {string} json */
export function parseEntity(json) {
  return entityOf(parse(json));
}

/** @param {Entity} entity */
export function entityJson(entity) {
  const members = entity.properties.flatMap(({ name, type, text }) => [
    [name + TYPE_SUFFIX, TYPE_PREFIX + type],
    [name, text],
  ]);
  return JSON.stringify({ PartitionKey: entity.partitionKey, RowKey: entity.rowKey, ...Object.fromEntries(members) });
}

/**
 * @param {Entity} entity
 * @param {string} name
 */
export function propertyOf(entity, name) {
  return entity.properties.find((property) => property.name === name);
}

/**
 * Gives each number as its type and its spelling, which is all that tells the Double 1.0 from the Int32 1.
 *
 * @param {string} json
 */
function parse(json) {
  return JSON.parse(json, (_name, value, /** @type {{source?: string}} */ { source = "" } = {}) => {
    if (typeof value !== "number") {
      return value;
    }
    if (source === "") {
      throw new Error("This browser is too old to read numbers exactly. Please update it.");
    }
    return { type: /^-?\d+$/.test(source) ? "Int32" : "Double", text: source };
  });
}

/**
 * @param {Record<string, any>} members
 * @returns {StoredEntity}
 */
function entityOf(members) {
  const properties = Object.entries(members)
    .filter(([name]) => !name.includes("odata.") && !SYSTEM_PROPERTIES.includes(name))
    .map(([name, value]) => {
      if (typeof value === "object") {
        return { name, ...value };
      }
      const implied = typeof value === "boolean" ? "Boolean" : "String";
      return { name, type: members[name + TYPE_SUFFIX]?.slice(TYPE_PREFIX.length) ?? implied, text: String(value) };
    });
  return {
    partitionKey: members.PartitionKey,
    rowKey: members.RowKey,
    timestamp: members.Timestamp,
    etag: members["odata.etag"],
    properties,
  };
}
