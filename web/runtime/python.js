// The page's Python backend: installs the packs that a lab needs, and restarts the worker.

import { joinSources } from "../core/code.js";
import { Failure } from "../core/failure.js";
import { makeReactive } from "../core/reactive.js";
import { decodeResponse, RequestEncoder } from "../core/wire.js";
import { Downloads } from "./downloads.js";
import { Sandbox } from "./sandbox.js";
import { fetchText, site } from "./site.js";

const ESSENTIAL_PACKS = ["interpreter", "stdlib", "numpy", "pyml"];
// Tracebacks and exports import modules from these. Installing them first saves a restart.
const CODE_PACKS = ["numpy-more"];

class Python {
  /** @type {Sandbox | undefined} */
  #sandbox;
  /** @type {Map<string, Promise<void>>} */
  #installations = new Map();
  /** @type {Set<string>} The packs that have been sent to the current worker. */
  #installedPacks = new Set();
  #downloads = new Downloads();
  #encoder = new RequestEncoder();
  /** @type {string[]} The packs that the newest request is waiting for. */
  awaitedPacks = [];
  /** @type {Map<string, string[]>} Packs whose absence caused a restart, by source or lab id. */
  #missedPacks = new Map();
  /** @type {{lab: string, source: string} | undefined} The learner's code that this worker ran last. */
  #lastProgram;

  /** Received and total bytes, while a request waits for packs. */
  get progress() {
    return this.awaitedPacks.length ? this.#downloads.getProgress(this.awaitedPacks) : undefined;
  }

  /** Resolves when a running worker has been sent these packs. @param {string[]} packs */
  async prepare(packs = []) {
    if (typeof WebAssembly !== "object") throw new Failure("no_webassembly");
    const sandbox = this.#sandbox?.failure
      ? this.#startSandbox()
      : (this.#sandbox ?? this.#startSandbox());
    const names = [...new Set([...ESSENTIAL_PACKS, ...packs.flatMap(addDependencies)])];
    const installations = names.map((name) => this.#installPack(name, sandbox));
    this.awaitedPacks = names;
    try {
      await Promise.all(installations);
    } finally {
      if (this.awaitedPacks === names) this.awaitedPacks = [];
    }
    return sandbox;
  }

  /**
   * @param {() => LabRequest} buildRequest Called once Python is ready.
   * @param {string[]} packs
   * @param {(output: string) => void} [onOutput] Receives the accumulated output of the learner's code.
   * @returns {Promise<any>} See pyml/bridge/handler.py.
   */
  async ask(buildRequest, packs, onOutput) {
    // Without an `await`, the request is sent before the page renders the previous response.
    const isReady = !this.#sandbox?.failure && this.#hasPacks([...ESSENTIAL_PACKS, ...packs]);
    const sandbox = (isReady && this.#sandbox) || (await this.prepare(packs));
    const request = buildRequest();
    const source = joinSources(request.code);
    /** @param {string[]} morePacks */
    const retry = (morePacks) => this.ask(buildRequest, [...packs, ...morePacks], onOutput);

    // A learner's code can modify the interpreter, so its worker serves no other lab.
    if (this.#lastProgram && (this.#lastProgram.lab !== request.lab || !request.code)) this.stop();
    const key = source || request.lab;
    const missedPacks = this.#missedPacks.get(key) ?? [];
    const knownPacks = [...missedPacks, ...(source || request.export ? CODE_PACKS : [])];
    if (sandbox.failure?.kind === "stopped") return retry(knownPacks);
    if (!sandbox.failure && !this.#hasPacks(knownPacks)) return retry(knownPacks);

    try {
      if (source && source !== this.#lastProgram?.source) {
        const importedPacks = await sandbox.call("getImportedPacks", { source });
        if (importedPacks.length) return retry(checkMissingPacks(importedPacks, packs));
        this.#lastProgram = { lab: request.lab, source };
      }
      return await this.#sendRequest(sandbox, request, onOutput);
    } catch (error) {
      if (!(error instanceof Failure && error.kind === "missing_pack")) throw error;
      // The worker has ended, and with it any half-imported module. A new one starts over.
      const packsToAdd = [...missedPacks, ...checkMissingPacks([error.message], missedPacks)];
      this.#missedPacks.set(key, packsToAdd);
      onOutput?.("");
      return retry(packsToAdd);
    }
  }

  /** Terminate the worker. The next request starts a new one. */
  stop() {
    this.#sandbox?.terminate(new Failure("stopped"));
  }

  /** @param {Sandbox} sandbox @param {LabRequest} request @param {(output: string) => void} [onOutput] */
  async #sendRequest(sandbox, request, onOutput) {
    const { message, blob } = this.#encoder.encode(request);
    const options = { message, blob, forwardsOutput: Boolean(joinSources(request.code)) };
    const reply = await sandbox.call("ask", options, [blob.buffer], onOutput);
    if (reply.message) return decodeResponse(reply.message, reply.blob);
    this.#encoder = new RequestEncoder(); // Python's picture cache may be empty.
    throw new Failure("python", reply.traceback);
  }

  /** @param {string[]} names */
  #hasPacks(names) {
    return names.every((name) => this.#installedPacks.has(name));
  }

  #startSandbox() {
    this.#installations.clear();
    this.#installedPacks.clear();
    this.#encoder = new RequestEncoder();
    this.#lastProgram = undefined;
    this.#sandbox = new Sandbox(fetchText(site.worker));
    return this.#sandbox;
  }

  /** @param {string} name @param {Sandbox} sandbox @returns {Promise<void>} */
  #installPack(name, sandbox) {
    let installation = this.#installations.get(name);
    if (installation) return installation;
    const { needs } = site.packs[name];
    // A preload runs before later packs are installed, so it would miss the same pack again.
    const preload = this.#missedPacks.size ? undefined : site.packs[name].preload;
    const dependencies = needs.map((need) => this.#installPack(need, sandbox));
    installation = Promise.all([this.#downloads.loadPack(name), ...dependencies]).then(
      ([bytes]) => {
        // The worker runs calls in order, so no `await` is needed. A crash fails the next request.
        sandbox.call("install", { bytes, preload }, [bytes.buffer]).catch(() => {});
        if (sandbox === this.#sandbox) this.#installedPacks.add(name);
      },
    );
    this.#installations.set(name, installation);
    installation.catch(() => {
      if (this.#installations.get(name) === installation) this.#installations.delete(name);
    });
    return installation;
  }
}

/** Return the transitive dependencies of `name`, then `name`. @param {string} name @returns {string[]} */
function addDependencies(name) {
  return [...site.packs[name].needs.flatMap(addDependencies), name];
}

/**
 * Returns `packs`. Throws if one is unknown or was sent already: retrying would never end.
 * @param {string[]} packs @param {string[]} sentPacks
 */
function checkMissingPacks(packs, sentPacks) {
  const invalid = packs.find((id) => !Object.hasOwn(site.packs, id) || sentPacks.includes(id));
  if (invalid !== undefined) throw new Failure("crash", `files are missing from pack ${invalid}`);
  return packs;
}

export const python = makeReactive(new Python());
