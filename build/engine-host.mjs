// The JavaScript shell globals that Pyodide needs and a bare V8 lacks.
function decodeUtf8(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += 4096) {
    text += String.fromCharCode(...bytes.slice(start, start + 4096));
  }
  return decodeURIComponent(escape(text));
}

Object.assign(globalThis, {
  // Pyodide recognises a shell by these two.
  read() {},
  load() {},
  // Emscripten asks the shell for random bytes, in Base64. A build needs no real ones.
  os: { system: (_, [, command]) => new Uint8Array(Number(command.match(/\d+/))).toBase64() },
  performance: { now: Date.now },
  TextDecoder: class {
    decode = (bytes = []) => decodeUtf8(bytes);
  },
  TextEncoder: class {
    encode = (text) => Uint8Array.from(unescape(encodeURIComponent(text)), (c) => c.charCodeAt(0));
  },
});
