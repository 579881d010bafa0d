// Things that a long-lived page does over and over. Each runs in the page, with `rounds` and a frame's URL.

export const CHURN = {
  'register, call and abort': async ({ rounds }) => {
    const context = document.modelContext;
    window.lasting ??= new AbortController();
    for (let round = 0; round < rounds; round += 1) {
      const [registration, call, started] = [new AbortController(), new AbortController(), Promise.withResolvers()];
      const execute = ({ hang }) => (hang ? new Promise(() => started.resolve()) : 1);
      await context.registerTool({ name: `t${Math.random()}`, description: 'd', execute }, { signal: registration.signal });
      const [tool] = await context.getTools();
      await context.executeTool(tool, {}, { signal: window.lasting.signal });
      const hung = context.executeTool(tool, { hang: true }, { signal: call.signal }).catch(() => {});
      await started.promise;
      call.abort();
      registration.abort();
      await hung;
    }
  },

  'add, call and remove a form': async ({ rounds }) => {
    window.onsubmit = (event) => (event.preventDefault(), event.respondWith('ok'));
    for (let round = 0; round < rounds; round += 1) {
      document.body.innerHTML = '<form toolname="f" tooldescription="d" toolautosubmit><label>Query <input name="q"></label></form>';
      await document.modelContext.callTool('f', { q: 'tea' });
    }
    document.body.replaceChildren();
  },

  'add, call and remove a frame': async ({ rounds, frameUrl }) => {
    for (let round = 0; round < rounds; round += 1) {
      const frame = Object.assign(document.createElement('iframe'), { src: frameUrl });
      await new Promise((resolve) => {
        document.modelContext.ontoolchange = resolve;
        document.body.append(frame);
      });
      await document.modelContext.callTool('inner');
      frame.remove();
    }
    await document.modelContext.getTools();
  },

  'register, call and abort with the SDK': async ({ rounds }) => {
    const context = document.modelContext;
    const inputSchema = { type: 'object', properties: { hang: { type: 'boolean' }, sku: { pattern: '^[A-Z]+$' } } };
    window.lasting ??= new AbortController();
    for (let round = 0; round < rounds; round += 1) {
      const [registration, call, started] = [new AbortController(), new AbortController(), Promise.withResolvers()];
      const execute = async ({ hang }) => (hang ? new Promise(() => started.resolve()) : 1);
      await window.webmcp.register({ name: `t${Math.random()}`, description: 'd', inputSchema, execute }, { signal: registration.signal });
      const [tool] = await context.getTools();
      await context.executeTool(tool, { sku: 'MUG' }, { signal: window.lasting.signal });
      const hung = context.executeTool(tool, { hang: true }, { signal: call.signal }).catch(() => {});
      await started.promise;
      call.abort();
      registration.abort();
      await hung;
    }
  },

  // The site has to serve tests/sdk/apps/workload.rs.
  'mount, call and unmount a Yew component': async ({ rounds }) => {
    const app = await import('/app/app.js');
    await app.default();
    window.stage ??= app.Stage.empty();
    const shows = (text) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => document.body.textContent === text && resolve(observer.disconnect()));
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      });
    for (let round = 0; round < rounds; round += 1) {
      await Promise.all([shows('1'), window.stage.show(true)]);
      await document.modelContext.callTool('passing', { text: 'tea' });
      await Promise.all([shows(''), window.stage.show(false)]);
    }
  },
};

export const FRAME_SCRIPT = "<script>document.modelContext.registerTool({ name: 'inner', description: 'd', execute() {} })</script>";
