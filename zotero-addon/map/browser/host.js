/** The page's host in an ordinary browser, served by `zotero-isle serve`. */
import { h } from "../ui/dom.js";
import { formatter } from "./fluent.js";

/** @import { Host, HostEvent } from "../host.js" */

/** @returns {Promise<Host>} */
export async function browserHost() {
  const address = new URLSearchParams(location.hash.slice(1));
  const token = address.get("token") ?? "";
  // Needed before the service can be asked for its strings.
  let unreachable = "The map's service is not running. Start it with “zotero-isle serve”.";

  /** @type {Host["call"]} */
  async function call(command, body = {}) {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    const answer = await fetch(`/api/${command}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    })
      .then((response) => response.json())
      .catch(() => ({ error: { code: "unreachable", message: unreachable } }));
    // A status has an `error` too, beside its other fields.
    if (answer.error && !answer.phase)
      throw Object.assign(new Error(answer.error.message), { code: answer.error.code });
    return answer;
  }

  const { messages, locale } = await call("strings", { locales: navigator.languages });
  const text = formatter(messages, locale);
  unreachable = text("isle-map-service-gone");
  document.documentElement.lang = locale;

  return {
    call,
    text,
    start: { library: address.get("library") ?? undefined, map: address.get("map") ?? undefined },
    subscribe: (listener) => subscribe(token, listener, unreachable),
    saveFile(name, blob) {
      const href = URL.createObjectURL(blob);
      h("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    async openPaper(key, library) {
      const { url } = await call("paper", { key, library });
      if (!/^https?:\/\//.test(url ?? "")) throw new Error(text("isle-map-no-link"));
      window.open(url, "_blank", "noopener,noreferrer");
    },
  };
}

/**
 * @param {string} token
 * @param {(event: HostEvent) => void} listener
 * @param {string} unreachable
 */
function subscribe(token, listener, unreachable) {
  const stream = new EventSource(`/api/events?${new URLSearchParams({ token })}`);
  let lost = false;
  stream.onmessage = ({ data }) => listener(JSON.parse(data));
  stream.onerror = () => {
    lost = true;
    listener({ type: "problem", message: unreachable });
  };
  stream.onopen = () => {
    if (!lost) return;
    listener({ type: "problem", message: null });
    listener({ type: "connected" });
  };
  document.onvisibilitychange = () => listener({ type: "visible", visible: !document.hidden });
  return () => {
    stream.close();
    document.onvisibilitychange = null;
  };
}
