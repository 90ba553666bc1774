/** Return all of the learner's sources as one text, or "" if none runs. @param {Code} [code] */
export const joinSources = (code) => [code?.algorithm, code?.source].filter(Boolean).join("\n");

/** In a program's output, it encloses the JSON of a figure or table; see execution/console.py. */
export const RECORD_MARK = "\x1e";
