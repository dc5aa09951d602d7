// Small pieces of markup that many views share.

import { html, nothing } from "./lit.js";

/**
 * @param {Error | undefined} error
 * @param {() => unknown} [retry]
 */
export function errorBox(error, retry) {
  return error
    ? html`<div class="alert" role="alert">
        <p>${error.message.replace(/^[a-z]/, (initial) => initial.toUpperCase())}</p>
        ${retry ? html`<button type="button" @click=${retry}>Try again</button>` : nothing}
      </div>`
    : nothing;
}

/**
 * @param {string} title
 * @param {unknown} explanation
 * @param {unknown} [actions]
 */
export function emptyState(title, explanation, actions = nothing) {
  return html`<div class="empty">
    <h2>${title}</h2>
    <p>${explanation}</p>
    <div class="actions">${actions}</div>
  </div>`;
}

/** @param {string} text */
export function working(text) {
  return html`<p class="working" role="status">${text}</p>`;
}

/**
 * @param {string} label
 * @param {string} target
 * @param {boolean} isCurrent
 */
export function tab(label, target, isCurrent) {
  return html`<a href=${target} aria-current=${isCurrent ? "page" : nothing}>${label}</a>`;
}

/** @param {Record<string, string>} labelByValue */
export function options(labelByValue) {
  return Object.entries(labelByValue).map(([value, label]) => html`<option value=${value}>${label}</option>`);
}
