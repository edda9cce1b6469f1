import { Emitter } from "../emitter.js";
import { limited } from "../pacing.js";
import { text } from "../strings.js";
import { Failure } from "./failure.js";
import { ServiceProcess } from "./process.js";

const RETRY_MILLISECONDS = [500, 2000, 10000];
const HEALTHY_MILLISECONDS = 60000;
// Gecko makes six connections to a server, and the event stream has one. One is kept for these,
// since the commands on the others may be waiting for them.
const [REPORTS, MOST_COMMANDS] = [["written", "listed", "changed"], 4];

/** @typedef {{type: string, library?: string, map?: string, [field: string]: any}} Event */

/**
 * Keeps the service running and talks to it. Besides the service's own events it emits
 * `connected`, and `disconnected` whenever it is lost or `failure` changes.
 *
 * @extends {Emitter<Event>}
 */
export class Service extends Emitter {
  /** @type {Failure | null} Why it is not being started again. */
  failure = null;
  /** @type {Map<string, any>} The latest status of each open library. */
  statuses = new Map();
  /** @type {import("./process.js").Address | null} */
  address = null;
  #supervisor = new AbortController();
  #supervising = Promise.resolve();
  #inTurn = limited(MOST_COMMANDS);

  start() {
    const stopped = this.stop();
    const { signal } = (this.#supervisor = new AbortController());
    this.#supervising = stopped.then(() => this.#supervise(signal));
  }

  stop() {
    this.#supervisor.abort();
    return this.#supervising;
  }

  /**
   * @param {string} command
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  call(command, body = {}) {
    const send = () => this.#send(command, body);
    return REPORTS.includes(command) ? send() : this.#inTurn(send);
  }

  /** @param {string} command @param {object} body */
  async #send(command, body) {
    const away = () => {
      const code = this.failure ? "no-service" : "not-ready";
      return new Failure({ code, message: text(`isle-${code}`) });
    };
    if (!this.address) throw away();
    const response = await fetch(`${this.address.url}/api/${command}`, {
      method: "POST",
      headers: {
        Authorization: `Bearer ${this.address.token}`,
        "Content-Type": "application/json",
      },
      body: JSON.stringify(body),
    }).catch(() => Promise.reject(away()));
    const answer = await response.json();
    if (!response.ok) throw new Failure(answer.error);
    return answer;
  }

  /** @param {AbortSignal} signal */
  async #supervise(signal) {
    const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
    this.#disconnect(null);
    for (let failures = 0; !signal.aborted; failures++) {
      const began = performance.now();
      /** @type {any} */
      const failure = await this.#runOnce(stopped).catch((error) => error);
      if (performance.now() - began > HEALTHY_MILLISECONDS) failures = 0;
      const pause = failure?.code === "stopped" ? RETRY_MILLISECONDS[failures] : undefined;
      if (signal.aborted || !pause) return this.#disconnect(signal.aborted ? null : failure);
      this.#disconnect(null);
      await Promise.race([stopped, new Promise((resolve) => setTimeout(resolve, pause))]);
    }
  }

  /** @param {Promise<unknown>} stopped */
  async #runOnce(stopped) {
    const child = await ServiceProcess.start();
    /** @type {EventSource | undefined} */
    let stream;
    try {
      const address = await Promise.race([child.address(), stopped.then(() => null)]);
      if (address) stream = this.#listen(address);
      // A stream reconnects by itself, unless it was refused.
      stream?.addEventListener(
        "error",
        () => stream?.readyState === EventSource.CLOSED && child.stop(),
      );
      return await Promise.race([child.ended, stopped]);
    } finally {
      stream?.close();
      this.address = null;
      await child.stop();
    }
  }

  /** @param {import("./process.js").Address} address */
  #listen(address) {
    const stream = new EventSource(`${address.url}/api/events?token=${address.token}&writer=1`);
    stream.onopen = () => {
      this.address = address;
      this.emit({ type: "connected" });
    };
    stream.onmessage = ({ data }) => {
      const event = JSON.parse(data);
      if (event.type === "status") this.statuses.set(event.library, event);
      this.emit(event);
    };
    return stream;
  }

  /** @param {Failure | null} failure */
  #disconnect(failure) {
    this.failure = failure;
    this.statuses.clear();
    this.emit({ type: "disconnected" });
  }
}
