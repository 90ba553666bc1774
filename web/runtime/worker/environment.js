// Prepares the worker's globals. Pyodide reads them on import, so worker.js imports this first.

// Pyodide detects an iPad by this property and avoids a crash there. Workers lack it, so frame.js
// passes its value as the worker's name.
Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name) });

// With `importScripts`, Pyodide would refuse to run in what it calls a classic worker.
Object.assign(self, { importScripts: undefined });
