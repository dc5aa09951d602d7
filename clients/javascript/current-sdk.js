// @azure/data-tables, behind the interface that sdks.js describes.
import {
  AzureNamedKeyCredential,
  AzureSASCredential,
  TableClient,
  TableServiceClient,
  generateAccountSas,
  generateTableSas,
} from "@azure/data-tables";
import { accountKey, accountName, endpoint } from "./server.js";

const keyCredential = new AzureNamedKeyCredential(accountName, accountKey);
const clientOptions = { allowInsecureConnection: true, retryOptions: { maxRetries: 0 } };
// Without this the SDK makes Dates, which drop everything below a millisecond.
const asText = { disableTypeConversion: true };

const MODES = { replace: "Replace", merge: "Merge", upsertReplace: "Replace", upsertMerge: "Merge" };
const LETTERS = { r: "query", a: "add", u: "update", d: "delete", l: "list", w: "write" };

function permissionsOf(letters) {
  return Object.fromEntries([...letters].map((letter) => [LETTERS[letter], true]));
}

function toSdk({ partitionKey, rowKey, properties }) {
  const typed = Object.entries(properties).map(([name, [type, value]]) => [name, { type, value }]);
  return { partitionKey, rowKey, ...Object.fromEntries(typed) };
}

function fromSdk({ partitionKey, rowKey, ...members }) {
  const own = Object.entries(members).filter(([name]) => !["etag", "timestamp", "odata.metadata"].includes(name));
  return { partitionKey, rowKey, properties: Object.fromEntries(own) };
}

function rethrowRefusal(error) {
  const code = error.code ?? error.details?.odataError?.code;
  throw Object.assign(new Error(error.message, { cause: error }), { status: error.statusCode, code });
}

class Client {
  #credential;

  constructor(credential) {
    this.#credential = credential;
  }

  #service() {
    return new TableServiceClient(endpoint, this.#credential, clientOptions);
  }

  #table(name) {
    return new TableClient(endpoint, name, this.#credential, clientOptions);
  }

  createTable(table) {
    return this.#service().createTable(table).catch(rethrowRefusal);
  }

  deleteTable(table) {
    return this.#service().deleteTable(table).catch(rethrowRefusal);
  }

  async tableNames() {
    const tables = await collect(this.#service().listTables());
    return tables.map((table) => table.name);
  }

  async write(table, write) {
    const response = await send(this.#table(table), write).catch(rethrowRefusal);
    return response.etag;
  }

  batch(table, writes) {
    return this.#table(table).submitTransaction(writes.map(toAction)).catch(rethrowRefusal);
  }

  async get(table, { partitionKey, rowKey }) {
    return fromSdk(await this.#table(table).getEntity(partitionKey, rowKey, asText).catch(rethrowRefusal));
  }

  async pages(table, filter) {
    const entities = this.#table(table).listEntities({ queryOptions: { filter }, ...asText });
    return (await collect(entities.byPage())).map((page) => page.map(fromSdk));
  }

  setPolicies(table, policies) {
    const identifiers = policies.map(({ id, permissions, expiry }) => ({
      id,
      accessPolicy: { permission: permissions, expiry },
    }));
    return this.#table(table).setAccessPolicy(identifiers);
  }

  async policies(table) {
    const identifiers = await this.#table(table).getAccessPolicy();
    return identifiers.map(({ id, accessPolicy }) => ({
      id,
      permissions: accessPolicy.permission,
      expiry: accessPolicy.expiry,
    }));
  }

  setCorsOrigin(origin) {
    const rule = { allowedMethods: "GET", allowedHeaders: "", exposedHeaders: "", maxAgeInSeconds: 60 };
    return this.#service().setProperties({ cors: [{ ...rule, allowedOrigins: origin }] });
  }

  async corsOrigins() {
    const { cors } = await this.#service().getProperties();
    return cors.map((rule) => rule.allowedOrigins);
  }

  async replicationStatus() {
    const { geoReplication } = await this.#service().getStatistics();
    return geoReplication.status;
  }
}

async function collect(iterable) {
  const items = [];
  try {
    for await (const item of iterable) items.push(item);
  } catch (error) {
    rethrowRefusal(error);
  }
  return items;
}

function send(table, { verb, entity, etag }) {
  switch (verb) {
    case "insert":
      return table.createEntity(toSdk(entity));
    case "delete":
      return table.deleteEntity(entity.partitionKey, entity.rowKey, { etag });
    case "replace":
    case "merge":
      return table.updateEntity(toSdk(entity), MODES[verb], { etag });
    default:
      return table.upsertEntity(toSdk(entity), MODES[verb]);
  }
}

function toAction({ verb, entity, etag }) {
  const action = { insert: "create", delete: "delete", replace: "update", merge: "update" }[verb] ?? "upsert";
  return [action, toSdk(entity), MODES[verb], { etag }];
}

export const currentSdk = {
  name: "JavaScript",
  withKey: () => new Client(keyCredential),
  withSas: (sas) => new Client(new AzureSASCredential(sas)),

  tableSas(table, { permissions, expiry, policy, range = [] }) {
    const [startPartitionKey, startRowKey, endPartitionKey, endRowKey] = range;
    return generateTableSas(table, keyCredential, {
      permissions: permissions && permissionsOf(permissions),
      expiresOn: expiry,
      identifier: policy,
      startPartitionKey,
      startRowKey,
      endPartitionKey,
      endRowKey,
    });
  },

  accountSas(permissions, expiry) {
    return generateAccountSas(keyCredential, { permissions: permissionsOf(permissions), expiresOn: expiry });
  },

  valueOf(type, text) {
    if (type !== "Double") return { type, value: text };
    // JSON.parse cannot tell 3.0 from 3, so the SDK calls every whole number an Int32.
    return { type: Number.isSafeInteger(Number(text)) ? "Int32" : "Double", value: String(Number(text)) };
  },
};
