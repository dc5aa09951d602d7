/** @import { Field } from "../model/draft.js" */
/** @import { Entity } from "../model/entity.js" */
import { ESCAPED, fieldOf, isBlank, problemOf, problemOfKey, propertyFrom, retyped } from "../model/draft.js";
import { TYPES } from "../model/types.js";
import { html, keyed, live, nothing } from "../ui/lit.js";
import { focus, redraw, valueOf } from "../ui/screen.js";

const FIELD_TYPES = Object.keys(TYPES).toSpliced(1, 0, ESCAPED);

/** The keys and typed properties of an entity. A value is read from its box only when it is typed in. */
export class EntityForm {
  #key;
  #fields;
  #hasFixedKey;

  /** Problems are shown from the first attempt to save, rather than while a value is half typed. */
  #showsProblems = false;

  /**
   * @param {Entity} entity
   * @param {boolean} hasFixedKey
   */
  constructor(entity, hasFixedKey) {
    this.#key = { partitionKey: entity.partitionKey, rowKey: entity.rowKey };
    this.#fields = entity.properties.length > 0 ? entity.properties.map(fieldOf) : [blankField()];
    this.#hasFixedKey = hasFixedKey;
  }

  /** @returns {Entity} */
  entity() {
    return { ...this.#key, properties: this.#fields.filter((field) => !isBlank(field)).map(propertyFrom) };
  }

  /** Says whether all is well, and moves the focus to the first problem if not. */
  check() {
    this.#showsProblems = true;
    redraw();
    focus(".editor[open] [aria-invalid=true]");
    return (
      !Object.values(this.#key).some(problemOfKey) && !this.#fields.some((field) => problemOf(field, this.#fields))
    );
  }

  render() {
    return html`<div class="pair">
        ${this.#keyInput("PartitionKey", "partitionKey")} ${this.#keyInput("RowKey", "rowKey")}
      </div>
      <div class="fields">${this.#fields.map((field, index) => keyed(field, this.#row(field, index)))}</div>
      <button type="button" class="add-field" @click=${this.#addField}>Add property</button>`;
  }

  /**
   * @param {string} label
   * @param {"partitionKey" | "rowKey"} part
   */
  #keyInput(label, part) {
    const problem = problemOfKey(this.#key[part]);
    return html`<label>
      ${label}
      <input
        name=${part}
        class="code"
        ?readonly=${this.#hasFixedKey}
        aria-invalid=${problem !== ""}
        .value=${live(this.#key[part])}
        @input=${change((text) => (this.#key[part] = text))}
      />
      ${problem ? html`<small class="problem">${problem}</small>` : nothing}
    </label>`;
  }

  /**
   * @param {Field} field
   * @param {number} index
   */
  #row(field, index) {
    const problem = this.#showsProblems ? problemOf(field, this.#fields) : "";
    const name = field.name || `property ${index + 1}`;
    return html`<div class="field">
      <input
        aria-label="Name of property ${index + 1}"
        placeholder="Name"
        .value=${field.name}
        @input=${change((text) => (field.name = text))}
      />
      <select aria-label="Type of ${name}" @change=${change((type) => Object.assign(field, retyped(field, type)))}>
        ${FIELD_TYPES.map((type) => html`<option ?selected=${type === field.type}>${type}</option>`)}
      </select>
      ${valueInput(field, `Value of ${name}`, problem !== "")}
      <button type="button" class="quiet" aria-label="Remove ${name}" @click=${() => this.#remove(index)}>✕</button>
      ${problem ? html`<small class="problem" role="alert">${problem}</small>` : nothing}
    </div>`;
  }

  #addField = () => {
    this.#fields.push(blankField());
    redraw();
    focus(".editor[open] .field:last-of-type input");
  };

  /** @param {number} index */
  #remove(index) {
    this.#fields.splice(index, 1);
    redraw();
    focus(".editor[open] .add-field");
  }
}

/** @returns {Field} */
function blankField() {
  return { name: "", type: "String", text: "" };
}

/** @param {(value: string) => unknown} apply */
function change(apply) {
  return (/** @type {Event} */ event) => {
    apply(valueOf(event));
    redraw();
  };
}

/**
 * Numbers and dates are typed as text, since the browser's own boxes for them would round them.
 *
 * @param {Field} field
 * @param {string} label
 * @param {boolean} invalid
 */
function valueInput(field, label, invalid) {
  const onInput = change((text) => (field.text = text));
  if (field.type === "Boolean") {
    return html`<select aria-label=${label} aria-invalid=${invalid} @change=${onInput}>
      ${["true", "false"].map((truth) => html`<option ?selected=${truth === propertyFrom(field).text}>${truth}</option>`)}
    </select>`;
  }
  if (["String", ESCAPED, "Binary"].includes(field.type)) {
    return html`<textarea
      class="code"
      rows="1"
      aria-label=${label}
      aria-invalid=${invalid}
      placeholder=${TYPES[field.type]?.example ?? ""}
      .value=${live(field.text)}
      @input=${onInput}
    ></textarea>`;
  }
  return html`<input
    class="code"
    aria-label=${label}
    aria-invalid=${invalid}
    placeholder=${TYPES[field.type].example}
    .value=${live(field.text)}
    @input=${onInput}
  />`;
}
