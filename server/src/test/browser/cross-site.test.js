// A page of a second origin, which this file serves, does its best with the development key.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before } from "node:test";
import { browserTests, FOREIGN_HOST, PLAIN_HOST, sees } from "./browser.js";
import { DEVELOPMENT, numbered, sign } from "./server.js";

const test = browserTests();

const SAS = new URLSearchParams({
  ...{ sv: "2015-04-05", ss: "t", srt: "sco", sp: "rwdlacu", se: "2999-01-01" },
  sig: sign(DEVELOPMENT.key, `${DEVELOPMENT.name}\nrwdlacu\nt\nsco\n\n2999-01-01\n\n\n2015-04-05\n`),
  $format: "application/json",
});

const site = createServer((request, response) => {
  const sandbox =
    request.url === "/sandboxed" ? { "Content-Security-Policy": "sandbox allow-scripts allow-forms" } : {};
  response.writeHead(200, { "Content-Type": "text/html", ...sandbox });
  response.end('<!doctype html><body><iframe name="answer"></iframe>');
});
before(() => once(site.listen(0, "127.0.0.1"), "listening"));
after(() => site.close());

const siteAt = (host) => `http://${host}:${site.address().port}`;
const accountAt = (server, host) => `http://${host}:${server.url.port}/${DEVELOPMENT.name}`;

/** A body that is not marked as JSON is read as Atom, which the SAS's old version still allows. */
function atomEntry(rowKey) {
  const odata = "http://schemas.microsoft.com/ado/2007/08/dataservices";
  return (
    `<entry xmlns="http://www.w3.org/2005/Atom" xmlns:d="${odata}" xmlns:m="${odata}/metadata">` +
    `<content type="application/xml"><m:properties><d:PartitionKey>p</d:PartitionKey><d:RowKey>${rowKey}</d:RowKey>` +
    "</m:properties></content></entry>"
  );
}

/** Each runs in the foreign page, and needs no preflight. */
const WRITES = {
  beacon: (url, body) => navigator.sendBeacon(url, body),
  blob: (url, body) => fetch(url, { method: "POST", body: new Blob([body]) }),
  form: (action, body) => {
    const [, name, value] = /(.*?)=(.*)/.exec(body);
    const form = document.body.appendChild(document.createElement("form"));
    Object.assign(form, { action, method: "POST", enctype: "text/plain", target: "answer" });
    form.append(Object.assign(document.createElement("input"), { name, value }));
    form.submit();
  },
  text: (url, body) => fetch(url, { method: "POST", mode: "no-cors", body }),
};
const READS = {
  fetch: (url) => fetch(url),
  script: (src) => document.body.append(Object.assign(document.createElement("script"), { src })),
  frame: (src) => document.body.append(Object.assign(document.createElement("iframe"), { src })),
  // Last, since it leaves the page.
  link: (url) => location.assign(url),
};

/** Has the page try something, and gives the status with which the server answered it. */
async function attempt({ page, server }, way, url) {
  const { pathname } = new URL(url);
  const heard = async () => JSON.parse(await server.send("GET", "-/activity")).requests;
  const [{ time: since }] = await heard();
  await page.evaluate(
    `Promise.resolve((${WRITES[way] ?? READS[way]})(...${JSON.stringify([url, atomEntry(way)])})).catch(() => {}), 0`,
  );
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await new Promise((go) => setTimeout(go, 20))) {
    const request = (await heard()).find(({ time, path }) => time > since && path === pathname);
    if (request) {
      return request.status;
    }
  }
  assert.fail("the request never arrived");
}

function allow(server, origins) {
  const rule = (origin) =>
    `<CorsRule><AllowedOrigins>${origin}</AllowedOrigins><AllowedMethods>GET,POST</AllowedMethods>` +
    "<AllowedHeaders>*</AllowedHeaders><ExposedHeaders/><MaxAgeInSeconds>0</MaxAgeInSeconds></CorsRule>";
  const document = `<StorageServiceProperties><Cors>${origins.map(rule).join("")}</Cors></StorageServiceProperties>`;
  return server.send("PUT", "?restype=service&comp=properties", document);
}

for (const [name, siteHost, sitePath, serverHost] of [
  ["another site", FOREIGN_HOST, "/", "127.0.0.1"],
  ["another port of this host", "127.0.0.1", "/", "127.0.0.1"],
  ["a page with no origin", FOREIGN_HOST, "/sandboxed", "127.0.0.1"],
  ["another site, where the browser sends no Sec-Fetch-Site,", FOREIGN_HOST, "/", PLAIN_HOST],
]) {
  test(`${name} can neither write nor read`, async (tools) => {
    const { page, server } = tools;
    await server.send("POST", "-/reset");
    await server.fill("victim", numbered(1));
    const url = `${accountAt(server, serverHost)}/victim?${SAS}`;

    await page.goto(siteAt(siteHost) + sitePath);
    for (const way of Object.keys({ ...WRITES, ...READS })) {
      assert.equal(await attempt(tools, way, url), 403, way);
    }
    assert.deepEqual(await server.entities("victim"), numbered(1));
  });
}

test("a CORS rule lets the same page write and read", async (tools) => {
  const { page, server } = tools;
  await server.fill("shared");
  await allow(server, [siteAt(FOREIGN_HOST)]);
  const url = `${accountAt(server, "127.0.0.1")}/shared?${SAS}`;

  await page.goto(siteAt(FOREIGN_HOST));
  for (const way of Object.keys(WRITES)) {
    assert.equal(await attempt(tools, way, url), 201, way);
  }
  const read = (target) => fetch(target, { headers: { "x-ms-version": "2019-02-02" } }).then((answer) => answer.text());
  assert.match(await page.evaluate(read, url), /"beacon".*"blob".*"form".*"text"/);
});

test("a rule for every origin opens the table API, but not the admin API", async ({ page, server }) => {
  await allow(server, ["*"]);
  await page.goto(siteAt(FOREIGN_HOST));
  const signedGet = (resource) => {
    const [url, date] = [new URL(`${accountAt(server, "127.0.0.1")}/${resource}`), new Date().toUTCString()];
    const signature = sign(DEVELOPMENT.key, `GET\n\n\n${date}\n/${DEVELOPMENT.name}${url.pathname}`);
    const headers = {
      Accept: "application/json",
      "x-ms-date": date,
      Authorization: `SharedKey ${DEVELOPMENT.name}:${signature}`,
    };
    return page.evaluate(
      ([target, options]) =>
        fetch(target, options).then(
          (answer) => answer.status,
          () => "blocked",
        ),
      [url.href, { headers }],
    );
  };

  assert.equal(await signedGet("Tables"), 200);
  assert.equal(await signedGet("-/tables"), "blocked");
});

test("a domain that is rebound to the server gets nothing, though it is then the same origin", async ({
  page,
  server,
}) => {
  await page.goto(server.consoleUrl.replace("127.0.0.1", FOREIGN_HOST));
  await sees(page, "--allowed-host");

  const status = (target) =>
    fetch(target, { headers: { "x-ms-version": "2019-02-02" } }).then((answer) => answer.status);
  assert.equal(await page.evaluate(status, `${accountAt(server, FOREIGN_HOST)}/Tables?${SAS}`), 403);
});

test("the console cannot be framed", async ({ page, server }) => {
  await page.goto(siteAt("127.0.0.1"));
  const refusal = page.waitForEvent("requestfailed");
  await page.evaluate(READS.frame, server.consoleUrl);

  assert.equal((await refusal).failure().errorText, "net::ERR_BLOCKED_BY_RESPONSE");
});
