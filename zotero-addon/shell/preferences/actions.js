// The preference pane's buttons. What an action returns is shown in the pane.

import { pickFile } from "../file-picker.js";
import { setPref } from "../prefs.js";
import { text } from "../strings.js";

/**
 * @typedef {object} Pane
 * @property {Window} win
 * @property {(command: string, body?: object) => Promise<any>} call On the chosen library.
 * @property {import("../main.js").Shell} shell
 */

/** @type {Record<string, (pane: Pane) => Promise<string | undefined | void>>} */
export const ACTIONS = {
  async takeOver({ call }) {
    await call("take-over");
    return text("isle-took-over");
  },

  async clean({ win, call }) {
    const { notes, tags, autoApplied } = await call("clean", { dryRun: true });
    if (!notes && !tags && !autoApplied) return text("isle-clean-nothing");
    const alsoAutoApplied = { value: false };
    const agreed = Services.prompt.confirmCheck(
      win,
      text("isle-tab"),
      text("isle-clean-confirm", { notes, tags }),
      autoApplied ? text("isle-clean-auto-applied", { count: autoApplied }) : null,
      alsoAutoApplied,
    );
    if (!agreed) return undefined;
    await call("clean", { autoApplied: alsoAutoApplied.value });
    return text("isle-cleaned");
  },

  async forget({ win, call }) {
    if (!Services.prompt.confirm(win, text("isle-tab"), text("isle-forget-confirm")))
      return undefined;
    await call("forget-use");
    return text("isle-forgotten");
  },

  async choose({ win }) {
    const path = await pickFile(win, text("isle-choose-program"));
    if (path) setPref("service", path);
  },

  async restart({ shell }) {
    shell.service.start();
  },
};
