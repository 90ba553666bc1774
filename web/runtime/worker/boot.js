// Starts Pyodide from bytes that are already in memory. The worker and the site builder share it.
import { loadPyodide } from "pyodide";
// @ts-expect-error: Pyodide ships no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { Files } from "./files.js";

// The standard library is installed as files, but Pyodide requires an archive.
const STANDARD_LIBRARY = "/lib/python3.14";
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);

/**
 * @param {object} options
 * @param {Promise<Uint8Array>} options.wasm
 * @param {Promise<import("../../core/pack.js").Pack>} options.firstPack The modules that Python starts with.
 * @param {(fs: any) => void} options.prepareFileSystem Gets Emscripten's FS before Python starts.
 * @param {(packName: string) => void} options.onMissingPack Called when Python opens a placeholder.
 */
export async function bootPyodide({ wasm, firstPack, prepareFileSystem, onMissingPack }) {
  // build/patches.mjs makes Pyodide call this function instead of `fetch`.
  Object.assign(globalThis, {
    pyodideFile: (/** @type {string} */ url) => (url.endsWith(".wasm") ? wasm : EMPTY_ZIP),
  });
  /** @type {Files | undefined} */
  let files;
  const pyodide = await loadPyodide({
    indexURL: "pyml://runtime/",
    createPyodideModule,
    env: { PYTHONPATH: STANDARD_LIBRARY },
    lockFileContents: JSON.stringify({ info: { abi_version: PYODIDE_ABI }, packages: {} }),
    async fsInit(fs) {
      files = new Files(fs, onMissingPack);
      files.install(await firstPack);
      prepareFileSystem(fs);
    },
  });
  return { pyodide, files: /** @type {Files} */ (files) };
}
