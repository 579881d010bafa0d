// The least that registering has to do: copy the schema, then fire toolchange and resolve in a later task. It checks nothing.
const [schemas, waiting, { port1, port2 }] = [new Map(), [], new MessageChannel()];
document.modelContext = Object.assign(new EventTarget(), {
  registerTool: ({ name, inputSchema }) =>
    new Promise((resolve) => {
      schemas.set(name, JSON.stringify(inputSchema));
      if (waiting.push(resolve) === 1) port2.postMessage(0);
    }),
});
port1.onmessage = () => {
  for (const resolve of waiting.splice(0)) {
    document.modelContext.dispatchEvent(new Event('toolchange'));
    resolve();
  }
};
