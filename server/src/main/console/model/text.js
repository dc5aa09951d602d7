// Text and amounts as people read them.

/** Control characters, halves of surrogate pairs, and the marks that hide in text or reorder it. */
const HIDDEN = /[\p{Cc}\p{Cs}\u200b\u2028-\u202e\u2066-\u2069\ufeff]/gu;

/** @type {Record<string, string>} */
const SHORT_ESCAPES = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const NUMBER = new Intl.NumberFormat("en");
const ROUNDED = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {string} text */
export function hasHiddenCharacters(text) {
  return text.search(HIDDEN) >= 0;
}

/**
 * On one line, with an escape for each character that would not show.
 *
 * @param {string} text
 */
export function visible(text) {
  return text.replace(
    HIDDEN,
    (hidden) => SHORT_ESCAPES[hidden] ?? `\\u${hidden.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** @param {string} text */
export function quoted(text) {
  return visible(JSON.stringify(text));
}

/** @param {import("./entity.js").Key} key */
export function keyText(key) {
  return `${quoted(key.partitionKey)}, ${quoted(key.rowKey)}`;
}

/** @param {number} number */
export function rounded(number) {
  return ROUNDED.format(number);
}

/**
 * @param {number} number
 * @param {string} noun in the singular
 */
export function count(number, noun) {
  return `${NUMBER.format(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function size(bytes) {
  const power = bytes < 1 ? 0 : Math.min(4, Math.floor(Math.log10(bytes) / 3));
  return `${rounded(bytes / 1000 ** power)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}
