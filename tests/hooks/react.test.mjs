// What only React has: routers and transitions. Also what the table cannot ask of Rust.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { press, until } from '../sdk/support.mjs';
import { inModes } from '../support/browser.mjs';
import { serveBundle } from './bundle.mjs';

inModes('useTool', ['polyfill', 'native'], (env) => {
  /** Renders `App`, which `source` declares. */
  async function render(source) {
    const module = `import * as React from 'react'; import { createRoot } from 'react-dom/client'; import { useTool } from 'webmcp-wasm/react'; import * as z from 'zod';
      ${source}
      createRoot(document.getElementById('root')).render(<App />);`;
    return env.show(await serveBundle(env.site, module));
  }
  const call = (page, name, input) => page.evaluate(([name, input]) => document.modelContext.callTool(name, input), [name, input]);

  for (const router of ['browser', 'data']) {
    test(`a navigating tool’s result finds the new route’s tools listed, with react-router’s ${router} router`, async () => {
      const page = await env.open(`${env.site.page(await serveBundle(env.site, "import './apps/routes.jsx'"))}?${router}`);
      await until(page, async () => (await document.modelContext?.getTools())?.length === 2);
      const trips = [
        ['go', { to: '/cart' }, 'cart'],
        ['leave_cart', { to: '/home' }, 'home'],
        ['leave_home', { to: '/lazy' }, 'lazy'],
        ['go', { to: '/moved' }, 'new'],
        ['leave_new', { to: '/loaded', waits: router === 'data' }, 'loaded'],
        ['leave_loaded', { to: '/moved' }, 'new'],
        ['leave_new', { to: '/postponed' }, 'later'],
      ];
      for (const [tool, input, arrival] of trips) {
        const found = await page.evaluate(async ([tool, input]) => {
          await document.modelContext.callTool(tool, input);
          return (await document.modelContext.getTools()).map(({ name }) => name);
        }, [tool, input]);
        assert.deepEqual(found, ['go', `leave_${arrival}`], `${tool} to ${input.to}`);
      }
      assert.deepEqual(page.problems, []);
    });
  }

  test('a Zod schema that is made in each render checks with the newest state, and is listed once', async () => {
    const page = await render(`function App() {
      const [least, setLeast] = React.useState(0);
      const inputSchema = z.object({ bid: z.number().refine((bid) => bid > least, 'Bid more than ' + least) });
      const { registered } = useTool({ name: 'bid', description: 'Bid.', inputSchema, execute: ({ bid }) => setLeast(bid) });
      return registered && <p>Ready</p>;
    }`);
    await page.getByText('Ready').waitFor();
    await page.evaluate(() => document.modelContext.addEventListener('toolchange', () => console.error('The list changed')));
    assert.equal(await call(page, 'bid', { bid: 5 }), null);
    assert.equal((await call(page, 'bid', { bid: 4 })).content[0].text, 'bid: Bid more than 5');
    assert.deepEqual(page.problems, []);
  });

  test('a schema whose default is new each time is listed once, so its question stays open', async () => {
    const page = await render(`const inputSchema = z.object({ id: z.string().default(() => crypto.randomUUID()) });
      function App() {
        const { registered, running } = useTool({ name: 'order', description: 'Order.', inputSchema, confirm: true, execute: ({ id }) => id.length });
        return registered && <p>{running ? 'Running' : 'Ready'}</p>;
      }`);
    await page.getByText('Ready').waitFor();
    const result = call(page, 'order');
    await page.getByText('Running').waitFor();
    await press(page, 'yes');
    assert.equal(await result, 36);
  });

  test('a bad definition is reported once, and the component lives on', async () => {
    const page = await render(`function App() {
      const good = { description: 'Good.', execute() {} };
      const tools = [{ name: 'two words' }, { name: 'fields', inputSchema: { n: z.number() } }, { name: 'loose', inputSchema: { $ref: 'https://a.example' } }];
      return tools.map((tool) => useTool({ ...good, ...tool })).map(({ lastError }, index) => <p key={index}>{lastError?.code}</p>);
    }`);
    await page.getByText('unavailable').nth(1).waitFor();
    assert.equal((await call(page, 'loose')).code, 'unavailable');
    await page.getByText('unavailable').nth(2).waitFor();
    assert.deepEqual(page.problems.map((problem) => problem.match(/z\.object|name|cannot be enforced/)?.[0]), ['z.object', 'name', 'cannot be enforced']);
  });

  test('waiting for a name loads no wasm', async () => {
    const requests = env.site.requests.length;
    const page = await render(`function Twin({ id }) {
        const { registered, lastError } = useTool({ name: 'twin', description: 'A twin.', execute() {} });
        return <p>{id} {registered ? 'has it' : lastError && 'waits'}</p>;
      }
      function App() {
        const [isAlone, leave] = React.useReducer(() => true, false);
        return <>{!isAlone && <Twin id="old" />}<Twin id="new" /><button onClick={leave}>Leave</button></>;
      }`);
    await page.getByText('new waits').waitFor();
    await page.click('button');
    await page.getByText('new has it').waitFor();
    assert.deepEqual(env.site.requests.slice(requests).filter((path) => path.includes('.wasm')), []);
  });
});
