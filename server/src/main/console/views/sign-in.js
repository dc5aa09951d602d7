import { Account } from "../api/account.js";
import { hasStatus } from "../api/client.js";
import { SharedKey } from "../api/shared-key.js";
import { html, keyed, nothing } from "../ui/lit.js";
import { errorBox } from "../ui/parts.js";
import { focus, onSubmit } from "../ui/screen.js";
import { Task } from "../ui/task.js";

/** Asks for an account's key. */
export class SignIn {
  #attempt = new Task();
  #account;
  #developmentLink;
  #onOpened;

  /**
   * @param {string} account may be empty
   * @param {Error | undefined} reason why the development account did not open, if that is worth telling
   * @param {string} developmentLink empty for none
   * @param {(account: Account) => void} onOpened
   */
  constructor(account, reason, developmentLink, onOpened) {
    this.#account = account;
    this.#attempt.error = reason;
    this.#developmentLink = developmentLink;
    this.#onOpened = onOpened;
    document.title = "Open an account · Tablerock";
  }

  takeFocus() {
    focus(this.#account ? "[name=key]" : "[name=account]");
  }

  /** The key's box is no password box, since a browser offers to save what is typed into one. */
  render() {
    const submit = onSubmit((values) => this.#attempt.runUnlessBusy(() => this.#open(values.account, values.key)));
    const form = html`<main class="sign-in">
      <form autocomplete="off" autocapitalize="off" spellcheck="false" @submit=${submit}>
        <h1 class="brand">Tablerock</h1>
        <label>Account <input name="account" value=${this.#account} /></label>
        <label>
          Key or connection string
          <input
            name="key"
            class="secret"
            required
            autocomplete="off"
            data-1p-ignore
            data-lpignore="true"
            data-bwignore
          />
        </label>
        <p class="hint">The key stays in this tab's memory, and is never sent or saved. Reloading forgets it.</p>
        ${errorBox(this.#attempt.error)}
        <button class="primary" aria-busy=${this.#attempt.busy}>Open</button>
        ${this.#developmentLink ? html`<a href=${this.#developmentLink}>Use the development account</a>` : nothing}
      </form>
    </main>`;
    return keyed(this, form);
  }

  /**
   * @param {string} typedName
   * @param {string} secret
   */
  async #open(typedName, secret) {
    const name = /AccountName=([^;"']*)/i.exec(secret)?.[1] ?? typedName.trim().toLowerCase();
    if (!/^[a-z\d]{3,24}$/.test(name)) {
      throw new Error("An account's name has 3 to 24 lower-case letters and digits.");
    }
    const account = new Account(new SharedKey(name, /AccountKey=([^;"']*)/i.exec(secret)?.[1] ?? secret));
    await account.tables().catch((error) => {
      const wrong = hasStatus(error, 403) && error.code === "AuthenticationFailed";
      throw wrong ? new Error("This server has no account with that name and key.") : error;
    });
    this.#onOpened(account);
  }
}
