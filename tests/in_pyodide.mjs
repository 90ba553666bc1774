// Runs pytest inside stock Pyodide: node in_pyodide.mjs WHEELS PYML_WHEEL PYTEST_DIR ARGUMENT...
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [wheelDirectory, wheel, pytestDirectory, ...options] = process.argv.slice(2);
const data = process.env.PYML_TEST_DATA;
const pyodide = await loadPyodide({
  packageBaseUrl: wheelDirectory,
  packages: ["scikit-learn", "pandas", "matplotlib", "micropip", "charset-normalizer"],
  env: {
    ...(data && { PYML_TEST_DATA: "/data" }),
    ...(process.env.PYML_LABS && { PYML_LABS: process.env.PYML_LABS }),
  },
});
const PINNED_WHEEL = /^(openpyxl|et_xmlfile|python_calamine|xlrd)-/; // These come from PyPI.
const pinnedWheels = readdirSync(wheelDirectory).filter((name) => PINNED_WHEEL.test(name));
for (const file of [wheel, ...pinnedWheels.map((name) => `${wheelDirectory}/${name}`)]) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(file)), "wheel", {
    extractDir: "/lib/python3.14/site-packages",
  });
}
pyodide.mountNodeFS("/tests", fileURLToPath(new URL(".", import.meta.url)));
pyodide.mountNodeFS("/tools", pytestDirectory);
if (data) pyodide.mountNodeFS("/data", data);
process.exitCode = pyodide.runPython(`
import os, sys
sys.path += ["/tools", "/tests"]
os.chdir("/tests")
import pyml, pytest
print(sys.platform, pyml.__file__)
int(pytest.main(${JSON.stringify(options)}))
`);
