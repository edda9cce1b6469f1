import { chosenByUser, getPref } from "../prefs.js";
import { text } from "../strings.js";
import { Failure } from "./failure.js";

const { Subprocess } = ChromeUtils.importESModule("resource://gre/modules/Subprocess.sys.mjs");

const PROGRAM = Zotero.isWin ? "zotero-isle.exe" : "zotero-isle";
const EXIT_MILLISECONDS = 1500;

/** @typedef {{url: string, token: string, version: string}} Address */

async function findProgram() {
  const named = getPref("service").trim();
  if (PathUtils.isAbsolute(named) && (await IOUtils.exists(named))) return named;
  if (named && chosenByUser("service")) {
    throw new Failure({ code: "not-installed", message: text("isle-wrong-path", { path: named }) });
  }
  // A desktop session's PATH often lacks the folder that uv and pipx install into.
  const usual = PathUtils.join(Services.dirsvc.get("Home", Ci.nsIFile).path, ".local", "bin");
  const PATH = [Services.env.get("PATH"), usual].join(Zotero.isWin ? ";" : ":");
  return Subprocess.pathSearch(PROGRAM, { PATH }).catch(() => {
    throw new Failure({ code: "not-installed", message: text("isle-not-installed") });
  });
}

// The port in the preferences may be another Zotero's, with another library.
function ownPort() {
  try {
    return Zotero.Server.port;
  } catch {
    throw new Failure({ code: "stopped", message: text("isle-no-port") });
  }
}

function environment() {
  const home = getPref("home");
  return {
    ZOTERO_ISLE_LOCAL_URL: `http://127.0.0.1:${ownPort()}/api`,
    PYTHONUTF8: "1",
    ...(home && { ZOTERO_ISLE_HOME: home }),
  };
}

/** `zotero-isle serve` as a child of Zotero. */
export class ServiceProcess {
  #child;
  #lastWords = "";

  static async start() {
    const child = await Subprocess.call({
      command: await findProgram(),
      arguments: ["serve", "--child"],
      environment: environment(),
      environmentAppend: true,
      stderr: "pipe",
    });
    return new ServiceProcess(child);
  }

  /** @param {any} child */
  constructor(child) {
    this.#child = child;
    /** @type {Promise<Failure>} Why it ended, once it has. */
    this.ended = Promise.all([child.wait(), this.#logErrors()]).then(([{ exitCode }]) => {
      const reason = this.#lastWords.trim().split("\n").at(-1) || String(exitCode);
      return new Failure({ code: "stopped", message: text("isle-stopped", { reason }) });
    });
  }

  /** @returns {Promise<Address>} */
  async address() {
    let output = "";
    while (!output.includes("\n")) {
      const more = await this.#child.stdout.readString();
      if (!more) throw await this.ended;
      output += more;
    }
    if (!output.startsWith("{")) {
      throw new Failure({ code: "not-installed", message: text("isle-wrong-program") });
    }
    const greeting = JSON.parse(output.slice(0, output.indexOf("\n")));
    if (greeting.error) throw new Failure(greeting.error);
    return greeting;
  }

  /** The service ends when its input closes; one that hangs is killed. */
  async stop() {
    this.#child.stdin.close(true).catch(() => {}); // closed already if it has ended
    const timer = setTimeout(() => this.#child.kill(0), EXIT_MILLISECONDS);
    await this.#child.wait();
    clearTimeout(timer);
  }

  // A pipe that nobody reads fills up and stalls the service.
  async #logErrors() {
    for (let more; (more = await this.#child.stderr.readString());) {
      Zotero.debug(`zotero-isle: ${more}`);
      this.#lastWords = (this.#lastWords + more).slice(-2000);
    }
  }
}
