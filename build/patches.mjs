// Changes to Pyodide's JavaScript. Each must match exactly once, so a new Pyodide fails the build
// until they have been looked at. docs/runtime.md gives the reasons and the gains.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";

const PATCHES = {
  "pyodide.mjs": [
    // Take the interpreter from memory, since the worker has no network.
    [
      "f.IN_NODE?_=de:f.IN_SHELL?_=ue:_=fe;",
      "_=url=>({binary:Promise.resolve(globalThis.pyodideFile(url))});",
    ],
    // Report a failed start, where Pyodide would only log it and wait for ever.
    ['console.warn("wasm instantiation failed!"),console.warn(l)', "throw l"],
  ],
  "pyodide.asm.mjs": [
    // After loading a library, look only at its new symbols, not at all that were ever seen.
    [
      'rtn=GOT[symName]=new WebAssembly.Global({value:"i32",mutable:true},-1)',
      'rtn=GOT[symName]=new WebAssembly.Global({value:"i32",mutable:true},-1);newSymbols.add(symName)',
    ],
    ["var GOTHandler=", "var newSymbols=new Set;var GOTHandler="],
    [
      "for(var[symName,entry]of Object.entries(GOT)){if(entry.value==-1){",
      "for(var symName of newSymbols){var entry=GOT[symName];if(entry.value!=-1)newSymbols.delete(symName);else{",
    ],
    // The linker tests each exported address for being constant by provoking an exception.
    // In shared libraries they all are, as tests/site/test_libraries.py checks.
    [
      "function relocateExport(name,value){if(isImmutableGlobal(value)){",
      "function relocateExport(name,value){if(memoryBase&&value instanceof WebAssembly.Global){",
    ],
  ],
};

export function patched(name, source) {
  let text = source;
  for (const [before, after] of PATCHES[name]) {
    const parts = text.split(before);
    if (parts.length !== 2) throw new Error(`${name} has ${parts.length - 1} times: ${before}`);
    text = parts.join(after);
  }
  return text;
}

export const patchPyodide = {
  name: "patch-pyodide",
  setup(build) {
    build.onLoad({ filter: /[\\/]pyodide(\.asm)?\.mjs$/ }, async ({ path }) => ({
      contents: patched(basename(path), await readFile(path, "utf8")),
    }));
  },
};
