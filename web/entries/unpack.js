// A worker that decompresses packs, beside Python's start-up. zstd checks the data.
import { ZSTDDecoder } from "zstddec";

const decoder = new ZSTDDecoder();
decoder.init().then(() => self.postMessage("ready"), reportError);

self.onmessage = ({ data: { compressed, size }, ports: [reply] }) => {
  const bytes = decoder.decode(compressed, size); // Damaged data gives too few bytes.
  reply.postMessage(bytes, [bytes.buffer]);
};
