// The least that a loader with a wasm engine can do: fetch an empty part, and start an empty module.
const EMPTY_WASM = [0, 97, 115, 109, 1, 0, 0, 0];
let started;
const start = () => (started ??= import('./empty.js').then(() => WebAssembly.instantiate(new Uint8Array(EMPTY_WASM))));
document.modelContext = { registerTool: start, getTools: start };
