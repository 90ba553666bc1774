// The Python worker. It has no network or storage access; all input arrives through one port.
import "../runtime/worker/environment.js";
import { getPackFile, readPack } from "../core/pack.js";
import { bootPyodide } from "../runtime/worker/boot.js";
import { createLimitedWriter, limitFileSizes, limitMemory } from "../runtime/worker/limits.js";

const ENTRY_POINT = `
import gc
from pyml.bridge import Bridge
bridge = Bridge()

def handle(message, blob):
    try:
        return bridge.handle(message, blob.to_bytes())
    finally:
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
handle
`;

/** @type {MessagePort} */
let port;
/** @type {any} */
let handle;

limitMemory();
// Pyodide initialises while its first two packs download.
/** @type {((pack: import("../core/pack.js").Pack) => void)[]} */
const packResolvers = [];
const [interpreter, firstPack] = [0, 1].map(
  () => new Promise((resolve) => packResolvers.push(resolve)),
);
const runtime = bootPyodide({
  wasm: interpreter.then((pack) => getPackFile(pack, "pyodide.asm.wasm")),
  firstPack,
  prepareFileSystem: limitFileSizes,
  onMissingPack: abortForMissingPack,
});

/**
 * Python cannot wait for a download, and code that went on without the file could leave broken
 * modules or wrong results behind. So the page ends this worker when it gets the message.
 * @param {string} missingPack
 */
function abortForMissingPack(missingPack) {
  port.postMessage({ missingPack });
  throw new Error(`pack ${missingPack} is not installed`); // Fatal: Python cannot catch it.
}

const operations = {
  /** @param {{bytes: Uint8Array<ArrayBuffer>, preload?: string}} options */
  async install({ bytes, preload }) {
    const pack = readPack(bytes);
    if (packResolvers.length) return packResolvers.shift()?.(pack);
    const { pyodide, files } = await runtime;
    files.install(pack);
    // Imports allocate much and free little, so garbage collection is off until the next response.
    pyodide.pyimport("gc").disable();
    if (preload) pyodide.pyimport(preload);
  },

  /** Return the missing packs that `source` imports from. @param {{source: string}} options */
  async getImportedPacks({ source }) {
    const { pyodide, files } = await runtime;
    const paths = pyodide.pyimport("pyml.bridge.imports").find_imported_files(source);
    const missingPacks = files.getMissingPacks([...paths]);
    paths.destroy();
    return missingPacks;
  },

  /** @param {{message: string, blob: Uint8Array, forwardsOutput: boolean}} request @param {(text: string) => void} sendOutput */
  async ask({ message, blob, forwardsOutput }, sendOutput) {
    const { pyodide } = await runtime;
    const writer = createLimitedWriter(forwardsOutput ? sendOutput : console.debug);
    pyodide.setStdout(writer);
    pyodide.setStderr(writer);
    // WebKit terminates a worker only when it enters JavaScript, which polling this buffer does.
    if (forwardsOutput) pyodide.setInterruptBuffer(new Uint8Array(1));
    try {
      handle ??= pyodide.runPython(ENTRY_POINT, { globals: pyodide.toPy({}) });
      const pair = handle(message, blob);
      const [response, bytes] = pair.toJs();
      pair.destroy();
      return { message: response, blob: bytes };
    } catch (error) {
      if (!(error instanceof pyodide.ffi.PythonError)) throw error;
      return { traceback: error.message };
    }
  },
};

// For the benchmark. WebAssembly's memory never shrinks, so its size is also its peak.
Object.assign(self, {
  memorySize: async () => /** @type {any} */ (await runtime).pyodide._module.HEAPU8.length,
});

self.onmessage = ({ ports }) => {
  self.onmessage = null;
  [port] = ports;
  /** @param {unknown} error */
  const reportCrash = (error) => port.postMessage({ crash: String(error) });
  self.onunhandledrejection = (event) => reportCrash(event.reason);
  port.onmessage = async ({ data: { id, operation, options } }) => {
    try {
      const run = operations[/** @type {keyof typeof operations} */ (operation)];
      const sendOutput = (/** @type {string} */ output) => port.postMessage({ id, output });
      port.postMessage({ id, result: await run(options, sendOutput) });
    } catch (error) {
      reportCrash(error);
    }
  };
};
