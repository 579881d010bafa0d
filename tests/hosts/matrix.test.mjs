// On every kind of host, the host's own agent gets every kind of tool, and the page keeps working.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { FRAMEWORKS } from '../hooks/frameworks.mjs';
import { buildApp, press, serveApp } from '../sdk/support.mjs';
import { card, EXAMPLES, run, runScript } from '../site/support.mjs';
import { SCRIPT_TAG } from '../support/site.mjs';
import { eventually, HOSTS, onHost, toolForm } from './hosts.mjs';

const SHOP_TOOLS = ['add_to_cart', 'get_breadcrumbs', 'get_product', 'go_to_checkout', 'list_categories', 'list_products', 'navigate', 'search_products', 'update_cart_line', 'view_cart'];
const SHOP = `<script src="/dist/webmcp.js" data-storefront data-cart data-actions="notify"></script>
  <script type="application/ld+json">{"@context":"https://schema.org","@type":"Product","name":"Tin Lantern","offers":{"price":"14.50","priceCurrency":"EUR"}}</script>
  <script>
    notes = [];
    webmcp.onCall(({ tool, outcome }) => notes.push(tool + ' ' + outcome));
    const inputSchema = { type: 'object', properties: { amount: { type: 'integer' } }, required: ['amount'] };
    webmcp.register({ name: 'pay', description: 'Pay.', inputSchema, confirm: true, execute: ({ amount }) => (notes.push('paid'), { amount }) });
  </script>
  <div data-mcp-tool="notify" data-mcp-id="1"><form onsubmit="event.preventDefault(); notes.push('notify ' + this.mail.value)"><input name="mail"><button>Tell me</button></form></div>`;
const FRAMED = `${SCRIPT_TAG}<script>webmcp.register({ name: 'framed', description: 'd', execute: () => ({ isTop: window === top }) })</script>`;
const YEW_APP = join(EXAMPLES, 'yew');

const built = {};
const fixture = () => (built.fixture ??= buildApp('fixture', '--quick'));
const inspectorApp = () => (built.inspector ??= (runScript('build.sh', YEW_APP), join(YEW_APP, 'dist')));

const startFixture = (page) =>
  page.evaluate(async () => {
    Object.assign(globalThis, { notes: [], note: (text) => globalThis.notes.push(text), cartTotal: () => 0, otherOrigin: () => 'https://other.example' });
    const module = await import('/app/app.js');
    await module.default();
    module.start('rust');
  });

const has = (agent, name) => eventually(async () => (await agent.names())?.includes(name), true);

/** Calls the consequential tool `pay` with bad input, then declined, then approved. */
async function payThreeWays(page, agent) {
  const results = [(await agent.call('pay', { amount: 'much' })).code];
  for (const answer of ['no', 'yes']) {
    const [result] = await Promise.all([agent.call('pay', { amount: 5 }), press(page, answer)]);
    results.push(result.code ?? 'ok');
  }
  assert.deepEqual(results, ['invalid_input', 'declined', 'ok']);
}

for (const [title, host] of Object.entries(HOSTS)) {
  onHost(title, host, (env) => {
    test("the script tag: the SDK's tools, the storefront's, a form and a frame's", async () => {
      const { page, agent, warnings } = await env.visit(`${SHOP}${toolForm('note')}<iframe src="${env.page(FRAMED)}"></iframe>`);
      await eventually(agent.names, [...SHOP_TOOLS, 'framed', 'note', 'notify', 'pay'].sort());
      await payThreeWays(page, agent);
      assert.equal((await agent.call('get_product', {})).price, 14.5);
      await agent.call('notify', { id: '1', mail: 'a@b.example' });
      assert.deepEqual([await agent.call('note', { q: 'tea' }), await agent.call('framed', {})], [{ q: 'tea', agent: true }, { isTop: false }]);
      const log = ['pay invalid_input', 'pay declined', 'paid', 'pay ok', 'get_product ok', 'notify a@b.example', 'notify ok'];
      assert.deepEqual([await page.evaluate('notes'), page.problems, warnings], [log, [], []]);
      await page.close();
    });

    test('Rust: checks and consent', async () => {
      serveApp(env.site, fixture());
      const { page, agent } = await env.visit('<body>', { start: startFixture });
      await has(agent, 'pay');
      await payThreeWays(page, agent);
      assert.deepEqual([await page.evaluate('notes'), page.problems], [['paid '], []]);
      await page.close();
    });

    test('Yew: use_tool follows the components, and use_tools the list', async () => {
      const contract = env.site.file('/page.js', readFileSync(join(import.meta.dirname, '../hooks/page.js')));
      const { page, agent } = await env.visit(`<script src="${contract}"></script><body>${FRAMEWORKS.Yew(env.site)}`);
      const render = (count) => page.evaluate((count) => globalThis.show({ id: 'count', ...count }, { id: 'spend', asks: true }), count);
      await page.waitForFunction('globalThis.drive');
      await render({});
      await eventually(agent.names, ['count', 'spend']);
      await render({ value: 1 });
      await eventually(() => agent.call('count', {}), 1);
      await render({ on: false });
      await eventually(agent.names, ['spend']);
      await eventually(() => page.textContent('#tools'), 'spend');
      assert.deepEqual(page.problems, []);
      await page.close();
    });

    test('the inspector lists and runs a tool', async () => {
      serveApp(env.site, inspectorApp());
      const own = "<script>webmcp.register({ name: 'ping', description: 'd', execute: () => ({ pong: true }) })</script>";
      const { page } = await env.visit(`${SCRIPT_TAG}${own}<script type="module">import start from '/app/app.js'; start();</script><body>`);
      await page.getByRole('button', { name: /^Agent tools/ }).click();
      assert.match(await run(await card(page, 'ping')), /"pong": true/);
      assert.deepEqual(page.problems, []);
      await page.close();
    });
  });
}
