// A lab's values as the query of a link. docs/classroom.md describes both versions.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { decodeBase64, encodeBase64 } from "../../core/base64.js";
import { isEqual } from "../../core/equality.js";
import { allowsExposure, canLink } from "../../core/exposure.js";
import { computeFingerprint } from "../../core/fingerprint.js";
import { revivePictures, toJson } from "../../core/json.js";
import { validateValues } from "../../core/validation.js";
import { parseAssignment } from "./assignment.js";

const MAX_PLAIN_LENGTH = 300;
const MAX_UNPACKED_BYTES = 4_000_000;
const STRING_TYPES = ["Choice", "Language", "Writing"];

/** Return the non-default values that a link may hold. @param {Param[]} params @param {Values} values @param {boolean} includesPrivate */
export function selectLinkedValues(params, values, includesPrivate) {
  const linked = params.filter((param) => {
    // Other values depend on the language, and the recipient's default language may differ.
    const isChanged =
      param.type === "Language" || !isEqual(values[param.name], param.default ?? null);
    return isChanged && canLink(param, values, includesPrivate);
  });
  return Object.fromEntries(linked.map(({ name }) => [name, values[name]]));
}

/** @param {Param[]} params @param {Values} values From `selectLinkedValues`. @param {Assignment} [assignment] */
export function encodeQuery(params, values, assignment) {
  const entries = new URLSearchParams();
  for (const { name, type } of params.filter(({ name }) => name in values)) {
    entries.set(name, STRING_TYPES.includes(type) ? values[name] : toJson(values[name]));
  }
  if (assignment) entries.set("assignment", JSON.stringify({ ...assignment, start: undefined }));
  if (!String(entries)) return entries;
  const isShort = String(entries).length <= MAX_PLAIN_LENGTH && !assignment;
  const body = isShort ? entries : new URLSearchParams({ packed: packEntries([...entries]) });
  // The checksum comes first, so that it survives truncation.
  return new URLSearchParams([["v", "2"], ["check", computeChecksum(body)], ...body]);
}

/** @param {Param[]} params @param {URLSearchParams} query @returns {Setup & {notice?: Notice}} */
export function decodeQuery(params, query) {
  const body = new URLSearchParams(query);
  const [version, checksum] = [body.get("v"), body.get("check")];
  body.delete("v");
  body.delete("check");
  if (Number(version) > 2) return { values: {}, notice: { key: "link.newer" } };
  try {
    const isHandwritten = [null, "1"].includes(version) && checksum === null;
    if (isHandwritten) return decodeEntries(params, body, false);
    if (version !== "2" || checksum !== computeChecksum(body))
      throw new Error("cut off or altered");
    const packed = body.get("packed");
    const entries = packed === null ? body : new URLSearchParams(unpackEntries(packed));
    return decodeEntries(params, entries, true);
  } catch {
    return { values: {}, notice: { key: "link.damaged" } };
  }
}

/** @param {Param[]} params @param {URLSearchParams} entries @param {boolean} hasChecksum */
function decodeEntries(params, entries, hasChecksum) {
  const json = hasChecksum && entries.get("assignment");
  if (json) entries.delete("assignment");
  const level = hasChecksum ? "link_on_request" : "link";
  const allowed = params.filter((param) => allowsExposure(param, level));
  const parsed = [...entries].map(([name, text]) => {
    const param = allowed.find((candidate) => candidate.name === name);
    return [name, param && parseValue(param, text)];
  });
  const { values, invalidNames } = validateValues(allowed, Object.fromEntries(parsed));
  const names = invalidNames.join(", ");
  return {
    values,
    assignment: json ? parseAssignment(JSON.parse(json)) : undefined,
    notice: invalidNames.length ? { key: "link.unreadable", args: { names } } : undefined,
  };
}

/** @param {Param} param @param {string} json */
function parseValue(param, json) {
  if (STRING_TYPES.includes(param.type)) return json;
  if (["Toggle", "Seal"].includes(param.type) && /^[01]$/.test(json)) return json === "1";
  const isBareList = param.type === "Numbers" && !json.startsWith("[");
  try {
    const value = revivePictures(JSON.parse(isBareList ? `[${json}]` : json));
    if (param.type !== "Points") return value;
    return value.map((/** @type {number[]} */ row) => (row.length === 3 ? [...row, 0] : row));
  } catch {
    return undefined;
  }
}

/** Hashes the decoded entries, since mail clients may re-escape a link. @param {URLSearchParams} body */
const computeChecksum = (body) => computeFingerprint(JSON.stringify([...body]));

/** @param {string[][]} entries */
function packEntries(entries) {
  return encodeBase64(deflateSync(strToU8(JSON.stringify(entries))), true);
}

/** @param {string} packed @returns {string[][]} */
function unpackEntries(packed) {
  const deflated = decodeBase64(packed, true);
  return JSON.parse(strFromU8(inflateSync(deflated, { out: new Uint8Array(MAX_UNPACKED_BYTES) })));
}
