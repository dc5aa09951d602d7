// Both SDKs behind one interface, so that each test is written once.
//
// An entity goes in as in the fixture: { partitionKey, rowKey, properties: { name: [type, text] } }. It comes out with
// the SDK's own values as its properties, and `sdk.valueOf(type, text)` says which to expect. A write is
// { verb, entity, etag }, the verb one of insert, replace, merge, upsertReplace, upsertMerge and delete. A request that
// the server refuses rejects with { status, code, message }.
import { currentSdk } from "./current-sdk.js";
import { legacySdk } from "./legacy-sdk.js";

export const sdks = [currentSdk, legacySdk];
