/**
 * @param {Window} win
 * @param {string} title
 * @param {string} [saveAs] The name to offer. Without one, an existing file is picked.
 * @returns {Promise<string | undefined>} The path, unless the user cancelled.
 */
export async function pickFile(win, title, saveAs) {
  const { FilePicker } = ChromeUtils.importESModule(
    "chrome://zotero/content/modules/filePicker.mjs",
  );
  const picker = new FilePicker();
  picker.init(win, title, saveAs ? picker.modeSave : picker.modeOpen);
  if (saveAs) {
    picker.defaultString = Zotero.File.getValidFileName(saveAs);
    picker.defaultExtension = saveAs.split(".").at(-1);
  }
  return (await picker.show()) === picker.returnCancel ? undefined : picker.file;
}
