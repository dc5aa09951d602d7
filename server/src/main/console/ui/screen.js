// Views keep their state in plain fields, and call redraw when it changes. The library then patches what differs.

import { render } from "./lit.js";

/** @typedef {{render(): unknown}} View */

/** @type {Map<HTMLElement, View>} */
const shown = new Map();

/**
 * @param {View} view
 * @param {HTMLElement} container
 */
export function show(view, container) {
  shown.set(container, view);
  redraw();
}

/** @param {HTMLElement} container */
export function hide(container) {
  shown.delete(container);
  container.remove();
}

/** Brings the page up to date at once, so that the caller can go on to move the focus. */
export function redraw() {
  shown.forEach((view, container) => render(view.render(), container));
}

/**
 * The value of the control that an event came from.
 *
 * @param {Event} event
 */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/**
 * A listener for a form's submit event, which hands over the values of its named controls.
 *
 * @param {(values: Record<string, string>) => unknown} action
 */
export function onSubmit(action) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const entries = [...new FormData(/** @type {HTMLFormElement} */ (event.target))];
    action(Object.fromEntries(entries.map(([name, value]) => [name, String(value)])));
  };
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function focus(selector, within = document) {
  /** @type {HTMLElement | null} */ (within.querySelector(selector))?.focus();
}
