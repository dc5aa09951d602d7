/** Azure's development account, whose key is public. */
export const DEVELOPMENT = {
  account: "devstoreaccount1",
  key: "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==",
};

/** Signs requests for an account. The key is in this object and nowhere else. */
export class SharedKey {
  #key;

  /**
   * @param {string} account
   * @param {string} key in base64
   */
  constructor(account, key) {
    this.account = account;
    try {
      this.#key = Uint8Array.from(atob(key), (character) => character.charCodeAt(0));
    } catch {
      throw new Error("That is not a key: a key is in base64.");
    }
  }

  /** @param {{method: string, contentType: string, date: string, url: URL}} request */
  authorization({ method, contentType, date, url }) {
    // WebCrypto will not do: a browser withholds it over plain HTTP from any host but localhost.
    const digest = sha256.hmac.array(
      this.#key,
      `${method}\n\n${contentType}\n${date}\n/${this.account}${url.pathname}`,
    );
    return `SharedKey ${this.account}:${btoa(String.fromCharCode(...digest))}`;
  }
}
