// node measure.js FOLDER ROWS: times the grid on a small and a large table, which are kept in FOLDER for the next run.

import { launchBrowser, press } from "./browser.js";
import { Server } from "./server.js";

const RUNS = 5;
const ROWS_PER_FILE = 250_000;

const [folder, largeRows] = [process.argv[2], Number(process.argv[3])];

function line(number) {
  const [partition, row] = [Math.floor(number / 10_000), number].map((key) => String(key).padStart(9, "0"));
  const properties = { Name: `Customer ${number}`, Age: number % 90, Balance: number + 0.25, Active: number % 3 > 0 };
  return JSON.stringify({ PartitionKey: partition, RowKey: row, ...properties });
}

async function load(server, table, rows) {
  for (let start = 0; start < rows; start += ROWS_PER_FILE) {
    const lines = Array.from({ length: Math.min(ROWS_PER_FILE, rows - start) }, (_, index) => line(start + index));
    await server.send("PUT", `-/tables/${table}/import/replace?file=rows.jsonl`, lines.join("\n"));
  }
}

/** Runs in the page, and notes when each page of rows has been painted, since the navigation or the last click. */
function watchGrid() {
  let [shown, since] = [undefined, 0];
  window.paints = [];
  addEventListener("click", () => (since = performance.now()), true);
  new MutationObserver(() => {
    const first = document.querySelector(".grid td:nth-child(2)")?.textContent;
    if (first !== shown) {
      shown = first;
      requestAnimationFrame(() => setTimeout(() => window.paints.push(performance.now() - since)));
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

async function time(browser, url) {
  const page = await browser.newPage();
  await page.addInitScript(watchGrid);
  // A new profile goes on starting processes for a moment, which a browser in use does not.
  await page.waitForTimeout(700);
  await page.goto(url);
  await page.waitForFunction(() => window.paints.length === 1, null, { polling: 500 });
  await press(page, "Next");
  await page.waitForFunction(() => window.paints.length === 2, null, { polling: 500 });
  const paints = await page.evaluate(() => window.paints);
  await page.close();
  return paints.map(Math.round);
}

const tables = { small: 300, large: largeRows };
const server = await Server.start(["--data", folder]);
const browser = await launchBrowser();
try {
  for (const [table, rows] of Object.entries(tables)) {
    if (!(await server.send("GET", "Tables")).includes(table)) {
      await load(server, table, rows);
    }
  }
  for (let run = 0; run < RUNS; run++) {
    for (const [table, rows] of Object.entries(tables)) {
      const [first, next] = await time(browser, `${server.consoleUrl}#table=${table}`);
      console.log(`${rows} rows: first grid ${first} ms, next page ${next} ms`);
    }
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
