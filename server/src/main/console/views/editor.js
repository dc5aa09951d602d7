/** @import { Rows } from "../api/rows.js" */
/** @import { Entity, StoredEntity } from "../model/entity.js" */
/** @import { Form } from "../ui/dialog.js" */
import { hasStatus } from "../api/client.js";
import { rebased } from "../model/draft.js";
import { keyText } from "../model/text.js";
import { ask, Dialog } from "../ui/dialog.js";
import { html, nothing } from "../ui/lit.js";
import { focus, redraw } from "../ui/screen.js";
import { toast } from "../ui/toast.js";
import { conflictBox } from "./conflict.js";
import { EntityForm } from "./entity-form.js";

/** The dialog in which an entity is added or changed. */
export class Editor {
  #dialog = new Dialog(() => this.#describe(), "editor");
  #rows;
  #form;
  #onChange;

  /** The version that the form started from, or null for a new entity. */
  #seen;

  /** @type {StoredEntity | undefined} somebody else's version, which a save ran into */
  #conflicting;

  /**
   * @param {Rows} rows
   * @param {Entity} start
   * @param {StoredEntity | null} seen
   * @param {() => void} onChange is told when the table has changed
   */
  constructor(rows, start, seen, onChange) {
    this.#rows = rows;
    this.#form = new EntityForm(start, seen !== null);
    this.#seen = seen;
    this.#onChange = onChange;
  }

  /**
   * @param {Rows} rows
   * @param {Entity} start
   * @param {() => void} onChange
   */
  static add(rows, start, onChange) {
    new Editor(rows, start, null, onChange).#dialog.open();
  }

  /**
   * @param {Rows} rows
   * @param {StoredEntity} entity
   * @param {() => void} onChange
   */
  static edit(rows, entity, onChange) {
    new Editor(rows, entity, entity, onChange).#dialog.open();
  }

  /** @returns {Form} */
  #describe() {
    const [seen, current] = [this.#seen, this.#conflicting];
    if (!seen) {
      return { title: "Add entity", body: this.#form.render(), action: "Add", submit: () => this.#save() };
    }
    const conflict =
      current && conflictBox(seen, this.#form.entity(), current, () => this.#continueFrom(seen, current));
    return {
      title: "Edit entity",
      body: html`${conflict ?? nothing} ${this.#form.render()}
        <p class="hint">Last written at ${seen.timestamp}</p>`,
      action: "Save",
      submit: () => this.#save(),
      disabled: current !== undefined,
      otherActions: html`<button type="button" @click=${() => this.#clone()}>Clone</button>
        <button type="button" class="danger" @click=${() => this.#delete(seen)}>Delete</button>`,
    };
  }

  async #save() {
    if (!this.#form.check()) {
      return false;
    }
    const [seen, entity] = [this.#seen, this.#form.entity()];
    try {
      await (seen ? this.#rows.replace(seen, entity) : this.#rows.insert(entity));
    } catch (error) {
      if (seen && hasStatus(error, 412)) {
        this.#conflicting = await this.#rows.get(seen);
        this.#onChange();
        redraw();
        focus(".conflict button");
        return false;
      }
      if (hasStatus(error, 409)) {
        throw new Error("An entity with these keys exists already. Nothing was saved.");
      }
      throw hasStatus(error, 404) && error.code === "ResourceNotFound"
        ? new Error("Conflict: this entity has been deleted since you opened it. Clone adds it again.")
        : error;
    }
    toast(`${seen ? "Saved" : "Added"} ${keyText(entity)}.`);
    this.#onChange();
    return true;
  }

  /**
   * @param {StoredEntity} seen
   * @param {StoredEntity} current
   */
  #continueFrom(seen, current) {
    this.#form = new EntityForm({ ...current, properties: rebased(seen, this.#form.entity(), current) }, true);
    this.#seen = current;
    this.#conflicting = undefined;
    redraw();
    focus(".editor footer .primary");
  }

  #clone() {
    this.#dialog.close();
    Editor.add(this.#rows, this.#form.entity(), this.#onChange);
    focus(".editor[open] [name=rowKey]");
  }

  /** @param {StoredEntity} seen */
  #delete(seen) {
    askToDeleteEntity(this.#rows, seen, this.#onChange, () => this.#dialog.close());
  }
}

/**
 * @param {Rows} rows
 * @param {StoredEntity} seen
 * @param {() => void} onChange is told when the table has changed, by whomever
 * @param {() => void} [onDeleted]
 */
export function askToDeleteEntity(rows, seen, onChange, onDeleted) {
  ask({
    title: "Delete this entity?",
    body: html`<p><code>${keyText(seen)}</code></p>`,
    action: "Delete the entity",
    destroys: true,
    async submit() {
      await rows
        .delete(seen)
        .catch((error) => {
          throw hasStatus(error, 412)
            ? new Error("Conflict: this entity has changed since you saw it, so it was not deleted. Look at it again.")
            : error;
        })
        .finally(onChange);
      toast(`Deleted ${keyText(seen)}.`);
      onDeleted?.();
    },
  });
}
