// Validates the types of values from links and files. Python validates their ranges.
import { Picture } from "./wire.js";

/** @typedef {(value: any, param: Param) => boolean} Check */

/** @param {Check} check @returns {Check} */
const makeListCheck = (check) => (value, param) =>
  Array.isArray(value) && value.every((entry) => check(entry, param));

/** @param {Check} check @returns {Check} */
const makeNamedListCheck = (check) =>
  makeListCheck((pair, param) => Array.isArray(pair) && isString(pair[0]) && check(pair[1], param));

const isNumber = (/** @type {unknown} */ value) => Number.isFinite(value);
const isString = (/** @type {unknown} */ value) => typeof value === "string";
const isBoolean = (/** @type {unknown} */ value) => typeof value === "boolean";
const isPicture = (/** @type {unknown} */ value) => value instanceof Picture;
/** @type {Check} */
const isOption = (value, param) => param.options.includes(value);
const isMatrix = makeListCheck(makeListCheck(isNumber));

/** @type {Record<string, Check>} */
const CHECKS = {
  Number: isNumber,
  Integer: isNumber,
  Steps: isNumber,
  Toggle: isBoolean,
  Seal: isBoolean,
  Choice: isOption,
  Language: isOption,
  Writing: isString,
  Writings: makeListCheck(isString),
  Points: (value, param) => isMatrix(value, param) && value.length <= param.limit,
  Numbers: (value, param) => (param.width ? isMatrix : makeListCheck(isNumber))(value, param),
  Strokes: makeListCheck(isMatrix),
  Frame: isPicture,
  Snapshots: makeNamedListCheck(makeListCheck(isPicture)),
  Files: makeNamedListCheck(isPicture),
};

/** @param {Param} param @param {unknown} value */
function isWellFormed(param, value) {
  if (value === null) return param.type === "Steps" || param.default === undefined;
  return value !== undefined && (CHECKS[param.type]?.(value, param) ?? true);
}

/** @param {Param[]} params @param {Values} input */
export function validateValues(params, input) {
  /** @type {Values} */
  const values = {};
  /** @type {string[]} */
  const invalidNames = [];
  for (const [name, value] of Object.entries(input)) {
    const param = params.find((candidate) => candidate.name === name);
    if (param && isWellFormed(param, value)) values[name] = value;
    else invalidNames.push(name);
  }
  return { values, invalidNames };
}
