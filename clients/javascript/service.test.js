import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { sdks } from "./sdks.js";
import { assertHolds, newTable, row } from "./support.js";

for (const sdk of sdks) {
  const client = sdk.withKey();

  describe(`${sdk.name}: service`, () => {
    it("creates a table only if it is missing, lists it and deletes it", async () => {
      const table = await newTable(sdk, [row("a")]);
      await client.createTable(table);
      await assertHolds(sdk, table, [row("a")]);
      assert.ok((await client.tableNames()).includes(table));

      await client.deleteTable(table);
      assert.ok(!(await client.tableNames()).includes(table));
    });

    it("sets and gets service properties", async () => {
      const origin = `https://${sdk.name.toLowerCase()}.example`;
      await client.setCorsOrigin(origin);
      assert.deepEqual(await client.corsOrigins(), [origin]);
    });

    it("gets service stats", async () => {
      assert.equal(await client.replicationStatus(), "live");
    });
  });
}
