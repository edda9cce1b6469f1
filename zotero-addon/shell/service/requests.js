import { itemVersions } from "../listing.js";
import { logUnlessAway } from "./failure.js";

/**
 * Does what the service asks of Zotero, and reports back.
 *
 * @param {import("./service.js").Service} service
 * @param {import("../writes/writer.js").Writer} writer
 */
export function answerRequests(service, writer) {
  service.subscribe(({ type, library, batch, operations }) => {
    /** @param {string} command @param {() => Promise<object>} work */
    const report = (command, work) =>
      work()
        .catch((error) => ({ error: error.message }))
        .then((result) => service.call(command, { library, batch, ...result }))
        .catch(logUnlessAway);
    if (type === "write")
      report("written", async () => ({ outcomes: await writer.apply(library, operations) }));
    if (type === "list") report("listed", async () => ({ versions: await itemVersions(library) }));
  });
}
