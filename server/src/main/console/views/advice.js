/** @import { Account, Finding } from "../api/account.js" */
import { count, visible } from "../model/text.js";
import { html, nothing } from "../ui/lit.js";
import { emptyState, errorBox, working } from "../ui/parts.js";
import { href } from "../ui/route.js";
import { Task } from "../ui/task.js";

/** What in the account's recent traffic would be slow or wrong on Azure. */
export class AdvicePage {
  /** @type {Task<Finding[]>} */
  #findings = new Task();
  #account;

  /** @param {Account} account */
  constructor(account) {
    this.#account = account;
    this.#reload();
  }

  render() {
    const { value: findings, error, busy } = this.#findings;
    const purpose = "Run your program against this account. What would be slow or go wrong on Azure is listed here.";
    return html`<div class="page-head">
        <h1>Advice</h1>
        <div class="actions">
          <button aria-busy=${busy} @click=${this.#reload}>Refresh</button>
          <button @click=${this.#forget}>Clear</button>
        </div>
      </div>
      ${errorBox(error)} ${busy && !findings ? working("Looking at recent traffic…") : nothing}
      ${findings?.length === 0 ? emptyState("Nothing to mend", purpose) : findings?.map(card)}`;
  }

  #reload = () => this.#findings.runUnlessBusy(() => this.#account.advice());

  #forget = () => this.#findings.run(() => this.#account.forgetAdvice().then(() => []));
}

/** @param {Finding} finding */
function card({ kind, table, subject, count: times, detail, remedy }) {
  return html`<article class="card">
    <div class="actions">
      <span class="badge warning">${kind.replaceAll("-", " ")}</span>
      <h2><a href=${href({ table })}>${table}</a></h2>
      <span class="hint">seen ${count(times, "time")}</span>
    </div>
    ${subject ? html`<pre>${visible(subject)}</pre>` : nothing}
    <p>${detail}</p>
    <p class="hint">${remedy}</p>
  </article>`;
}
