/**
 * @typedef {object} Type
 * @property {(text: string) => boolean} accepts
 * @property {string} rule what it accepts, in words
 * @property {string} example
 * @property {string} literal the start of a value in a filter, with a bar where the cursor goes
 */

const DATE_TIME = /^(?<day>\d{4}-\d\d-\d\d)(T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,7})?)?(Z|[-+]\d\d:\d\d)?)?$/;

/** @type {Record<string, Type>} */
export const TYPES = {
  String: {
    accepts: (text) => text.length <= 32 * 1024,
    rule: "A String has at most 32,768 characters.",
    example: "",
    literal: "'|'",
  },
  Int32: {
    accepts: (text) => isInteger(text, 32),
    rule: "An Int32 is a whole number from -2147483648 to 2147483647.",
    example: "42",
    literal: "|",
  },
  Int64: {
    accepts: (text) => isInteger(text, 64),
    rule: "An Int64 is a whole number from -9223372036854775808 to 9223372036854775807.",
    example: "9007199254740993",
    literal: "|L",
  },
  Double: {
    accepts: (text) =>
      /^(NaN|-?Infinity)$/.test(text) || (/^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text) && isFinite(+text)),
    rule: "A Double is a number such as 1.5 or 2e-3, or NaN, Infinity or -Infinity.",
    example: "1.5",
    literal: "|.0",
  },
  Boolean: {
    accepts: (text) => text === "true" || text === "false",
    rule: "A Boolean is true or false.",
    example: "true",
    literal: "true|",
  },
  DateTime: {
    accepts: (text) => isDay(DATE_TIME.exec(text)?.groups?.day ?? ""),
    rule: "A DateTime is like 2024-05-06T07:08:09.1234567Z, from the year 1601, with up to seven decimals.",
    example: "2024-05-06T07:08:09.1234567Z",
    literal: "datetime'|'",
  },
  Guid: {
    accepts: (text) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text),
    rule: "A Guid has 32 hexadecimal digits, in groups of 8, 4, 4, 4 and 12.",
    example: "00000000-0000-0000-0000-000000000000",
    literal: "guid'|'",
  },
  Binary: {
    accepts: (text) => text.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(text),
    rule: "A Binary is written in base64.",
    example: "base64",
    literal: "X'|'",
  },
};

/**
 * @param {string} text
 * @param {number} bits
 */
function isInteger(text, bits) {
  return /^[-+]?\d+$/.test(text) && BigInt.asIntN(bits, BigInt(text)) === BigInt(text);
}

/** @param {string} day as 2024-05-06 */
function isDay(day) {
  return day >= "1601" && new Date(day).toJSON()?.startsWith(day) === true;
}
