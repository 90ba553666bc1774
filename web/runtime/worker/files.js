// Python's file system. A file that has not been downloaded is an empty placeholder in it, so that
// imports and directory listings find it. Opening a placeholder reports the pack that has the file.

const EIO = 29;

export class Files {
  /** @type {Set<string>} */
  #installedPaths = new Set();
  /** @type {Map<string, string>} The name of the pack that has the file, by placeholder path. */
  #placeholders = new Map();
  /** @type {Set<string>} */
  #directories = new Set();
  #fs;
  #onMissingPack;

  /** @param {any} fs Emscripten's FS. @param {(packName: string) => void} onMissingPack */
  constructor(fs, onMissingPack) {
    this.#fs = fs;
    this.#onMissingPack = onMissingPack;
  }

  /** @param {import("../../core/pack.js").Pack} pack */
  install(pack) {
    for (const [path, bytes] of pack.files) this.#writeFile(path, bytes);
    for (const [packName, paths] of Object.entries(pack.placeholders)) {
      for (const path of paths) this.#addPlaceholder(path, packName);
    }
  }

  /** The packs that have those of `paths` that are placeholders. @param {string[]} paths */
  getMissingPacks(paths) {
    return [...new Set(paths.flatMap((path) => this.#placeholders.get(path) ?? []))];
  }

  /** @param {string} path @param {Uint8Array} bytes */
  #writeFile(path, bytes) {
    if (this.#installedPaths.has(path)) return;
    if (this.#placeholders.delete(path)) this.#fs.unlink(path);
    this.#makeParentDirectory(path);
    this.#fs.writeFile(path, bytes, { canOwn: true });
    this.#installedPaths.add(path);
  }

  /** @param {string} path @param {string} packName */
  #addPlaceholder(path, packName) {
    if (this.#installedPaths.has(path)) return;
    const exists = this.#placeholders.has(path);
    this.#placeholders.set(path, packName);
    if (exists) return;
    this.#makeParentDirectory(path);
    this.#fs.create(path).stream_ops = {
      open: () => {
        this.#onMissingPack(this.#placeholders.get(path) ?? packName);
        throw new this.#fs.ErrnoError(EIO);
      },
    };
  }

  /** @param {string} path */
  #makeParentDirectory(path) {
    const directory = path.slice(0, path.lastIndexOf("/"));
    if (!this.#directories.has(directory)) this.#fs.mkdirTree(directory);
    this.#directories.add(directory);
  }
}
