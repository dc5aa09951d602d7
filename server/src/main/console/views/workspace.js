/** @import { Account } from "../api/account.js" */
/** @import { ServiceError } from "../api/client.js" */
/** @import { Route } from "../ui/route.js" */
import { LazyPage } from "../ui/lazy.js";
import { html } from "../ui/lit.js";
import { tab } from "../ui/parts.js";
import { currentRoute, href } from "../ui/route.js";
import { focus } from "../ui/screen.js";
import { Slot } from "../ui/slot.js";
import { TableList } from "./table-list.js";
import { TablePage } from "./table-page.js";

/** An open account: its tables at the side, and one page. */
export class Workspace {
  #closed = new AbortController();
  #page = new Slot(this.#closed.signal);
  #tables;
  #onLeave;

  /**
   * @param {Account} account
   * @param {{onRefused: (refusal: ServiceError) => void, onLeave: () => void}} listeners
   */
  constructor(account, { onRefused, onLeave }) {
    this.account = account;
    this.#tables = new TableList(account, onRefused, this.#closed.signal);
    this.#onLeave = onLeave;
  }

  /** @param {Route} route */
  open(route) {
    document.title = `${route.table || this.account.name} · Tablerock`;
    this.#page.open(route, route.table ? `table ${route.table}` : route.view, (closed) => {
      if (route.table) {
        return new TablePage(this.account.table(route.table), this.#tables, closed);
      }
      if (route.view === "activity") {
        return new LazyPage(
          import("./activity.js"),
          ({ ActivityPage }) => new ActivityPage(this.account, closed),
          closed,
        );
      }
      if (route.view === "advice") {
        return new LazyPage(import("./advice.js"), ({ AdvicePage }) => new AdvicePage(this.account), closed);
      }
      return new LazyPage(import("./home.js"), ({ HomePage }) => new HomePage(this.#tables), closed);
    });
  }

  close() {
    this.#closed.abort();
  }

  render() {
    const { table, view } = currentRoute();
    const page = (/** @type {string} */ label, /** @type {string} */ name) =>
      tab(label, href({ view: name }), (table ? "" : view) === name);
    return html`<div class="workspace">
      <button class="skip" @click=${() => focus("main")}>Skip to the page</button>
      <header>
        <span class="brand">Tablerock</span>
        <nav class="tabs" aria-label="Account">
          ${page("Tables", "")} ${page("Activity", "activity")} ${page("Advice", "advice")}
        </nav>
        <span class="spacer"></span>
        <span class="hint">${this.account.name}</span>
        <button @click=${this.#onLeave}>Switch account</button>
      </header>
      ${this.#tables.render()}
      <main tabindex="-1">${this.#page.render()}</main>
    </div>`;
  }
}
