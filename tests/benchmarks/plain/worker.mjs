// Unmodified Pyodide, which runs the Python that it is sent and replies with its value.
import { loadPyodide } from "./pyodide.mjs";

const pyodidePromise = loadPyodide({ packages: ["scikit-learn"] });
self.onmessage = async ({ data: { code, packages, wheel } }) => {
  try {
    const pyodide = await pyodidePromise;
    await pyodide.loadPackage(packages);
    if (wheel) pyodide.unpackArchive(await (await fetch(wheel)).arrayBuffer(), "wheel");
    postMessage({ value: pyodide.runPython(code) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
