/** @import { Continuation } from "../api/rows.js" */
/** @import { Plan, Table } from "../api/table.js" */
/** @import { Column } from "../model/columns.js" */
/** @import { Found } from "../model/page-search.js" */
/** @import { Route } from "../ui/route.js" */
import { hasStatus } from "../api/client.js";
import { searchPage } from "../model/page-search.js";
import { count } from "../model/text.js";
import { lazyDialog } from "../ui/lazy.js";
import { html, nothing } from "../ui/lit.js";
import { emptyState, errorBox, working } from "../ui/parts.js";
import { currentRoute, href, navigate } from "../ui/route.js";
import { redraw } from "../ui/screen.js";
import { Task } from "../ui/task.js";
import { FilterBox } from "./filter-box.js";
import { Grid } from "./grid.js";
import { pager } from "./pager.js";

/** @type {Found} */
const NOTHING_YET = { entities: [], columns: [], next: null, finished: false };

/** @param {(module: typeof import("./editor.js")) => void} open */
const editing = (open) => lazyDialog(import("./editor.js"), open);

/** A page of a table's rows, under a filter. */
export class DataTab {
  /** @type {Task<Found>} */
  #search = new Task();

  /** @type {Task<Plan | null>} */
  #plan = new Task();

  /** What the latest search has found. Until it has something, the rows of the one before stay in sight. */
  #foundSoFar = NOTHING_YET;

  #table;
  #typeByProperty;
  #filterBox;
  #grid;

  /**
   * @param {Table} table
   * @param {Map<string, string>} typeByProperty learns of the properties that are seen
   * @param {AbortSignal} closed
   */
  constructor(table, typeByProperty, closed) {
    this.#table = table;
    this.#typeByProperty = typeByProperty;
    this.#filterBox = new FilterBox(typeByProperty, (filter) => navigate({ table: table.name, filter }), closed);
    this.#grid = new Grid({
      onOpen: (entity) => editing(({ Editor }) => Editor.edit(table.rows, entity, this.#reload)),
      onDelete: (entity) => editing(({ askToDeleteEntity }) => askToDeleteEntity(table.rows, entity, this.#reload)),
    });
    closed.addEventListener("abort", () => this.#search.stop());
  }

  /** @param {Route} route */
  open({ filter }) {
    this.#filterBox.setText(filter);
    this.#grid.rewind();
    this.#reload();
    // Whatever is wrong with the query, the search reports it.
    this.#plan.run(() => this.#table.plan(filter).catch(() => null));
  }

  render() {
    const { error, busy, value: found } = this.#search;
    const { filter } = currentRoute();
    const filterError = !busy && filter && hasStatus(error, 400, 501) ? error : undefined;
    return html`<div class="toolbar">
        ${this.#filterBox.render()}
        <button @click=${this.#reload}>Refresh</button>
        <button class="primary" @click=${this.#add}>Add entity</button>
      </div>
      ${filterError ? this.#filterBox.explain(filter, filterError) : this.#result(filter)}
      <footer class="status" ?hidden=${Boolean(error) && !busy}>
        ${
          busy
            ? html`${working("Searching…")} <button class="late" @click=${this.#stop}>Stop</button>`
            : html`<p role="status">${count(found?.entities.length ?? 0, "row")}</p>`
        }
        ${this.#planLine()}
        <span class="spacer"></span>
        ${pager(busy ? null : (found?.next ?? null))}
      </footer>`;
  }

  /** @param {string} filter */
  #result(filter) {
    const { error, busy, value: found } = this.#search;
    if (error && !busy) {
      return hasStatus(error, 404)
        ? emptyState("There is no such table", "It may have been deleted, or belong to another account.")
        : errorBox(error, this.#reload);
    }
    if (found?.entities.length) {
      return this.#grid.render(found, busy);
    }
    if (busy) {
      return html`<div class="empty"></div>`;
    }
    if (!found?.finished) {
      return emptyState("Stopped", "No row had matched yet.");
    }
    if (currentRoute().partition) {
      return emptyState("No more rows", "The page before this one was the last.");
    }
    const clear = html`<a href=${href({ table: this.#table.name })}>Clear the filter</a>`;
    return filter
      ? emptyState(
          "No row matches",
          "Names and text are case-sensitive, and a value must have the property's type.",
          clear,
        )
      : emptyState("This table is empty", "Add an entity, or import a file.");
  }

  #planLine() {
    const plan = this.#plan.busy ? null : this.#plan.value;
    return plan
      ? html`<p class="plan"><span class="hint">Plan</span> ${plan.plan}</p>
          <p class="plan">
            <span class="hint">On Azure</span>
            <span class=${plan.azure.endsWith("scan") ? "badge warning" : "badge good"}
              >${plan.azure.replace("-", " ")}</span
            >
          </p>`
      : nothing;
  }

  #reload = () => {
    const { filter, partition, row } = currentRoute();
    /** @type {Continuation | null} */
    const from = partition ? { partition, row } : null;
    this.#foundSoFar = NOTHING_YET;
    this.#search.run(async (signal) => {
      for await (const found of searchPage(this.#table.rows, filter, from, signal)) {
        this.#learn(found.columns);
        this.#search.value = this.#foundSoFar = found;
        redraw();
      }
      return this.#foundSoFar;
    });
  };

  /**
   * Puts columns in the order in which they were first seen, or they would jump about: an update sorts a row's properties.
   *
   * @param {Column[]} columns
   */
  #learn(columns) {
    columns.forEach(({ name, types: [type] }) => this.#typeByProperty.set(name, type));
    const places = new Map([...this.#typeByProperty.keys()].map((name, place) => [name, place]));
    columns.sort((one, other) => (places.get(one.name) ?? 0) - (places.get(other.name) ?? 0));
  }

  #stop = () => {
    this.#search.stop();
    this.#search.value = this.#foundSoFar;
    this.#search.error = undefined;
    redraw();
  };

  #add = () =>
    editing(({ Editor }) =>
      Editor.add(this.#table.rows, { partitionKey: "", rowKey: "", properties: [] }, this.#reload),
    );
}
