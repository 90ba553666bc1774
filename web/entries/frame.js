// The only script of the sandboxed frame: it starts the worker, which inherits its confinement.
self.onmessage = ({ source, data, ports: [port, errorPort] }) => {
  if (source !== parent) return;
  self.onmessage = null;
  const url = URL.createObjectURL(new Blob([data], { type: "text/javascript" }));
  const worker = new Worker(url, { name: String(navigator.maxTouchPoints) }); // See environment.js.
  worker.onerror = (event) => errorPort.postMessage({ crash: event.message ?? "no worker" });
  worker.postMessage(null, [port]);
};
