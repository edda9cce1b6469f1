/**
 * What the page needs from whatever shows it: Zotero's tab or a browser. The tab sets `isleHost` on
 * the frame element before the page loads.
 *
 * @typedef {object} Host
 * @property {(command: string, body?: object) => Promise<any>} call Runs a command of the service.
 *   Rejects with an Error whose `message` is for the user and whose `code` is the service's. The
 *   page fills in `library` and `map`.
 * @property {(listener: (event: HostEvent) => void) => () => void} subscribe Returns the way to
 *   stop.
 * @property {(id: string, args?: Record<string, string | number>) => string} text A message of one
 *   of `STRING_FILES`, at once.
 * @property {(name: string, blob: Blob) => void | Promise<void>} saveFile
 * @property {(key: string, library?: string) => void | Promise<void>} openPaper
 * @property {Place} [start] What to show first; without it, the main map of the served library.
 * @property {(keys: string[], library?: string) => void} [selected] The user selected on the map.
 * @property {(keys: string[], library?: string) => void} [showInLibrary]
 * @property {(transfer: DataTransfer, library?: string) => string[]} [droppedKeys]
 * @property {(action: string) => void} [fix] The user pressed the button of a `problem`.
 */

/**
 * @typedef {object} Place
 * @property {string} [library] "user" or "group:<id>".
 * @property {string} [map]
 * @property {string[]} [keys] Papers to select and bring into view.
 * @property {string} [panel] "inbox", "teach", "history", "paper", "lacking", or a registered one.
 * @property {any} [subject] For the panel; "lacking" takes `{tag}` or `{collection}`.
 */

/**
 * The service's events, and the host's own:
 * - `select`: mirror this selection, without moving the view or echoing it to `selected`;
 * - `show`: go to this place;
 * - `filter`: dim every other paper; null dims none;
 * - `visible`: the tab came to the front or left it;
 * - `problem`: show `message`, with a button `label` that calls `fix(action)`; null clears it;
 * - `connected`: the service is back, so everything is fetched again.
 *
 * @typedef {{type: "select", keys: string[], library?: string}
 *   | {type: "show"} & Place
 *   | {type: "filter", keys: string[] | null, library?: string}
 *   | {type: "visible", visible: boolean}
 *   | {type: "problem", message: string | null, action?: string, label?: string}
 *   | {type: "connected"}
 *   | ServiceEvent} HostEvent
 * @typedef {{type: "status" | "patch" | "scene" | "records" | "notice", library?: string,
 *   map?: string, [field: string]: any}} ServiceEvent
 */

/** The Fluent files that the page takes its strings from. */
export const STRING_FILES = ["zotero-isle-map.ftl", "zotero-isle-explore.ftl"];
