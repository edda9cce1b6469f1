/** An error with a sentence for the user, and the service's code or one of the add-on's. */
export class Failure extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * For calls that nobody waits on: the tab already says when the service is away.
 *
 * @param {any} error
 */
export function logUnlessAway(error) {
  if (!isAway(error)) Zotero.logError(error);
}

/** @param {any} error */
export function isAway(error) {
  return error?.code === "no-service" || error?.code === "not-ready";
}
