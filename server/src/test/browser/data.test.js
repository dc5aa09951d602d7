import assert from "node:assert/strict";
import { browserTests, confirm, press, row, sees } from "./browser.js";
import { numbered } from "./server.js";

// Short and empty pages, as Azure may send them.
const test = browserTests(["--simulate", "paging"]);

const rowKeys = (page) => page.locator(".grid tbody td:nth-child(2)").allInnerTexts();

test("creates, truncates and deletes a table", async ({ page, server, open }) => {
  await open();
  await sees(page, "No tables yet");
  await press(page, "New table");
  await page.getByLabel("Name").fill("first");
  await confirm(page, "Create");
  await sees(page, "This table is empty");

  await server.send("POST", "first", numbered(1)[0]);
  await press(page, "Refresh");
  await row(page, "0000").waitFor();
  assert.match(await page.getByRole("link", { name: "first" }).innerText(), /\d k?B/);

  await press(page, "Truncate");
  await confirm(page, "Delete every row");
  await sees(page, "This table is empty");
  assert.deepEqual(await server.lines("first"), []);

  await press(page, "Delete table");
  await confirm(page, "Delete the table");
  await sees(page, "No tables yet");
  await page.goBack();
  await sees(page, "There is no such table");
});

test("pages through every row, and keeps its place in the URL", async ({ page, server, open }) => {
  await server.fill("paged", numbered(250));
  const seen = [];
  await open({ table: "paged" });
  for (const last of ["0099", "0199", "0249"]) {
    if (seen.length > 0) {
      await press(page, "Next");
    }
    await row(page, last).waitFor();
    seen.push(...(await rowKeys(page)));
  }
  assert.deepEqual(
    seen,
    numbered(250).map((entity) => entity.RowKey),
  );

  await page.reload();
  await sees(page, "50 rows");
  await press(page, "Previous");
  await row(page, "0199").waitFor();
  assert.equal((await rowKeys(page))[0], "0100");
});

test("shows the types of rows of different shapes", async ({ page, server, open }) => {
  const wide = Object.fromEntries(Array.from({ length: 70 }, (_, index) => [`P${index}`, index]));
  await server.fill("shapes", [
    '{"PartitionKey":"p","RowKey":"1","Score":1.0,"Note":""}',
    { PartitionKey: "p", RowKey: "2", Score: 1 },
    { PartitionKey: "p", RowKey: "3", ...wide },
  ]);
  await open({ table: "shapes" });
  await sees(page, "12 more columns");

  const column = (place) => page.locator(`.grid tr > :nth-child(${place})`).allTextContents();
  assert.deepEqual(await column(3), ["Score mixed", "Double1.0", "Int321", ""]);
  assert.deepEqual(await column(4), ["Note String", "empty", "", ""]);
});

test("suggests a filter, and gives its plan", async ({ page, server, open }) => {
  await server.fill("suggested", [{ PartitionKey: "p", RowKey: "1", Colour: "red" }, ...numbered(2)]);
  await open({ table: "suggested" });
  await sees(page, "3 rows");

  await page.keyboard.type("/col");
  for (let word = 0; word < 3; word++) {
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
  }
  await page.keyboard.type("red\n");
  await sees(page, /^1 row$/);
  await sees(page, "scan the whole table");
  await sees(page, "table scan");
  assert.equal(new URLSearchParams(page.url().split("#")[1]).get("filter"), "Colour eq 'red'");

  await open({ table: "suggested", filter: "PartitionKey eq 'p' and RowKey eq 'none'" });
  await sees(page, "No row matches");
  await sees(page, "seek 1 key");
});

test("marks the place of an error in a filter", async ({ page, server, open }) => {
  await server.fill("mistyped");
  for (const [filter, marked] of [
    ["Name eq '😀' and Age > 3", ">"],
    ["At eq datetime'today' or A eq 1", "datetime'today'"],
    ["A eq 1 or Name eq 'it''s", "'it''s"],
  ]) {
    await open({ table: "mistyped", filter });
    await sees(page.getByRole("alert"), filter);
    assert.equal(await page.locator("mark").innerText(), marked);
  }
});

test("says so when the server is gone, and recovers", async ({ page, server, open }) => {
  await server.fill("flaky", numbered(1));
  await page.route("**/flaky()*", (route) => route.abort(), { times: 1 });
  await open({ table: "flaky" });
  await sees(page, "The server did not answer");
  await press(page, "Try again");
  await row(page, "0000").waitFor();
});
