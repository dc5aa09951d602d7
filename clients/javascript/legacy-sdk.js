// azure-storage, behind the interface that sdks.js describes.
import { promisify } from "node:util";
import azure from "azure-storage";
import { accountKey, accountName, endpoint } from "./server.js";

const METHODS = {
  insert: "insertEntity",
  replace: "replaceEntity",
  merge: "mergeEntity",
  upsertReplace: "insertOrReplaceEntity",
  upsertMerge: "insertOrMergeEntity",
  delete: "deleteEntity",
};

// The SDK's value for each type. Int64, Guid and String stay text.
const PARSERS = {
  Boolean: (text) => text === "true",
  Int32: Number,
  Double: Number,
  DateTime: (text) => new Date(text),
  Binary: (text) => Buffer.from(text, "base64"),
};

function parse(type, text) {
  return PARSERS[type]?.(text) ?? text;
}

function toSdk({ entity: { partitionKey, rowKey, properties }, etag }) {
  // A date goes as text, which keeps the digits that a Date would drop.
  const typed = Object.entries(properties).map(([name, [type, text]]) => [
    name,
    { $: `Edm.${type}`, _: type === "DateTime" ? text : parse(type, text) },
  ]);
  return {
    PartitionKey: { _: partitionKey },
    RowKey: { _: rowKey },
    ".metadata": { etag },
    ...Object.fromEntries(typed),
  };
}

function fromSdk({ PartitionKey, RowKey, ...members }) {
  const own = Object.entries(members).filter(([name]) => !["Timestamp", ".metadata"].includes(name));
  return { partitionKey: PartitionKey._, rowKey: RowKey._, properties: Object.fromEntries(own) };
}

class Client {
  #service;

  constructor(service) {
    this.#service = service;
  }

  async #call(method, ...parameters) {
    try {
      return await promisify(this.#service[method]).apply(this.#service, parameters);
    } catch (error) {
      throw Object.assign(error, { status: error.statusCode });
    }
  }

  createTable(table) {
    return this.#call("createTableIfNotExists", table);
  }

  deleteTable(table) {
    return this.#call("deleteTable", table);
  }

  async tableNames() {
    return (await this.#call("listTablesSegmented", null)).entries;
  }

  async write(table, write) {
    const result = await this.#call(METHODS[write.verb], table, toSdk(write));
    return result[".metadata"]?.etag;
  }

  batch(table, writes) {
    const batch = new azure.TableBatch();
    for (const write of writes) batch[METHODS[write.verb]](toSdk(write));
    return this.#call("executeBatch", table, batch);
  }

  async get(table, { partitionKey, rowKey }) {
    return fromSdk(await this.#call("retrieveEntity", table, partitionKey, rowKey));
  }

  async pages(table, filter) {
    const query = filter ? new azure.TableQuery().where(filter) : null;
    const pages = [];
    let token = null;
    do {
      const page = await this.#call("queryEntities", table, query, token);
      pages.push(page.entries.map(fromSdk));
      token = page.continuationToken;
    } while (token);
    return pages;
  }

  setPolicies(table, policies) {
    const byId = policies.map(({ id, permissions, expiry }) => [id, { Permissions: permissions, Expiry: expiry }]);
    return this.#call("setTableAcl", table, Object.fromEntries(byId));
  }

  async policies(table) {
    const { signedIdentifiers } = await this.#call("getTableAcl", table);
    return Object.entries(signedIdentifiers).map(([id, policy]) => ({
      id,
      permissions: policy.Permissions,
      expiry: policy.Expiry,
    }));
  }

  setCorsOrigin(origin) {
    const rule = { AllowedMethods: ["GET"], AllowedHeaders: [], ExposedHeaders: [], MaxAgeInSeconds: 60 };
    return this.#call("setServiceProperties", { Cors: { CorsRule: [{ ...rule, AllowedOrigins: [origin] }] } });
  }

  async corsOrigins() {
    const { Cors } = await this.#call("getServiceProperties");
    return Cors.CorsRule.flatMap((rule) => rule.AllowedOrigins);
  }

  async replicationStatus() {
    const locationMode = azure.StorageUtilities.LocationMode.SECONDARY_ONLY;
    return (await this.#call("getServiceStats", { locationMode })).GeoReplication.Status;
  }
}

const hosts = { primaryHost: endpoint, secondaryHost: `${endpoint}-secondary` };
const keyService = azure.createTableService(accountName, accountKey, hosts);

export const legacySdk = {
  name: "LegacyNode",
  withKey: () => new Client(keyService),
  withSas: (sas) => new Client(azure.createTableServiceWithSas(endpoint, sas)),

  tableSas(table, { permissions, expiry, policy, range = [] }) {
    const [StartPk, StartRk, EndPk, EndRk] = range;
    return keyService.generateSharedAccessSignature(table, {
      Id: policy,
      AccessPolicy: { Permissions: permissions, Expiry: expiry, StartPk, StartRk, EndPk, EndRk },
    });
  },

  accountSas(permissions, expiry) {
    return azure.generateAccountSharedAccessSignature(accountName, accountKey, {
      AccessPolicy: { Services: "t", ResourceTypes: "sco", Permissions: permissions, Expiry: expiry },
    });
  },

  valueOf(type, text) {
    const value = parse(type, text);
    // The SDK reports a type only where the response names one, or writes a whole number as 3.0.
    const isUntyped =
      type === "Double"
        ? Number.isFinite(value) && !Number.isSafeInteger(value)
        : ["String", "Boolean", "Int32"].includes(type);
    return isUntyped ? { _: value } : { $: `Edm.${type}`, _: value };
  },
};
