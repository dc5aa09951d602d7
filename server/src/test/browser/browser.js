// Gives a file of tests one server and one browser, and each test a fresh page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { Server } from "./server.js";

/** A host name that is not localhost, so that the browser withholds WebCrypto and Sec-Fetch-Site. */
export const PLAIN_HOST = "tablebox";

/** A domain whose owner has pointed it at the user's machine. */
export const FOREIGN_HOST = "foreign.example";

export function launchBrowser() {
  const hosts = `MAP ${PLAIN_HOST} 127.0.0.1, MAP ${FOREIGN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", `--host-resolver-rules=${hosts}`],
  });
}

/** Returns a function like `test`. A test also fails if its page throws, or breaks its content security policy. */
export function browserTests(serverOptions, environment) {
  let server, browser;
  before(async () => {
    browser = await launchBrowser();
    server = await Server.start(serverOptions, environment);
  });
  after(() => Promise.all([server?.stop(), browser?.close()]));

  return (name, body) =>
    test(name, async (context) => {
      const page = await browser.newPage();
      context.after(() => page.close());
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (line) => /Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
      const open = (route = {}) => page.goto(`${server.consoleUrl}#${new URLSearchParams(route)}`);
      await body({ page, server, open, context });
      assert.deepEqual(faults, []);
    });
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).last().click();
}

/** Presses a dialog's button, and waits until that has done its work. */
export async function confirm(page, name) {
  await press(page, name);
  await page.locator("dialog").waitFor({ state: "detached" });
}

export function sees(scope, text) {
  return scope.getByText(text).first().waitFor();
}

/** Digits must be a whole cell, or they would now and then be found in a Timestamp. */
export function row(page, text) {
  const wanted = /^\d+$/.test(text) ? { has: page.getByText(text, { exact: true }) } : { hasText: text };
  return page.locator(".grid tbody tr", wanted);
}
