/** @template T @param {Values} object @param {(value: any) => T} callback */
export const mapValues = (object, callback) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, callback(value)]));
