// The server under test, which ../run starts.
const connectionString = process.env.TABLES_CONNECTION_STRING;
if (!connectionString) {
  throw new Error("TABLES_CONNECTION_STRING is not set; clients/run sets it");
}

function setting(name) {
  return connectionString.match(new RegExp(`${name}=([^;]+)`))[1];
}

export const accountName = setting("AccountName");
export const accountKey = setting("AccountKey");
export const endpoint = setting("TableEndpoint");
