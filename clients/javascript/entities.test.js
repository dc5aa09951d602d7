import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { awkwardKeys, fixtureTable, writers, writtenBy } from "./fixture.js";
import { sdks } from "./sdks.js";
import { asReadBy, assertHolds, inserts, newTable, row } from "./support.js";

function literal(text) {
  return `'${text.replaceAll("'", "''")}'`;
}

for (const sdk of sdks) {
  const client = sdk.withKey();

  describe(`${sdk.name}: entities`, () => {
    for (const writer of writers) {
      it(`reads what ${writer} wrote`, () => assertHolds(sdk, fixtureTable(writer), writtenBy(writer)));
    }

    for (const entity of awkwardKeys) {
      it(`addresses keys with ${entity.properties.Keys[1]}`, async () => {
        const table = await newTable(sdk, [row("bystander")]);
        await client.write(table, { verb: "upsertMerge", entity });
        assert.deepEqual(await client.get(table, entity), asReadBy(sdk, entity));

        const filter = `PartitionKey eq ${literal(entity.partitionKey)} and RowKey eq ${literal(entity.rowKey)}`;
        assert.deepEqual(await client.pages(table, filter), [[asReadBy(sdk, entity)]]);

        await client.batch(table, [{ verb: "delete", entity }]);
        await assertHolds(sdk, table, [row("bystander")]);
      });
    }

    it("merges, replaces and deletes with the current ETag", async () => {
      const table = await newTable(sdk);
      let etag = await client.write(table, { verb: "insert", entity: row("r", { A: "1" }) });

      etag = await client.write(table, { verb: "merge", entity: row("r", { B: "2" }), etag });
      await assertHolds(sdk, table, [row("r", { A: "1", B: "2" })]);

      etag = await client.write(table, { verb: "replace", entity: row("r", { C: "3" }), etag });
      await assertHolds(sdk, table, [row("r", { C: "3" })]);

      await client.write(table, { verb: "delete", entity: row("r"), etag });
      await assert.rejects(client.get(table, row("r")), { status: 404, code: "ResourceNotFound" });
    });

    it("is refused a stale ETag and a second insert", async () => {
      const table = await newTable(sdk);
      const etag = await client.write(table, { verb: "insert", entity: row("r") });
      await client.write(table, { verb: "upsertReplace", entity: row("r", { A: "newer" }) });

      for (const verb of ["merge", "replace", "delete"]) {
        const stale = client.write(table, { verb, entity: row("r", { A: "stale" }), etag });
        await assert.rejects(stale, { status: 412, code: "UpdateConditionNotSatisfied" });
      }
      const again = client.write(table, { verb: "insert", entity: row("r") });
      await assert.rejects(again, { status: 409, code: "EntityAlreadyExists" });
      await assertHolds(sdk, table, [row("r", { A: "newer" })]);
    });

    it("pages past 1,000 rows", async () => {
      const table = await newTable(sdk);
      const rows = Array.from({ length: 1100 }, (_, index) => row(`é ${String(index).padStart(4, "0")}`));
      for (let start = 0; start < rows.length; start += 100) {
        await client.batch(table, inserts(rows.slice(start, start + 100)));
      }
      assert.deepEqual(await client.pages(table), [rows.slice(0, 1000), rows.slice(1000)]);
    });
  });
}
