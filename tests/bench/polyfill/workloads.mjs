// Each `run` is sent to a fresh page as text, and resolves milliseconds. It can use what PRELUDE defines.
// A `floor` names a script in floors/ that does the same with no engine, which no tuning of ours can beat.
// One with a target names the runners that it is timed `against` by default, the target's own first.
/* global began, takesText, context, definition, registerAll, call, firstPaint, perRound, until, addFrame */

export const PRELUDE = Object.entries({
  context: () => document.modelContext,
  definition: (index) => ({
    name: `tool_${(index * 7919) % 100003}`,
    description: `Looks up item ${index} in the catalogue and returns its details.`,
    inputSchema: { type: 'object', properties: { query: { type: 'string', description: 'Words' }, limit: { type: 'integer', minimum: 1 } }, required: ['query'] },
    execute: (input) => input,
  }),
  registerAll: (count, from = 0) => Promise.all(Array.from({ length: count }, (_, index) => context().registerTool(definition(from + index)))),
  call: (tool, input) => context().executeTool(tool, takesText ? JSON.stringify(input) : input),
  firstPaint: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 100))),
  // The median of five 40 ms batches, after one to warm up and after the first paint.
  perRound: async (step) => {
    await firstPaint();
    const batches = [];
    for (let round = 0; batches.length < 6; ) {
      const [start, first] = [performance.now(), round];
      while (performance.now() - start < 40) await step(round++);
      batches.push((performance.now() - start) / (round - first));
    }
    return batches.slice(1).sort((a, b) => a - b)[2];
  },
  until: async (check) => {
    while (!(await check())) await new Promise((resolve) => setTimeout(resolve, 10));
  },
  addFrame: (src) => new Promise((onload) => document.body.append(Object.assign(document.createElement('iframe'), { src, allow: 'tools', onload }))),
})
  .map(([name, body]) => `const ${name} = ${body};`)
  .join('\n');

const form = (index) => `<form toolname="form_${index}" tooldescription="Form ${index}" toolautosubmit>
  <label>Query <input name="q" required></label><label>Count <input type="number" name="n" min="1"></label>
  <select name="sort"><option>price<option>name</select><label><input type="checkbox" name="new"> New</label><button>Go</button></form>`;
export const forms = (count) => Array.from({ length: count }, (_, index) => form(index)).join('');

export const WORKLOADS = [
  {
    name: 'From the script tag to 12 tools registered',
    against: ['W3C', 'Ours, from npm', 'Ours on native'],
    rounds: 15,
    run: async () => (await registerAll(12), performance.now() - began),
  },
  {
    name: 'From the script tag to 12 tools listed',
    against: ['W3C', 'MCP-B', 'Native', 'Floor'],
    rounds: 15,
    floor: 'start.js',
    run: async () => {
      await registerAll(12);
      await context().getTools();
      return performance.now() - began;
    },
  },
  {
    name: 'Register 1,000 tools at once',
    against: ['MCP-B', 'W3C', 'Native', 'Ours on native'],
    rounds: 15,
    run: async () => {
      await registerAll(1, 1000);
      await firstPaint();
      const start = performance.now();
      await registerAll(1000);
      return performance.now() - start;
    },
  },
  {
    name: 'Register 1,000 tools, awaiting each',
    run: async () => {
      await registerAll(1, 1000);
      await firstPaint();
      const start = performance.now();
      for (let index = 0; index < 1000; index += 1) await context().registerTool(definition(index));
      return performance.now() - start;
    },
  },
  {
    name: 'List 1,000 tools',
    against: ['W3C', 'MCP-B', 'Native'],
    run: async () => (await registerAll(1000), perRound(() => context().getTools())),
  },
  {
    name: 'List 1,000 tools and read every schema',
    run: async () => (await registerAll(1000), perRound(async () => (await context().getTools()).map((tool) => tool.inputSchema))),
  },
  {
    name: 'A small call',
    against: ['MCP-B', 'W3C', 'Native', 'Floor'],
    floor: 'call.js',
    rounds: 15,
    run: async () => {
      await registerAll(12);
      const [tool] = await context().getTools();
      return perRound(() => call(tool, { query: 'tea' }));
    },
  },
  {
    name: 'List 12 and call one',
    run: async () => (await registerAll(12), perRound(async () => call((await context().getTools())[3], { query: 'tea' }))),
  },
  {
    name: 'Call with 1 MB',
    against: ['W3C', 'MCP-B'],
    rounds: 15,
    run: async () => {
      await registerAll(1);
      const [tool] = await context().getTools();
      const input = { rows: Array.from({ length: 10_000 }, (_, id) => ({ id, text: 'x'.repeat(80) })) };
      return perRound(() => call(tool, input));
    },
  },
  {
    name: 'A page update beside 50 tool forms',
    against: ['Native', 'Floor'],
    rounds: 15,
    floor: 'update.js',
    needs: 'forms',
    body: `${forms(50)}<ul id="news"></ul>`,
    run: async () => {
      await until(async () => (await context().getTools()).length === 50);
      const { port1, port2 } = new MessageChannel();
      return perRound((round) => {
        document.getElementById('news').innerHTML = `<li>Offer <b>${round}</b></li>`;
        return new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(0)));
      });
    },
  },
  {
    name: 'Fill and submit a form',
    needs: 'forms',
    body: forms(1),
    run: async () => {
      addEventListener('submit', (event) => (event.preventDefault(), event.respondWith(Promise.resolve('ok'))));
      await until(async () => (await context().getTools()).length);
      const [tool] = await context().getTools();
      return perRound((round) => call(tool, { q: `tea ${round}`, n: round + 1, sort: 'name', new: round % 2 === 0 }));
    },
  },
  {
    name: 'List 12 tools',
    run: async () => (await registerAll(12), perRound(() => context().getTools())),
  },
  {
    name: 'List 12 tools beside 20 frames without the script',
    run: async ({ bareUrl }) => {
      await Promise.all(Array.from({ length: 20 }, () => addFrame(bareUrl)));
      await registerAll(12);
      return perRound(() => context().getTools());
    },
  },
  {
    name: 'A call into a cross-origin frame',
    needs: 'frames',
    frame: (origin) => context().registerTool(definition(0), { exposedTo: [origin] }),
    run: async ({ frameUrl }) => {
      const list = () => context().getTools({ fromOrigins: [new URL(frameUrl).origin] });
      await addFrame(frameUrl);
      await until(async () => (await list()).length);
      const [tool] = await list();
      return perRound(() => call(tool, { query: 'tea' }));
    },
  },
];
