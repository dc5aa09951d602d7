/** @import { Table } from "../api/table.js" */
import { count } from "../model/text.js";
import { Dialog } from "../ui/dialog.js";
import { html, nothing } from "../ui/lit.js";
import { errorBox, options, working } from "../ui/parts.js";
import { onSubmit } from "../ui/screen.js";
import { Task } from "../ui/task.js";

/** @type {Record<string, number>} */
const SECONDS_BY_UNIT = { day: 86_400, hour: 3600, minute: 60, second: 1 };

/** How long a table's rows live. */
export class ExpiryTab {
  /** @type {Task<{seconds: number | null}>} */
  #setting = new Task();
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#reload();
  }

  render() {
    const { value: setting, error } = this.#setting;
    if (error || !setting) {
      return errorBox(error, this.#reload);
    }
    const units = Object.fromEntries(Object.keys(SECONDS_BY_UNIT).map((unit) => [unit, `${unit}s`]));
    const submit = onSubmit(({ amount, unit }) => this.#askToSet(Number(amount) * SECONDS_BY_UNIT[unit]));
    return html`<section class="card narrow">
      <h2 aria-live="polite">
        ${setting.seconds ? `Rows expire ${duration(setting.seconds)} after their last write` : "Rows never expire"}
      </h2>
      <p class="hint">An expired row is deleted for good. Azure's table service has no such setting.</p>
      <form class="actions" @submit=${submit}>
        <label class="check">Expire after <input name="amount" type="number" min="1" required /></label>
        <select name="unit" aria-label="Unit">
          ${options(units)}
        </select>
        <button class="primary">Preview</button>
        ${setting.seconds ? html`<button type="button" @click=${this.#clear}>Never expire</button>` : nothing}
      </form>
    </section>`;
  }

  #reload = () => this.#setting.run(() => this.#table.timeToLive());

  #clear = () => this.#setting.run(() => this.#table.clearTimeToLive().then(() => this.#table.timeToLive()));

  /** @param {number} seconds */
  #askToSet(seconds) {
    /** @type {Task<number>} */
    const preview = new Task();
    preview.run(() => this.#table.rowsOlderThan(seconds));
    new Dialog(() => ({
      title: `Expire rows after ${duration(seconds)}?`,
      body:
        preview.value === undefined
          ? html`${preview.busy ? working("Counting the rows that are older…") : errorBox(preview.error)}`
          : html`<p>
              This deletes <strong>${count(preview.value, "row")}</strong> at once, and others as they reach that age.
            </p>`,
      action: "Set the expiry",
      destroys: true,
      disabled: preview.value === undefined,
      submit: () => this.#table.setTimeToLive(seconds).then(this.#reload),
    })).open();
  }
}

/** @param {number} seconds */
function duration(seconds) {
  const [unit, length] = Object.entries(SECONDS_BY_UNIT).find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return count(seconds / length, unit);
}
