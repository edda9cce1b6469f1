import { libraryID } from "../libraries.js";
import { latestScenes, readPart, SIGNATURE } from "./note-format.js";

// The database searches on a thread of its own.
const OUR_NOTES = `SELECT key, note FROM itemNotes JOIN items USING (itemID)
  WHERE libraryID = ? AND parentItemID IS NULL AND instr(note, ?)
    AND itemID NOT IN (SELECT itemID FROM deletedItems)`;

/**
 * The scene of each map, as the library's notes have it.
 *
 * @param {string} library
 */
export async function scenesInNotes(library) {
  /** @type {{key: string, note: string}[]} */
  const rows = await Zotero.DB.queryAsync(OUR_NOTES, [libraryID(library), SIGNATURE]);
  const me = String(Zotero.Users.getCurrentUserID());
  const parts = rows.flatMap(({ key, note }) => {
    const part = readPart(note);
    // A copy of a note keeps the original's key, and a group holds its other members' maps too.
    const mine = part?.header.key === key && (library === "user" || part.header.owner === me);
    return mine ? [part] : [];
  });
  return latestScenes(parts);
}
