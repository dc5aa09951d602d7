import assert from "node:assert/strict";
import { browserTests, confirm, press, row, sees } from "./browser.js";
import { numbered } from "./server.js";

const test = browserTests();

const AWKWARD = String.raw`{"PartitionKey":"it's 100%25 + \ud83d\ude00","RowKey":"..","Name":"old",
  "Big@odata.type":"Edm.Int64","Big":"9223372036854775807","One":1.0,"Tiny":4.9E-324,
  "Nan@odata.type":"Edm.Double","Nan":"NaN","At@odata.type":"Edm.DateTime","At":"1601-01-01T00:00:00.0000001Z",
  "Lines":"a\r\nb\n","Half":"\ud800","Empty":"","Padded":" 1 ","Yes":true,"__proto__":7,"Marked\ufeff":8,
  "Id@odata.type":"Edm.Guid","Id":"00000000-0000-0000-0000-00000000000a","Raw@odata.type":"Edm.Binary","Raw":"AP8="}`;

const value = (page, name) => page.getByLabel(`Value of ${name}`, { exact: true });

/** The members of each row as they are spelled, in order of name, since an update reorders them. */
const membersOf = (lines) =>
  lines.map((line) =>
    line
      .slice(1, -1)
      .split(/,(?=")/)
      .sort(),
  );

test("changes one property and no other, then clones and deletes", async ({ page, server, open }) => {
  await server.fill("exact", [AWKWARD.replace(/\n */g, "")]);
  const [before] = await server.lines("exact");
  await open({ table: "exact" });

  await row(page, "9223372036854775807").click();
  await value(page, "Name").fill("new");
  await confirm(page, "Save");
  const after = before.replace('"old"', '"new"');
  assert.deepEqual(membersOf(await server.lines("exact")), membersOf([after]));

  await row(page, "new").waitFor();
  assert.match(await page.locator(".grid th").nth(2).innerText(), /^Name/);
  await row(page, "new").click();
  await press(page, "Clone");
  await press(page, "Add");
  await sees(page, "exists already");
  await page.getByLabel("RowKey").fill("copy");
  await confirm(page, "Add");
  await row(page, "copy").waitFor();

  await row(page, "..").click();
  await press(page, "Delete");
  await press(page, "Delete the entity");
  await sees(page, /^1 row$/);
  assert.deepEqual(membersOf(await server.lines("exact")), membersOf([after.replace('".."', '"copy"')]));
});

test("adds typed values, and refuses those that are not of their type", async ({ page, server, open }) => {
  await server.fill("typed");
  await open({ table: "typed" });
  await press(page, "Add entity");
  const fields = [
    ["Big", "Int64", "9223372036854775808", "9007199254740993"],
    ["At", "DateTime", "2023-02-29T00:00:00Z", "2024-02-29T01:02:03.1234567Z"],
    ["Two", "Double", "1e999", "2"],
    ["Text", "String, escaped", "bare", String.raw`"a\r\n"`],
  ];
  for (const [index, [name, type, wrong]] of fields.entries()) {
    await page.getByLabel(`Name of property ${index + 1}`).fill(name);
    await page.getByLabel(`Type of ${name}`).selectOption(type);
    await value(page, name).fill(wrong);
    await press(page, "Add property");
  }
  await press(page, "Add");
  await sees(page, "An Int64 is a whole number");
  assert.equal(await page.locator(".problem").count(), fields.length);

  for (const [name, , , right] of fields) {
    await value(page, name).fill(right);
  }
  await confirm(page, "Add");
  assert.deepEqual(await server.lines("typed"), [
    '{"PartitionKey":"","RowKey":"","Big@odata.type":"Edm.Int64","Big":"9007199254740993",' +
      String.raw`"At@odata.type":"Edm.DateTime","At":"2024-02-29T01:02:03.1234567Z","Two":2.0,"Text":"a\r\n"}`,
  ]);
});

test("keeps a value while the arrow keys go through the types", async ({ page, server, open }) => {
  await server.fill("retyped", [{ PartitionKey: "p", RowKey: "r", At: "2024-05-06T07:08:09Z", On: "TRUE", Off: true }]);
  await open({ table: "retyped" });
  await row(page, "TRUE").click();
  const type = page.getByLabel("Type of At");
  while ((await type.inputValue()) !== "DateTime") {
    await type.press("ArrowDown");
  }
  await page.getByLabel("Type of On").selectOption("Boolean");
  assert.equal(await value(page, "On").inputValue(), "true");
  await value(page, "Off").selectOption("false");
  await confirm(page, "Save");

  const [{ At, "At@odata.type": typeOfAt, On, Off }] = await server.entities("retyped");
  assert.deepEqual([At, typeOfAt, On, Off], ["2024-05-06T07:08:09Z", "Edm.DateTime", true, false]);
});

test("opens one editor however often it is asked, or says why it cannot", async ({ page, server, open }) => {
  await server.fill("twice", numbered(1));
  const asked = Promise.withResolvers();
  await page.route("**/editor.js", (route) => asked.promise.then(() => route.continue()));
  await open({ table: "twice" });
  await row(page, "0000").press("Enter");
  await row(page, "0000").press("Enter");
  asked.resolve();
  await sees(page, "Edit entity");
  assert.equal(await page.locator("dialog").count(), 1);
  await confirm(page, "Cancel");

  await page.route("**/export.js", (route) => route.abort());
  await press(page, "Export");
  await sees(page, "Reload the page");
});

test("shows a concurrent change as a conflict, and never overwrites it", async ({ page, server, open }) => {
  const key = { PartitionKey: "p", RowKey: "r" };
  const path = "raced(PartitionKey='p',RowKey='r')";
  await server.fill("raced", [{ ...key, Shared: "first", Own: "first" }]);
  await open({ table: "raced" });
  await row(page, "first").click();
  await value(page, "Shared").fill("mine");
  await value(page, "Own").fill("mine");

  await server.send("MERGE", path, { Shared: "theirs", Added: 1 });
  await press(page, "Save");
  await sees(page.locator(".conflict"), '"theirs"');
  await page.keyboard.press("Control+Enter");
  assert.deepEqual(await server.entities("raced"), [{ ...key, Shared: "theirs", Own: "first", Added: 1 }]);

  await press(page, "Continue from the current version");
  await confirm(page, "Save");
  assert.deepEqual(await server.entities("raced"), [{ ...key, Shared: "theirs", Own: "mine", Added: 1 }]);

  await row(page, "mine").press("Delete");
  await server.send("MERGE", path, { Added: 2 });
  await press(page, "Delete the entity");
  await sees(page, "it was not deleted");
  await confirm(page, "Cancel");

  await row(page, "mine").click();
  await server.send("POST", "-/tables/raced/truncate");
  await press(page, "Save");
  await sees(page, "has been deleted since");
  assert.deepEqual(await server.lines("raced"), []);
});

test("edits and deletes by keyboard alone", async ({ page, server, open }) => {
  const keys = async (...names) => {
    for (const name of names) {
      await page.keyboard.press(name);
    }
  };
  await server.fill("keyed", numbered(3));
  await open({ table: "keyed" });
  await sees(page, "3 rows");

  await keys("/", "Tab", "Tab", "Tab", "Tab", "ArrowDown", "Enter");
  await sees(page, "Edit entity");
  await keys("Tab", "Tab", "Tab", "Tab");
  await page.keyboard.type("424242\n");
  await row(page, "424242").waitFor();
  await keys("End", "Delete");
  await sees(page, "Delete this entity?");
  await keys("Tab", "Enter");
  await sees(page, "2 rows");

  assert.deepEqual(
    (await server.entities("keyed")).map((entity) => entity.N),
    [0, 424242],
  );
  assert.match(await page.locator(":focus").innerText(), /424242/);
});

test("shows markup in keys, values and errors as text", async ({ page, server, open }) => {
  const markup = `"'><img src=x onerror=alert(1)><b class=planted>`;
  const literal = `'${markup.replace("'", "''")}'`;
  const isText = async (scope, text = "<img src=x onerror=alert(1)>") => {
    await sees(page.locator(scope), text);
    assert.equal(await page.locator("img, .planted, body script").count(), 0);
  };
  await server.fill("marked", [{ PartitionKey: markup, RowKey: markup, Text: `<script>alert(1)</script>${markup}` }]);

  await open({ table: "marked" });
  await isText(".grid", "<script>alert(1)</script>");
  await row(page, markup).click();
  await server.send("MERGE", `marked(PartitionKey=${literal},RowKey=${literal})`, { Text: markup });
  await press(page, "Save");
  await isText(".conflict");
  await press(page, "Continue from the current version");
  await confirm(page, "Save");
  await isText(".toast");

  await page.getByRole("link", { name: "Partitions" }).click();
  await isText(".bars");
  await page.getByRole("link", { name: markup }).click();
  await sees(page, "partition scan");
  await isText(".grid");

  await open({ table: "marked", filter: markup });
  await isText(".alert");
  await open({ table: markup });
  await isText("h1");
});
