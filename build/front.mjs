// Bundles web/ and gathers all that the site builder takes from npm, so that it needs no Node.
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { minifySync } from "oxc-minify";
import { patchPyodide } from "./patches.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const OUTPUT_DIRECTORY = join(ROOT, "build/pyml_site/front");
const NOTEBOOK_DIRECTORY = join(ROOT, "pyml/notebook/front");
const COPIED_FILES = [
  "web/index.html",
  "node_modules/pyodide/pyodide.asm.wasm",
  "node_modules/pyodide/python_stdlib.zip",
  "node_modules/pyodide/pyodide-lock.json",
  "node_modules/temml/dist/temml.min.js",
];

const readJson = async (path) => JSON.parse(await readFile(join(ROOT, path), "utf8"));

/** Write atomically, so that a concurrent build never reads a partial file. */
async function writeOutput(name, contents, directory = OUTPUT_DIRECTORY) {
  const temporaryPath = join(directory, `.${name}.${process.pid}`);
  await mkdir(directory, { recursive: true });
  await writeFile(temporaryPath, contents);
  await rename(temporaryPath, join(directory, name));
}

async function readLicence(name) {
  const directory = join("node_modules", name);
  const { version, license } = await readJson(join(directory, "package.json"));
  const file = (await readdir(join(ROOT, directory))).find((entry) => /^licen[cs]e/i.test(entry));
  const text = await readFile(join(ROOT, directory, file), "utf8");
  return { name: `${name} ${version} (${license})`, text };
}

/** Oxc saves 4 kB gzipped over esbuild, which the initial download needs to stay under 150 kB. */
function minifyAgain(source) {
  const { code, errors } = minifySync("app.js", source, { compress: { target: options.target } });
  if (errors.length) throw new Error(`app.js: ${errors[0].message}`);
  return code;
}

const lock = await readJson("node_modules/pyodide/pyodide-lock.json");
const options = {
  absWorkingDir: ROOT,
  write: false,
  bundle: true,
  minify: true,
  legalComments: "none",
  target: ["es2022", "safari16.4"],
};
const { outputFiles, metafile } = await build({
  ...options,
  entryPoints: [
    { out: "app", in: "web/main.jsx" },
    { out: "app", in: "web/styles/index.css" },
    { out: "editor", in: "web/entries/codemirror.js" },
    { out: "qr", in: "web/entries/on-demand.js" },
    { out: "service-worker", in: "web/entries/service-worker.js" },
    { out: "frame", in: "web/entries/frame.js" },
    { out: "unpack", in: "web/entries/unpack.js" },
    { out: "worker", in: "web/entries/worker.js" },
    { out: "engine", in: "build/engine.mjs" },
  ],
  outdir: OUTPUT_DIRECTORY,
  metafile: true,
  alias: { "d3-format": "./build/d3-shim.js", "d3-interpolate": "./build/d3-shim.js" },
  external: ["node:*", "ws"],
  define: { PYODIDE_ABI: JSON.stringify(lock.info.abi_version), "import.meta.url": '""' },
  logOverride: { "direct-eval": "silent" },
  plugins: [patchPyodide],
});

// Pyodide's package has no licence file; build/pyml_site/licences has its notices.
const packages = Object.keys(metafile.inputs)
  .map((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1])
  .filter((name) => name && name !== "pyodide");
const licences = await Promise.all([...new Set(packages)].sort().map(readLicence));

await writeOutput("licences.json", JSON.stringify(licences));
for (const { path, text } of outputFiles) {
  const name = basename(path);
  await writeOutput(name, name === "app.js" ? minifyAgain(text) : text);
}
for (const path of COPIED_FILES)
  await writeOutput(basename(path), await readFile(join(ROOT, path)));

const notebook = await build({
  ...options,
  entryPoints: [
    { out: "lab", in: "web/notebook/main.jsx" },
    { out: "lab", in: "web/notebook/notebook.css" },
  ],
  outdir: NOTEBOOK_DIRECTORY,
});
for (const { path, contents } of notebook.outputFiles) {
  await writeOutput(basename(path), contents, NOTEBOOK_DIRECTORY);
}
await writeOutput(
  "widget.js",
  await readFile(join(ROOT, "web/notebook/widget.js")),
  NOTEBOOK_DIRECTORY,
);
