/** @import { SharedKey } from "./shared-key.js" */

/**
 * @typedef {object} Options
 * @property {Record<string, string>} [query]
 * @property {Record<string, string>} [headers]
 * @property {string | Blob} [body] JSON, or a file
 * @property {AbortSignal} [signal]
 */

/** The server leaves reads with this id out of its advice and its recent requests. */
const BROWSING_ID = "tablerock-console";

const READ_RETRY_MILLIS = [100, 400, 1500];
const CLOCK_ERROR_MILLIS_MAX = 5 * 60_000;

/** The server's refusal of a request. */
export class ServiceError extends Error {
  /**
   * @param {number} status
   * @param {string} code
   * @param {string} message
   */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** @param {Response} response */
  static async of(response) {
    // A proxy's error is not in JSON.
    const error = (await response.json().catch(() => ({})))["odata.error"];
    const message = error?.message.value.replace(/\nRequestId:.*\nTime:.*$/, "");
    return new ServiceError(response.status, error?.code ?? "", message ?? `The server answered ${response.status}.`);
  }
}

/**
 * @param {unknown} error
 * @param {...number} statuses
 * @returns {error is ServiceError}
 */
export function hasStatus(error, ...statuses) {
  return error instanceof ServiceError && statuses.includes(error.status);
}

/** Sends signed requests to one account of the server that served the page. */
export class Client {
  #key;

  /** How far the server's clock is ahead of ours. That of a container drifts while its host sleeps. */
  #clockErrorMillis = 0;

  /** @param {SharedKey} key */
  constructor(key) {
    this.#key = key;
    this.account = key.account;
  }

  /**
   * Throws unless the answer is a success. Only a read is tried again, since a write may have landed.
   *
   * @param {string} method
   * @param {string} resource percent-encoded
   * @param {Options} [options]
   */
  async send(method, resource, options = {}) {
    const pauses = method === "GET" ? [...READ_RETRY_MILLIS] : [];
    let response = await this.#fetch(method, resource, options);
    if (response.status === 403 && this.#setClockBy(response)) {
      response = await this.#fetch(method, resource, options);
    }
    while ([500, 503].includes(response.status) && pauses.length > 0) {
      await new Promise((resume) => setTimeout(resume, pauses.shift()));
      response = await this.#fetch(method, resource, options);
    }
    if (!response.ok) {
      throw await ServiceError.of(response);
    }
    return response;
  }

  /**
   * For answers that hold no entities, whose numbers this would spoil.
   *
   * @param {string} method
   * @param {string} resource
   * @param {Options} [options]
   */
  async json(method, resource, options) {
    return (await this.send(method, resource, options)).json();
  }

  /**
   * @param {string} method
   * @param {string} resource
   * @param {Options} options
   */
  async #fetch(method, resource, { query, headers, body, signal }) {
    const url = new URL(`/${encodeURIComponent(this.account)}/${resource}`, location.origin);
    url.search = new URLSearchParams(query).toString();
    const date = new Date(Date.now() + this.#clockErrorMillis).toUTCString();
    const contentType = body instanceof Blob ? "application/octet-stream" : "application/json";
    const request = new Request(url, {
      method,
      body,
      signal,
      cache: "no-store",
      headers: {
        Accept: "application/json;odata=minimalmetadata",
        Authorization: this.#key.authorization({ method, contentType, date, url }),
        "Content-Type": contentType,
        "x-ms-date": date,
        "x-ms-version": "2020-12-06",
        ...(method === "GET" && { "x-ms-client-request-id": BROWSING_ID }),
        ...headers,
      },
    });
    return fetch(request).catch((cause) => {
      const doubt = method === "GET" ? "" : " The change may or may not have been made.";
      throw new Error(`The server did not answer. Is it running?${doubt}`, { cause });
    });
  }

  /**
   * Says whether the clocks were far enough apart to spoil a signature.
   *
   * @param {Response} response
   */
  #setClockBy(response) {
    const error = Date.parse(response.headers.get("Date") ?? "") - Date.now();
    const wrong = Math.abs(error) > CLOCK_ERROR_MILLIS_MAX || this.#clockErrorMillis !== 0;
    this.#clockErrorMillis = wrong ? error : 0;
    return wrong;
  }
}
