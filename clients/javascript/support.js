import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";

/** An entity of partition "p" whose properties are all strings. */
export function row(rowKey, strings = {}) {
  const properties = Object.entries(strings).map(([name, text]) => [name, ["String", text]]);
  return { partitionKey: "p", rowKey, properties: Object.fromEntries(properties) };
}

export function inserts(entities) {
  return entities.map((entity) => ({ verb: "insert", entity }));
}

/** The entity as this SDK should return it. */
export function asReadBy(sdk, { partitionKey, rowKey, properties }) {
  const values = Object.entries(properties).map(([name, [type, text]]) => [name, sdk.valueOf(type, text)]);
  return { partitionKey, rowKey, properties: Object.fromEntries(values) };
}

export async function newTable(sdk, entities = []) {
  const table = `T${randomUUID().replaceAll("-", "")}`;
  await sdk.withKey().createTable(table);
  for (const write of inserts(entities)) await sdk.withKey().write(table, write);
  return table;
}

/** Asserts that the table holds exactly these entities, in this order. */
export async function assertHolds(sdk, table, entities, client = sdk.withKey()) {
  const expected = entities.map((entity) => asReadBy(sdk, entity));
  assert.deepEqual((await client.pages(table)).flat(), expected);
}
