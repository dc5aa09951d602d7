import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { sdks } from "./sdks.js";
import { assertHolds, inserts, newTable, row } from "./support.js";

for (const sdk of sdks) {
  const client = sdk.withKey();

  describe(`${sdk.name}: batches`, () => {
    it("applies every kind of write", async () => {
      const old = { Old: "1" };
      const fresh = { New: "2" };
      const table = await newTable(sdk, [row("b", old), row("c", old), row("d", old), row("e", old), row("f", old)]);
      await client.batch(table, [
        { verb: "insert", entity: row("a", fresh) },
        { verb: "merge", entity: row("b", fresh) },
        { verb: "replace", entity: row("c", fresh) },
        { verb: "upsertMerge", entity: row("d", fresh) },
        { verb: "upsertReplace", entity: row("e", fresh) },
        { verb: "delete", entity: row("f") },
      ]);
      const both = { ...old, ...fresh };
      await assertHolds(sdk, table, [
        row("a", fresh),
        row("b", both),
        row("c", fresh),
        row("d", both),
        row("e", fresh),
      ]);
    });

    it("reports the index of a conflict and applies nothing", async () => {
      const table = await newTable(sdk, [row("c")]);
      const batch = client.batch(table, inserts([row("a"), row("b"), row("c"), row("d")]));
      await assert.rejects(batch, { code: "EntityAlreadyExists", message: /^2:/ });
      await assertHolds(sdk, table, [row("c")]);
    });

    it("reports the index of a stale ETag and applies nothing", async () => {
      const table = await newTable(sdk);
      const etag = await client.write(table, { verb: "insert", entity: row("b") });
      await client.write(table, { verb: "upsertReplace", entity: row("b", { A: "newer" }) });
      const batch = client.batch(table, [...inserts([row("a")]), { verb: "replace", entity: row("b"), etag }]);
      await assert.rejects(batch, { code: "UpdateConditionNotSatisfied", message: /^1:/ });
      await assertHolds(sdk, table, [row("b", { A: "newer" })]);
    });
  });
}
