// Help with typing a filter. The server is what parses it.

import { TYPES } from "./types.js";

/** @typedef {{label: string, hint: string, insertion: string}} Suggestion a bar in its insertion marks the cursor */

const TOKEN = /[\p{L}\p{N}_.]*'[^']*(?:''[^']*)*'?|[\p{L}\p{N}\p{M}_.-]+|\S/gu;
const SUGGESTIONS_MAX = 12;

const OPERATORS = { eq: "=", ne: "≠", gt: ">", ge: "≥", lt: "<", le: "≤" };

/**
 * What may come next, and where the word that it would complete starts.
 *
 * @param {string} before the text up to the cursor
 * @param {Map<string, string>} typeByProperty
 * @returns {{start: number, suggestions: Suggestion[]}}
 */
export function suggest(before, typeByProperty) {
  const word = /[\p{L}\p{N}\p{M}_]*$/u.exec(before)?.[0] ?? "";
  const start = before.length - word.length;
  const inQuotes = before.split("'").length % 2 === 0;
  const afterGap = /(^|[\s(])$/.test(before.slice(0, start));
  const candidates = inQuotes || !afterGap ? [] : after(before.slice(0, start).match(TOKEN) ?? [], typeByProperty);
  const suggestions = candidates.filter(({ label }) => label.toLowerCase().startsWith(word.toLowerCase()));
  return { start, suggestions: suggestions.slice(0, SUGGESTIONS_MAX) };
}

/**
 * The server's complaint about a filter, without its copy of the filter, and the token at fault if it names a place.
 *
 * @param {string} filter
 * @param {string} message
 * @returns {{message: string, span: {start: number, end: number} | null}}
 */
export function locateError(filter, message) {
  const tokens = [...filter.matchAll(TOKEN)].map(({ index, 0: text }) => ({ start: index, end: index + text.length }));
  const literal = /^(Unrecognized .*?) at '(\d+)' in '/s.exec(message);
  if (literal) {
    return { message: `${literal[1]}.`, span: tokens.find(({ end }) => end > Number(literal[2])) ?? null };
  }
  // The position is just past the token.
  const syntax = /^([\w ]+ at position (\d+)) in '/.exec(message);
  if (syntax) {
    return { message: `${syntax[1]}.`, span: tokens.findLast(({ start }) => start < Number(syntax[2])) ?? null };
  }
  return { message, span: null };
}

/**
 * @param {string[]} tokens
 * @param {Map<string, string>} typeByProperty
 * @returns {Suggestion[]}
 */
function after(tokens, typeByProperty) {
  const [last = "(", second = "("] = tokens.toReversed();
  const startsCondition = (/** @type {string} */ token) => ["(", "and", "or", "not"].includes(token);
  if (startsCondition(last)) {
    return [...typeByProperty].map(([name, type]) => ({ label: name, hint: type, insertion: `${name} |` }));
  }
  if (Object.hasOwn(OPERATORS, last)) {
    const type = typeByProperty.get(second) ?? "String";
    const literals = type === "Boolean" ? ["true|", "false|"] : [TYPES[type].literal];
    return literals
      .filter((literal) => literal !== "|")
      .map((literal) => ({ label: literal.replace(/\|$/, "").replace("|", "…"), hint: type, insertion: literal }));
  }
  const words = startsCondition(second) ? OPERATORS : { and: "", or: "" };
  return Object.entries(words).map(([label, hint]) => ({ label, hint, insertion: `${label} |` }));
}
