// What a page holds on to, after garbage collection.

/** Goes before our script, and keeps each wasm memory in sight. */
export const WATCH_WASM = `<script>
  memories = [];
  for (const name of ['instantiate', 'instantiateStreaming']) {
    const original = globalThis.WebAssembly?.[name];
    if (original) WebAssembly[name] = (...args) => original(...args).then((made) => (memories.push((made.instance ?? made).exports.memory), made));
  }
</script>`;

// The test driver makes the browser keep a record of every request, and wasm's memory has a figure of its own.
const NOT_COUNTED = /NetworkResourcesData|JSArrayBufferData|WasmNativeModule/;

/** The bytes of all JavaScript and DOM objects, without the code that the browser compiles as a page warms up. */
async function heapOf(devtools) {
  const chunks = [];
  devtools.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await devtools.send('HeapProfiler.takeHeapSnapshot', { exposeInternals: true });
  const { snapshot: { meta }, nodes, strings } = JSON.parse(chunks.join(''));
  const [type, name, size] = ['type', 'name', 'self_size'].map((field) => meta.node_fields.indexOf(field));
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += meta.node_fields.length) {
    if (meta.node_types[type][nodes[at + type]] !== 'code' && !NOT_COUNTED.test(strings[nodes[at + name]])) bytes += nodes[at + size];
  }
  return bytes;
}

/** `{ heap, wasm }` in bytes, and the number of event `listeners`. */
export async function memoryOf(page) {
  const devtools = await page.context().newCDPSession(page);
  // Finalizers free wasm's side in a task after one collection, and the next takes what that released.
  for (let pass = 0; pass < 4; pass += 1) {
    await devtools.send('HeapProfiler.collectGarbage');
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
  }
  const heap = await heapOf(devtools);
  const { jsEventListeners } = await devtools.send('Memory.getDOMCounters');
  await devtools.detach();
  const wasm = await page.evaluate(() => window.memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0));
  return { heap, wasm, listeners: jsEventListeners };
}
