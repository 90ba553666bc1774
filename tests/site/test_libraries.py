"""What build/patches.mjs assumes about Pyodide and its shared libraries."""

import json
import subprocess

from pyml_site.bundler import CHECKOUT
from pyml_site.wheels import fetch_wheels
from support.scenes import requires_thorough

# Stock Pyodide links every library of a package, and leaves a mutable export mutable.
COUNT_EXPORTS = """
import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide({packageBaseUrl: process.argv[1], packages: ["scikit-learn"]});
const counts = {constant: 0, mutable: 0};
Error.stackTraceLimit = 0;
for (const [name, library] of Object.entries(pyodide._module.LDSO.loadedLibsByName)) {
  for (const item of name.endsWith(".so") ? Object.values(library.exports) : []) {
    if (!(item instanceof WebAssembly.Global)) continue;
    try { item.value += 0; counts.mutable++; } catch { counts.constant++; }
  }
}
console.log(JSON.stringify(counts));
"""


@requires_thorough
def test_addresses_in_shared_libraries_are_constants(site):
    command = ["node", "--input-type=module", "-e", COUNT_EXPORTS, fetch_wheels()[0].path.parent]
    process = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=True)
    counts = json.loads(process.stdout.splitlines()[-1])
    assert counts["constant"] > 1000
    assert counts["mutable"] == 0


def test_a_changed_pyodide_fails_the_build():
    script = 'import { patched } from "./build/patches.mjs"; patched("pyodide.asm.mjs", "new")'
    command = ["node", "--input-type=module", "-e", script]
    process = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert process.returncode != 0
    assert "pyodide.asm.mjs has 0 times" in process.stderr
