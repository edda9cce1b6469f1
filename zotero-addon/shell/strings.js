import { STRING_FILES } from "../map/host.js";

export const SHELL_STRINGS = "zotero-isle.ftl";

const files = [SHELL_STRINGS, ...STRING_FILES].map((path) => ({ path, optional: true }));
const strings = new Localization(files, true);

/**
 * @param {string} id
 * @param {Record<string, string | number>} [args]
 * @returns {string}
 */
export function text(id, args) {
  return strings.formatValueSync(id, args) ?? id;
}
