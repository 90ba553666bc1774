// Pyodide for the site builder, which runs this in a bare V8; see pyml_site/engine.py.
import "./engine-host.mjs";
import { readPack } from "../web/core/pack.js";
import { bootPyodide } from "../web/runtime/worker/boot.js";

let pyodide;
let files;
let isInstalling = false;
const openedPaths = new Set();
const missingPacks = new Set();

function recordOpenedPaths(fs) {
  const open = fs.open;
  fs.open = (...parameters) => {
    const stream = open(...parameters);
    if (!isInstalling) openedPaths.add(stream.path);
    return stream;
  };
}

globalThis.engine = {
  async start(wasm, pack) {
    ({ pyodide, files } = await bootPyodide({
      wasm,
      firstPack: Promise.resolve(readPack(pack)),
      prepareFileSystem: recordOpenedPaths,
      onMissingPack: (name) => missingPacks.add(name),
    }));
  },
  installPack(pack) {
    isInstalling = true;
    files.install(readPack(pack));
    isInstalling = false;
  },
  runCode(code) {
    const result = pyodide.runPython(code);
    return typeof result === "string" ? result : undefined;
  },
  // As text: Python would get a mere view of an array, which V8 may free at any moment.
  readFile: (path) => pyodide.FS.readFile(path).toBase64(),
  getOpenedPaths: () => JSON.stringify([...openedPaths]),
  getMissingPacks: () => JSON.stringify([...missingPacks]),
};
