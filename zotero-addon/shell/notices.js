import { text } from "./strings.js";

const SHOWN_MILLISECONDS = 5000;

/**
 * A note in the corner of the window, which takes no focus and goes away by itself.
 *
 * @param {string} message
 */
export function notify(message) {
  const notice = new Zotero.ProgressWindow();
  notice.changeHeadline(text("isle-tab"));
  // A description would be parsed as markup; an item's line stays text.
  new notice.ItemProgress(undefined, message).setProgress(100);
  notice.show();
  notice.startCloseTimer(SHOWN_MILLISECONDS);
}
