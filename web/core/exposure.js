// Decides where a value may go, from its `exposure` and `private_with`; see pyml/params/base.py.

/** Each level includes those before it. */
const LEVELS = ["stream", "memory", "storage_on_request", "storage", "link_on_request", "link"];

/** An unknown or missing exposure allows nothing. @param {Param} param @param {Exposure} level */
export const allowsExposure = (param, level) =>
  LEVELS.indexOf(param.exposure) >= LEVELS.indexOf(level);

/** Whether the value that `private_with` names is set. @param {Param} param @param {Values} values */
export function hasPrivateSource(param, values) {
  const source = values[param.private_with];
  return Boolean(source) && source.length !== 0;
}

/** @param {Param} param @param {Values} values @param {boolean} includesPrivate By user request. */
export function canLink(param, values, includesPrivate) {
  if (includesPrivate) return allowsExposure(param, "link_on_request");
  return allowsExposure(param, "link") && !hasPrivateSource(param, values);
}

/** An assignment is a link, so it can lock only what a link can hold. @param {Param} param */
export const canLock = (param) => allowsExposure(param, "link_on_request");

/** Stored, but never in the address bar. @param {Param} param */
export const isPrivate = (param) =>
  allowsExposure(param, "storage") && !allowsExposure(param, "link");

/** @param {Param} param */
export const needsStorageConsent = (param) => param.exposure === "storage_on_request";
