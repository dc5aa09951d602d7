import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { browserTests, confirm, press, row, sees } from "./browser.js";
import { numbered } from "./server.js";

const test = browserTests();

function choose(page, name, text) {
  return page.locator("[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
}

test("imports a file, once its error is mended", async ({ page, server, open }) => {
  await open();
  await press(page, "Import a file");
  // Long enough that the error is found while the browser is still sending.
  await choose(page, "staff list.csv", `Id;Age\n1;36\n2;41${"\n".repeat(5_000_000)}`);
  await press(page, "Import");
  await sees(page.getByRole("alert"), "--row-key");

  await page.getByText("Keys, types and notation").click();
  await page.locator("[name=partition]").fill("all");
  await page.locator("[name=row-key]").fill("Id");
  await page.locator("[name=rename]").fill("Age = Years");
  await press(page, "Import");
  await sees(page, "Wrote 2 rows to stafflist.");
  await confirm(page, "Close");
  await row(page, "41").waitFor();
  assert.deepEqual((await server.entities("stafflist"))[0], { PartitionKey: "all", RowKey: "1", Id: "1", Years: 36 });
});

test("asks again for a file that has changed since it was chosen", async ({ page, server, open, context }) => {
  const folder = await mkdtemp(join(tmpdir(), "console"));
  context.after(() => rm(folder, { recursive: true }));
  const file = join(folder, "mended.csv");
  await writeFile(file, "PartitionKey,RowKey\np,a/b");
  await utimes(file, 1e9, 1e9);
  await open();
  await press(page, "Import a file");
  await choose(page, "mistaken.csv", "");
  await page.locator("[type=file]").setInputFiles(file);
  await press(page, "Import");
  await sees(page.getByRole("alert"), "line 2");

  await writeFile(file, "PartitionKey,RowKey\np,ab");
  await press(page, "Import");
  await sees(page.getByRole("alert"), "Choose it again");
  await page.locator("[type=file]").setInputFiles(file);
  await press(page, "Import");
  await sees(page, "Wrote 1 row to mended.");
  assert.deepEqual(await server.entities("mended"), [{ PartitionKey: "p", RowKey: "ab" }]);
});

test("an export whose table goes is a failed download, not a short file", async ({ page, server, open }) => {
  await server.fill("vanishing", numbered(3));
  await page.route("**/export/jsonl*", async (route) => {
    const response = await route.fetch();
    await server.send("POST", "-/tables/vanishing/truncate");
    await route.fulfill({ response });
  });
  await open({ table: "vanishing" });
  await press(page, "Export");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);

  assert.notEqual(await download.failure(), null);
});

test("exports the filtered rows as a download of the browser's own", async ({ page, server, open }) => {
  await server.fill("exported", numbered(1500));
  await open({ table: "exported", filter: "N ge 300" });
  await press(page, "Export");
  await page.getByLabel("Format").selectOption("csv");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);

  assert.equal(download.suggestedFilename(), "exported.csv");
  assert.match(download.url(), /^http:/);
  const lines = (await readFile(await download.path(), "utf8")).trim().split("\n");
  assert.equal(lines[0], "PartitionKey,RowKey,Timestamp,N,N@type");
  assert.equal(lines.length, 1 + 1200);
});

test("creates an index, which the plan then uses, and drops it", async ({ page, server, open }) => {
  await server.fill("indexed", numbered(2000));
  await open({ table: "indexed", view: "indexes", filter: "N eq 7" });
  await press(page, "New index");
  await page.getByLabel("Property").fill("N");
  await confirm(page, "Create");
  await sees(page, "ready");
  await page.getByRole("link", { name: "Data" }).click();
  await sees(page, "look up the index on N");

  await page.goBack();
  await press(page, "Drop the index on N");
  await confirm(page, "Drop the index");
  await sees(page, "No indexes");
});

test("previews, sets and clears an expiry", async ({ page, server, open }) => {
  await server.fill("expiring", numbered(3));
  await open({ table: "expiring", view: "expiry" });
  await page.getByLabel("Expire after").fill("30");
  await press(page, "Preview");
  await sees(page, "This deletes 0 rows");
  await confirm(page, "Set the expiry");
  await sees(page, "Rows expire 30 days after");
  assert.equal(await server.send("GET", "-/tables/expiring/ttl"), '{"seconds":2592000}');

  await press(page, "Never expire");
  await sees(page, "Rows never expire");
});

test("charts partitions, and asks before it scans a large table", async ({ page, server, open }) => {
  await server.fill("charted", [...numbered(9), { PartitionKey: "lone", RowKey: "1" }]);
  await page.route("**/-/tables", (route) =>
    route.fulfill({ json: { tables: [{ name: "charted", approximateBytes: 2e9 }] } }),
  );
  await open({ table: "charted", view: "partitions" });
  await press(page, "Measure");

  await sees(page, "10 rows in 2 partitions");
  assert.deepEqual(await page.locator(".bars th").allInnerTexts(), ["p", "lone"]);
  const [largest, other] = await page
    .locator(".bars rect")
    .evaluateAll((bars) => bars.map((bar) => bar.getBBox().width));
  assert.ok(other > 0 && other < largest / 5);
});

test("shows programs' traffic and advice on it, but not its own", async ({ page, server, open }) => {
  await server.fill("watched", numbered(3));
  await open({ table: "watched", filter: "Browsed eq 1" });
  await sees(page, "No row matches");

  await page.getByRole("link", { name: "Activity" }).click();
  await server.send("GET", "watched()?$filter=N eq 1");
  await assert.rejects(server.send("GET", "absent()"));
  await sees(page, "404 TableNotFound");
  assert.equal(await page.getByText("/watched()").count(), 1);
  await sees(page, /Median \d/);
  await page.getByLabel("Only errors").check();
  assert.equal(await page.getByText("/watched()").count(), 0);

  await page.getByRole("link", { name: "Advice" }).click();
  await sees(page, "N eq ?");
  assert.equal(await page.getByText("Browsed").count(), 0);
  await press(page, "Clear");
  await sees(page, "Nothing to mend");
});
