import assert from "node:assert/strict";
import { browserTests, PLAIN_HOST, press, sees } from "./browser.js";
import { Server } from "./server.js";

const SHOP = { name: "shop", key: Buffer.from("a key that only this test knows").toString("base64") };

const test = browserTests([], { TABLEROCK_ACCOUNTS: `${SHOP.name}:${SHOP.key}` });

async function signIn(page, key) {
  await page.getByLabel("Key or connection string").fill(key);
  await press(page, "Open");
}

test("asks for a key, and keeps it nowhere but in memory", async ({ page, server, open }) => {
  await server.send("POST", "Tables", { TableName: "orders" }, SHOP);
  const sent = [];
  page.on("request", (request) => sent.push([request.url(), request.headers(), request.postData()]));
  await open();
  await page.getByLabel("Account").waitFor();
  assert.doesNotMatch(await page.content(), /shop|type="password"/);

  await page.getByLabel("Account").fill(SHOP.name);
  await signIn(page, "d3Jvbmc=");
  await sees(page, "no account with that name and key");
  await signIn(page, SHOP.key);
  await page.getByRole("link", { name: "orders" }).click();
  await sees(page, "This table is empty");

  const kept = await page.evaluate(async () => [
    localStorage.length,
    sessionStorage.length,
    document.cookie,
    await indexedDB.databases(),
  ]);
  assert.deepEqual(kept, [0, 0, "", []]);
  assert.ok(!decodeURIComponent(JSON.stringify([sent, page.url()])).includes(SHOP.key));
  assert.ok(sent.every(([url]) => url.startsWith(server.url.origin)));

  await page.reload();
  await signIn(page, SHOP.key);
  await sees(page, "This table is empty");

  await press(page, "Switch account");
  await page.goBack();
  await page.getByLabel("Key or connection string").waitFor();
});

test("works with no WebCrypto, and with a clock that is hours out", async ({ page, server }) => {
  await page.clock.setSystemTime(Date.now() - 5 * 3600_000);
  await page.goto(server.consoleUrl.replace("127.0.0.1", PLAIN_HOST));
  assert.equal(await page.evaluate(() => typeof crypto.subtle), "undefined");

  await signIn(page, `DefaultEndpointsProtocol=http;AccountName=${SHOP.name};AccountKey=${SHOP.key};`);
  await press(page, "New table");
  await page.getByLabel("Name").fill("plain");
  await press(page, "Create");
  await sees(page, "This table is empty");
});

test("--no-console turns it off", async ({ page, context }) => {
  const bare = await Server.start(["--no-console"]);
  context.after(() => bare.stop());

  assert.equal(bare.consoleUrl, undefined);
  assert.equal((await page.request.get(`${bare.url}-/console`)).status(), 404);
  await bare.fill("served");
});
