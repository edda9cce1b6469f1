import { loadedLibrary } from "../libraries.js";
import { breathe } from "../pacing.js";
import { Failure } from "../service/failure.js";
import { text } from "../strings.js";
import { Announcer } from "./announcer.js";
import { OPERATIONS } from "./operations.js";

// The user's own saves wait for an open transaction, so ours are short.
const TRANSACTION_MILLISECONDS = 60;

/** @typedef {import("./operations.js").Outcome} Outcome */

/** Applies the service's write plan inside Zotero, one batch after the other. */
export class Writer {
  #inUse;
  #announcer = new Announcer();
  #stopped = false;
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /** @param {(item: ZoteroItem) => boolean} inUse */
  constructor(inUse) {
    this.#inUse = inUse;
  }

  /** Finishes the open transaction and defers the rest. */
  stop() {
    this.#stopped = true;
    return this.#latest.then(() => this.#announcer.flush());
  }

  /**
   * @param {string | undefined} library
   * @param {{op: string}[]} operations
   * @returns {Promise<Outcome[]>}
   */
  apply(library, operations) {
    const outcomes = this.#latest.then(() => this.#applyAll(library, operations));
    this.#latest = outcomes.catch(Zotero.logError);
    return outcomes;
  }

  /**
   * @param {string | undefined} library
   * @param {{op: string}[]} operations
   */
  async #applyAll(library, operations) {
    const { libraryID, editable, name } = await loadedLibrary(library);
    if (!editable) {
      throw new Failure({ code: "read-only", message: text("isle-read-only", { name }) });
    }
    /** @type {Outcome[]} */
    const outcomes = [];
    while (outcomes.length < operations.length && !this.#stopped) {
      if (outcomes.length) await breathe();
      outcomes.push(...(await this.#transact(libraryID, operations.slice(outcomes.length))));
    }
    return operations.map((_, index) => outcomes[index] ?? "deferred");
  }

  /**
   * As many of the operations as fit into one transaction.
   *
   * @param {number} libraryID
   * @param {{op: string}[]} operations
   */
  async #transact(libraryID, operations) {
    const notifierQueue = new Zotero.Notifier.Queue();
    /** @type {Outcome[]} */
    const outcomes = [];
    /** @type {any[]} */
    const saved = [];
    /** @type {import("./operations.js").Target["save"]} */
    const save = async (object, notifierData) => {
      const skipDateModifiedUpdate = Boolean(object.id);
      if (object.id) saved.push(object);
      await object.save({ skipDateModifiedUpdate, skipSelect: true, notifierQueue, notifierData });
      return "done";
    };
    const target = { libraryID, save, inUse: this.#inUse };
    try {
      await Zotero.DB.executeTransaction(async () => {
        const until = performance.now() + TRANSACTION_MILLISECONDS;
        for (const operation of operations) {
          outcomes.push(await (OPERATIONS[operation.op]?.(target, operation) ?? "refused"));
          // Zotero finds a new object by its key only after the commit.
          if (operation.op !== "changeTags" && operation.op !== "changeCollections") break;
          if (performance.now() > until) break;
        }
      });
    } catch (error) {
      // The database was rolled back, but not the objects in memory.
      for (const object of saved) await object.reload(null, true);
      throw error;
    }
    this.#announcer.add(notifierQueue);
    return outcomes;
  }
}
