/** @import { Continuation } from "../api/rows.js" */
import { html } from "../ui/lit.js";
import { currentRoute, navigate } from "../ui/route.js";

/** @type {Continuation} */
const FIRST = { partition: "", row: "" };

/**
 * A page starts at a key, so it costs the same wherever it is. The service pages only forward, so the way back is kept in
 * the browser's history.
 *
 * @param {Continuation | null} next
 */
export function pager(next) {
  const route = currentRoute();
  /** @type {Continuation[]} */
  const trail = history.state?.trail ?? [];
  const here = { partition: route.partition, row: route.row };

  /**
   * The button is not disabled outright, which would take the focus from it each time that a page loads.
   *
   * @param {string} label
   * @param {Continuation | null | undefined} start
   * @param {Continuation[]} newTrail
   */
  const button = (label, start, newTrail) =>
    html`<button aria-disabled=${!start} @click=${() => start && navigate({ ...route, ...start }, { trail: newTrail })}>
      ${label}
    </button>`;

  return html`<nav class="actions" aria-label="Pages">
    ${button("First", route.partition ? FIRST : null, [])} ${button("Previous", trail.at(-1), trail.slice(0, -1))}
    ${button("Next", next, [...trail, here])}
  </nav>`;
}
