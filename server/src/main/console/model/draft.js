// An entity while it is edited: fields that hold what was typed, and what is wrong with them.

/** @import { Entity, Property } from "./entity.js" */
import { propertyOf, SYSTEM_PROPERTIES } from "./entity.js";
import { hasHiddenCharacters, quoted } from "./text.js";
import { TYPES } from "./types.js";

/** A String that is typed as in JSON, since a text box would change its carriage returns and hide much else. */
export const ESCAPED = "String, escaped";

/** @typedef {Property} Field its type may also be ESCAPED */

/**
 * @param {Property} property
 * @returns {Field}
 */
export function fieldOf(property) {
  const hides = hasHiddenCharacters(property.text.replace(/[\n\t]/g, ""));
  return hides ? retyped(property, ESCAPED) : { ...property };
}

/**
 * Keeps the text whatever the type, since the arrow keys choose every type on the way to the one that is wanted.
 *
 * @param {Field} field
 * @param {string} type
 * @returns {Field}
 */
export function retyped(field, type) {
  const text = unescaped(field) ?? field.text;
  return { name: field.name, type, text: type === ESCAPED ? quoted(text) : text };
}

/** @param {Field} field */
export function isBlank(field) {
  return field.name === "" && field.text === "";
}

/**
 * @param {Field} field
 * @returns {Property}
 */
export function propertyFrom(field) {
  const type = field.type === ESCAPED ? "String" : field.type;
  const text = type === "Boolean" ? String(/^(true|1)$/i.test(field.text.trim())) : (unescaped(field) ?? field.text);
  return { name: nameOf(field), type, text: type === "String" ? text : text.trim() };
}

/**
 * @param {Field} field
 * @param {Field[]} all
 * @returns {string} empty if there is none
 */
export function problemOf(field, all) {
  const { name, type, text } = propertyFrom(field);
  if (isBlank(field)) {
    return "";
  }
  if (!/^[\p{L}\p{Nl}_][\p{L}\p{Nl}\p{Nd}\p{Pc}\p{Mn}\p{Mc}\p{Cf}]{0,254}$/u.test(name)) {
    return "A name has up to 255 letters, digits and underscores, and starts with no digit.";
  }
  if (SYSTEM_PROPERTIES.includes(name) || all.find((other) => nameOf(other) === name) !== field) {
    return `There is already a property called ${name}.`;
  }
  if (unescaped(field) === null) {
    return String.raw`Write it in double quotes, as in JSON: "one\r\ntwo".`;
  }
  return TYPES[type].accepts(text) ? "" : TYPES[type].rule;
}

/**
 * @param {string} key
 * @returns {string} empty if there is none
 */
export function problemOfKey(key) {
  const legal = key.length <= 1024 && !/[/\\#?\p{Cc}\p{Cs}]/u.test(key);
  return legal ? "" : "A key has up to 1,024 characters, and no / \\ # ? or control character.";
}

/**
 * The names of the properties that differ between two versions.
 *
 * @param {Entity} before
 * @param {Entity} after
 */
export function changedNames(before, after) {
  const names = new Set([...before.properties, ...after.properties].map((property) => property.name));
  return [...names].filter((name) => {
    const [one, other] = [propertyOf(before, name), propertyOf(after, name)];
    return one?.type !== other?.type || one?.text !== other?.text;
  });
}

/**
 * The properties of `mine`, but for those that somebody else has changed since `seen`, which are as in `current`.
 *
 * @param {Entity} seen
 * @param {Entity} mine
 * @param {Entity} current
 */
export function rebased(seen, mine, current) {
  const theirs = changedNames(seen, current);
  const names = new Set([...mine.properties.map((property) => property.name), ...theirs]);
  return [...names].flatMap((name) => propertyOf(theirs.includes(name) ? current : mine, name) ?? []);
}

/**
 * Without the spaces around it. `trim` would also take a final U+FEFF, which a name may have.
 *
 * @param {Field} field
 */
function nameOf(field) {
  return field.name.replace(/^ +| +$/g, "");
}

/**
 * @param {Field} field
 * @returns {string | null} null if its escapes are malformed
 */
function unescaped(field) {
  if (field.type !== ESCAPED) {
    return field.text;
  }
  try {
    const value = JSON.parse(field.text);
    return typeof value === "string" ? value : null;
  } catch {
    return null;
  }
}
