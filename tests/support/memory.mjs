// What a page holds on to, after garbage collection.

/** Goes before our script, and keeps each wasm memory in sight. */
export const WATCH_WASM = `<script>
  memories = [];
  for (const name of ['instantiate', 'instantiateStreaming']) {
    const original = globalThis.WebAssembly?.[name];
    if (original) WebAssembly[name] = (...args) => original(...args).then((made) => (memories.push((made.instance ?? made).exports.memory), made));
  }
</script>`;

/** `{ heap, wasm }` in bytes, and the number of event `listeners`. */
export async function memoryOf(page) {
  const devtools = await page.context().newCDPSession(page);
  // Finalizers free wasm's side in a task after one collection, and the next takes what that released.
  for (let pass = 0; pass < 4; pass += 1) {
    await devtools.send('HeapProfiler.collectGarbage');
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
  }
  const { usedSize, embedderHeapUsedSize } = await devtools.send('Runtime.getHeapUsage');
  const { jsEventListeners } = await devtools.send('Memory.getDOMCounters');
  await devtools.detach();
  const wasm = await page.evaluate(() => window.memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0));
  return { heap: usedSize + embedderHeapUsedSize, wasm, listeners: jsEventListeners };
}
