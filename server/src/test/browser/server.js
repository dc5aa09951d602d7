// A launched server, and a client for it that shares no code with the console.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const LAUNCHER = process.env.TABLEROCK ?? fileURLToPath(new URL("../../../../tablerock", import.meta.url));

export const DEVELOPMENT = {
  name: "devstoreaccount1",
  key: "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==",
};

export function sign(key, text) {
  return createHmac("sha256", Buffer.from(key, "base64")).update(text).digest("base64");
}

export class Server {
  banner = [];

  static async start(options = [], environment = {}) {
    const server = new Server();
    server.process = spawn(LAUNCHER, ["serve", "--port", "0", ...options], {
      env: { ...process.env, TABLEROCK_IN_MEMORY: "true", ...environment },
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const line of createInterface(server.process.stdout)) {
      server.banner.push(line);
      if (line.startsWith("Connection string")) {
        server.url = new URL(server.banner[0].split(" ").at(-1));
        return server;
      }
    }
    throw new Error("the server did not start");
  }

  get consoleUrl() {
    return this.banner.find((line) => line.startsWith("Console: "))?.slice("Console: ".length);
  }

  async stop() {
    if (this.process.kill()) {
      await once(this.process, "exit");
    }
  }

  /** Gives the text of the answer, which must be a success. */
  async send(method, resource, body, account = DEVELOPMENT) {
    const url = new URL(`/${account.name}/${resource}`, this.url);
    const date = new Date().toUTCString();
    const component = url.searchParams.has("comp") ? `?comp=${url.searchParams.get("comp")}` : "";
    const signed = `${method}\n\napplication/json\n${date}\n/${account.name}${url.pathname}${component}`;
    const response = await fetch(url, {
      method,
      body: typeof body === "object" ? JSON.stringify(body) : body,
      headers: {
        Accept: "application/json;odata=minimalmetadata",
        Authorization: `SharedKey ${account.name}:${sign(account.key, signed)}`,
        "Content-Type": "application/json",
        "x-ms-date": date,
        "x-ms-version": "2020-12-06",
      },
    });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text;
  }

  /** Creates a table. An entity is an object or, where the spelling of a number counts, JSON. */
  async fill(table, entities = []) {
    await this.send("POST", "Tables", { TableName: table });
    const lines = entities.map((entity) => (typeof entity === "string" ? entity : JSON.stringify(entity)));
    if (lines.length > 0) {
      await this.send("PUT", `-/tables/${table}/import/fail?file=rows.jsonl`, lines.join("\n"));
    }
  }

  /** Each entity as the server spells it, without its Timestamp. */
  async lines(table) {
    const text = await this.send("GET", `-/tables/${table}/export/jsonl`);
    return text.replace(/,"Timestamp":"[^"]*"/g, "").match(/.+/g) ?? [];
  }

  async entities(table) {
    return (await this.lines(table)).map((line) => JSON.parse(line));
  }
}

/** Entities of one partition, whose RowKeys run from 0000. */
export function numbered(count) {
  return Array.from({ length: count }, (_, N) => ({ PartitionKey: "p", RowKey: String(N).padStart(4, "0"), N }));
}
