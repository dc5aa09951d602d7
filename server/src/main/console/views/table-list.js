/** @import { Account, ListedTable } from "../api/account.js" */
/** @import { ServiceError } from "../api/client.js" */
import { hasStatus } from "../api/client.js";
import { count, size } from "../model/text.js";
import { html, nothing } from "../ui/lit.js";
import { errorBox } from "../ui/parts.js";
import { currentRoute, href } from "../ui/route.js";
import { redraw, valueOf } from "../ui/screen.js";
import { Task } from "../ui/task.js";
import { askToCreate } from "./table-dialogs.js";

const POLL_MILLIS = 10_000;
const SHOWN_MAX = 200;
const SEARCHABLE_FROM = 10;

/** The account's tables, which other views also ask about and have reloaded. */
export class TableList {
  /** @type {Task<ListedTable[]>} */
  #listing = new Task();
  #search = "";
  #list;

  /**
   * @param {Account} account
   * @param {(refusal: ServiceError) => void} onRefused
   * @param {AbortSignal} closed
   */
  constructor(account, onRefused, closed) {
    this.account = account;
    this.#list = () =>
      account.tables().catch((error) => {
        if (hasStatus(error, 403) && !closed.aborted) {
          onRefused(error);
        }
        throw error;
      });
    this.#listing.poll(this.#list, POLL_MILLIS, closed);
  }

  /** @returns {ListedTable[] | undefined} undefined until they are known */
  get all() {
    return this.#listing.value;
  }

  /** @param {string} name */
  find(name) {
    return this.all?.find((table) => table.name.toLowerCase() === name.toLowerCase());
  }

  reload() {
    return this.#listing.run(this.#list);
  }

  render() {
    const tables = this.all ?? [];
    const searchable = tables.length >= SEARCHABLE_FROM || this.#search !== "";
    const found = tables.filter(({ name }) => name.toLowerCase().includes(this.#search.trim().toLowerCase()));
    const current = this.find(currentRoute().table);
    return html`<nav class="table-list" aria-label="Tables">
      <button @click=${() => askToCreate(this)}>New table</button>
      <input
        type="search"
        aria-label="Find a table"
        placeholder="Find a table"
        ?hidden=${!searchable}
        @input=${this.#onSearch}
      />
      ${errorBox(this.#listing.error, () => this.reload())}
      <ul>
        ${found.slice(0, SHOWN_MAX).map(
          (table) =>
            html`<li>
              <a href=${href({ table: table.name })} aria-current=${table === current ? "page" : nothing}>
                <span title=${table.name}>${table.name}</span>
                <small title="Approximate size on disk">${size(table.approximateBytes)}</small>
              </a>
            </li>`,
        )}
      </ul>
      ${
        found.length > SHOWN_MAX || (this.#search && found.length === 0)
          ? html`<p class="hint">Showing ${Math.min(found.length, SHOWN_MAX)} of ${count(tables.length, "table")}.</p>`
          : nothing
      }
    </nav>`;
  }

  /** @param {Event} event */
  #onSearch = (event) => {
    this.#search = valueOf(event);
    redraw();
  };
}
