// The entities that every client writes and reads; ../README.md describes the file.
import { readFileSync } from "node:fs";

const fixture = JSON.parse(readFileSync(new URL("../fixture.json", import.meta.url), "utf8"));

export const writers = fixture.clients;
export const awkwardKeys = fixture.entities.filter((entity) => entity.partitionKey !== "types");

export function fixtureTable(writer) {
  return `Fixture${writer}`;
}

export function writtenBy(writer) {
  return fixture.entities.filter((entity) => !entity.notWrittenBy?.[writer]);
}
