import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { sdks } from "./sdks.js";
import { assertHolds, inserts, newTable, row } from "./support.js";

const expiry = new Date("2099-01-01T00:00:00Z");
const notPermitted = { status: 403, code: "AuthorizationPermissionMismatch" };

for (const sdk of sdks) {
  describe(`${sdk.name}: SAS`, () => {
    it("grants a table SAS its permissions and no others", async () => {
      const table = await newTable(sdk);
      const holder = sdk.withSas(sdk.tableSas(table, { permissions: "ra", expiry }));
      await holder.write(table, { verb: "insert", entity: row("a") });
      await holder.batch(table, inserts([row("b"), row("c")]));
      await assert.rejects(holder.write(table, { verb: "delete", entity: row("a") }), notPermitted);
      await assertHolds(sdk, table, [row("a"), row("b"), row("c")], holder);
    });

    it("confines a table SAS to its key range", async () => {
      const table = await newTable(sdk, [row("a"), row("b"), row("c"), row("d")]);
      const holder = sdk.withSas(sdk.tableSas(table, { permissions: "ra", expiry, range: ["p", "b", "p", "c"] }));
      await assertHolds(sdk, table, [row("b"), row("c")], holder);
      const outside = holder.write(table, { verb: "insert", entity: row("e") });
      await assert.rejects(outside, { status: 403, code: "AuthorizationFailure" });
    });

    it("revokes a SAS with its stored policy", async () => {
      const owner = sdk.withKey();
      const table = await newTable(sdk, [row("a")]);
      const policies = [{ id: "readers", permissions: "r", expiry }];
      await owner.setPolicies(table, policies);
      assert.deepEqual(await owner.policies(table), policies);

      const holder = sdk.withSas(sdk.tableSas(table, { policy: "readers" }));
      await assertHolds(sdk, table, [row("a")], holder);

      await owner.setPolicies(table, []);
      await assert.rejects(holder.pages(table), { status: 403, code: "AuthenticationFailed" });
    });

    it("grants an account SAS its permissions and no others", async () => {
      const table = await newTable(sdk, [row("a")]);
      const holder = sdk.withSas(sdk.accountSas("rl", expiry));
      assert.ok((await holder.tableNames()).includes(table));
      await assert.rejects(holder.deleteTable(table), notPermitted);
      await assertHolds(sdk, table, [row("a")], holder);
    });
  });
}
