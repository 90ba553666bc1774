/** An error that stops a lab. Its message has the text key `failure.<kind>`. */
export class Failure extends Error {
  /** @type {Set<string>} URLs whose HTTP cache entry may be corrupt. */
  static suspectUrls = new Set();

  /** @param {string} kind @param {string} detail */
  constructor(kind, detail = "") {
    super(detail);
    this.kind = kind;
  }

  /** @param {string} url @param {string} kind @param {unknown} [cause] */
  static damaged(url, kind = "damaged", cause = undefined) {
    Failure.suspectUrls.add(url);
    return new Failure(kind, cause ? `${url}: ${cause}` : url);
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Failure ? error : new Failure("crash", String(error));
  }
}

/** @param {unknown} error */
export const getFailureKey = (error) => `failure.${Failure.from(error).kind}`;
