// Limits the memory, file sizes and output of a learner's code.
import { RECORD_MARK } from "../../core/code.js";

const MEMORY_LIMIT = 1.25 * 2 ** 30; // Tablets close a tab that takes much more.
const FILE_BYTE_LIMIT = 250e6; // Files are kept in memory too, but outside WebAssembly's.
const ENOSPC = 51;
const WASM_PAGE_BYTES = 2 ** 16;
const MAX_WRITE_COUNT = 1000;
const MAX_OUTPUT_LENGTH = 50_000;
const MAX_RECORD_BYTES = 20e6; // For all figures and tables.

/** Past the limit, Python raises a MemoryError. */
export function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > MEMORY_LIMIT)
      throw new RangeError("memory");
    return grow.call(this, pages);
  };
}

/** Past the limit for all files that Python has written, it raises an OSError with ENOSPC. @param {any} fs Emscripten's FS. */
export function limitFileSizes(fs) {
  /** @type {Set<any>} */
  const writtenNodes = new Set();
  let byteCount = 0; // An upper bound: deleted and shortened files count until the next recount.

  function recountBytes() {
    byteCount = 0;
    const openNodes = new Set(fs.streams.map((/** @type {any} */ stream) => stream?.node));
    for (const node of writtenNodes) {
      const isLinked = node.parent.contents[node.name] === node;
      if (isLinked || openNodes.has(node)) byteCount += node.usedBytes;
      else writtenNodes.delete(node);
    }
  }

  /** @param {any} node @param {number} size The size that the file is about to have at least. */
  function reserveBytes(node, size) {
    if (!fs.isFile(node.mode) || size <= node.usedBytes) return;
    const growth = size - node.usedBytes;
    if (byteCount + growth > FILE_BYTE_LIMIT) recountBytes();
    if (byteCount + growth > FILE_BYTE_LIMIT) throw new fs.ErrnoError(ENOSPC);
    byteCount += growth;
    writtenNodes.add(node);
  }

  const { write, doTruncate } = fs;
  fs.write = (/** @type {any[]} */ ...parameters) => {
    const [stream, , , length, position, isFromPack] = parameters;
    const start = stream.isAppend ? stream.node.usedBytes : (position ?? stream.position);
    if (!isFromPack) reserveBytes(stream.node, start + length);
    return write(...parameters);
  };
  /** @param {any} stream @param {any} node @param {number} size */
  fs.doTruncate = (stream, node, size) => {
    reserveBytes(node, size);
    return doTruncate(stream, node, size);
  };
}

/**
 * Return a writer that forwards Python's output up to the limits. It does not buffer, because
 * code in an infinite loop would never flush.
 * @param {(text: string) => void} send
 */
export function createLimitedWriter(send) {
  const decoder = new TextDecoder();
  let writeCount = 0;
  let outputLength = 0;
  let recordByteCount = 0;
  const isBelowLimit = () => writeCount < MAX_WRITE_COUNT && outputLength < MAX_OUTPUT_LENGTH;
  return {
    /** @param {Uint8Array} bytes */
    write(bytes) {
      if (bytes[0] === RECORD_MARK.charCodeAt(0)) {
        recordByteCount += bytes.length;
        if (recordByteCount < MAX_RECORD_BYTES) send(new TextDecoder().decode(bytes.slice()));
      } else if (isBelowLimit()) {
        const text = decoder.decode(bytes.slice(0, MAX_OUTPUT_LENGTH), { stream: true });
        writeCount += 1;
        outputLength += text.length;
        send(isBelowLimit() ? text : `${text}…\n`);
      }
      return bytes.length;
    },
  };
}
