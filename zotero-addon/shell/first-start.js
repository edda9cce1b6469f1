// Zotero only notices and enables an add-on dropped into its profile if two preferences say so.
// The installer sets them in user.js, on lines that end in this mark; they are taken back here.
const MARK = "// zotero-isle: for one start";
const AUTO_DISABLE = "extensions.autoDisableScopes";

export async function finishInstalling() {
  const path = PathUtils.join(PathUtils.profileDir, "user.js");
  if (!(await IOUtils.exists(path))) return;
  /** @type {string[]} */
  const lines = (await IOUtils.readUTF8(path)).split(/(?<=\n)/);
  const ours = lines.filter((line) => line.includes(MARK));
  if (!ours.length) return;
  if (ours.some((line) => line.includes(AUTO_DISABLE))) Services.prefs.clearUserPref(AUTO_DISABLE);
  const theirs = lines.filter((line) => !line.includes(MARK)).join("");
  await (theirs ? IOUtils.writeUTF8(path, theirs) : IOUtils.remove(path));
}
