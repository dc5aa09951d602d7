/** @import { Entity, Property } from "../model/entity.js" */
import { changedNames } from "../model/draft.js";
import { propertyOf } from "../model/entity.js";
import { quoted } from "../model/text.js";
import { html } from "../ui/lit.js";

/**
 * Shows what somebody else did to an entity while it was being edited.
 *
 * @param {Entity} seen
 * @param {Entity} mine
 * @param {Entity} current
 * @param {() => void} onContinue
 */
export function conflictBox(seen, mine, current, onContinue) {
  const changed = changedNames(seen, current);
  return html`<div class="alert conflict" role="alert">
    <p><strong>Conflict.</strong> This entity has been written since you opened it. Nothing was saved.</p>
    <table ?hidden=${changed.length === 0}>
      <tr>
        <th scope="col">Property</th>
        <th scope="col">Before</th>
        <th scope="col">Now</th>
        <th scope="col">Yours</th>
      </tr>
      ${changed.map(
        (name) =>
          html`<tr>
            <th scope="row">${name}</th>
            ${[seen, current, mine].map((version) => html`<td>${valueOf(propertyOf(version, name))}</td>`)}
          </tr>`,
      )}
    </table>
    <p>
      ${
        changed.length === 0
          ? "Its values are the same as they were."
          : "Continuing takes these properties as they are now, and keeps your edits to the others."
      }
    </p>
    <button type="button" @click=${onContinue}>Continue from the current version</button>
  </div>`;
}

/** @param {Property | undefined} property */
function valueOf(property) {
  if (!property) {
    return html`<i class="hint">absent</i>`;
  }
  return html`<code>${property.type === "String" ? quoted(property.text) : property.text}</code>
    <small>${property.type}</small>`;
}
