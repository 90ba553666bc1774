// Installs a wheel in stock Pyodide and runs a program: node with_micropip.mjs WHEELS WHEEL PROGRAM
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { loadPyodide } from "pyodide";

const [wheels, wheel, program] = process.argv.slice(2);
globalThis.fetch = (address) => Promise.reject(new Error(`${address} is not on this machine`));
const pyodide = await loadPyodide({ packageBaseUrl: wheels, packages: ["micropip"] });
pyodide.FS.writeFile(`/tmp/${basename(wheel)}`, readFileSync(wheel));
await pyodide.pyimport("micropip").install(`emfs:/tmp/${basename(wheel)}`);
pyodide.runPython(program);
