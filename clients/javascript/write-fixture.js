import { fixtureTable, writtenBy } from "./fixture.js";
import { sdks } from "./sdks.js";

for (const sdk of sdks) {
  const client = sdk.withKey();
  await client.createTable(fixtureTable(sdk.name));
  for (const entity of writtenBy(sdk.name)) {
    await client.write(fixtureTable(sdk.name), { verb: "insert", entity });
  }
}
