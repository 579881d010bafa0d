// Other projects' clients, unmodified, with their reporting and update checks off.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { DISABLED_FEATURES } from '../../npm/cli/dist/browser/features.js';
import { binary } from '../support/binaries.mjs';
import { chromiumArgs, skipReason } from '../support/browser.mjs';
import { startShop } from '../support/shop.mjs';
import { ROOT, SCRIPT_TAG, serve } from '../support/site.mjs';
import { mcpClient, registering, scratchFolder, textOf, until } from './support.mjs';

const program = (name) => join(ROOT, 'tests/node_modules/.bin', name);
const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

describe('chrome-devtools-mcp, on the polyfill', () => {
  let client, site, shop;
  const pageId = 1;
  const list = async () => textOf(await client.call('list_3p_developer_tools', { pageId }));
  const execute = async (toolName, input = {}) => textOf(await client.call('execute_3p_developer_tool', { pageId, toolName, params: JSON.stringify(input) }));
  async function open(url, tool) {
    await client.call('navigate_page', { pageId, url });
    return until(async () => ((await list()).includes(tool) ? list() : undefined));
  }

  before(async () => {
    [site, shop] = [await serve(), await startShop()];
    const flags = ['--categoryExperimentalThirdParty=true', '--no-usage-statistics', '--no-performance-crux', '--headless', '--isolated', `--executablePath=${binary('chromium')}`];
    const browserFlags = [...chromiumArgs(false), ...sandbox].map((flag) => `--chromeArg=${flag}`);
    client = await mcpClient(program('chrome-devtools-mcp'), [...flags, ...browserFlags], { env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' } });
  });
  after(async () => {
    await client.close();
    site.close();
    await shop.close();
  });

  for (const [front, productId] of [['/', 'p1'], ['/classic/', 'p2']]) {
    test(`lists and calls the tools at ${front}`, async () => {
      assert.match(await open(shop.origin + front, 'checkout'), /search_products/);
      assert.match(await execute('add_to_cart', { productId, quantity: 2 }), /cartCount/);
      assert.equal(shop.cart()[productId], 2);
      assert.match(await execute('add_to_cart', { productId: 'p999' }), /not_found/);
    });
  }

  test('calls a form, whatever formats its fields have', async () => {
    const fields = '<input name="day" type="date"><input name="at" type="time"><select name="format"><option>a<option>b<option>b</select><select name="none"></select>';
    const answer = 'event.preventDefault(); event.respondWith(Object.fromEntries(new FormData(this)))';
    const listed = await open(site.page(`${SCRIPT_TAG}<form toolname="book" tooldescription="Book." toolautosubmit onsubmit="${answer}">${fields}</form>`), 'book');
    assert.match(listed, /"format":"date".*"enum":\["a","b"\]/s);
    assert.match(await execute('book', { day: '2027-02-01', at: '09:30', format: 'b' }), /"day": "2027-02-01",\s+"at": "09:30",\s+"format": "b"/);
  });

  test('calls tools with no schema, or with one that its strict validator would refuse', async () => {
    const inputSchema = {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      'x-note': 1,
      anyOf: [{ required: ['mail'] }, { required: ['n'] }],
      properties: { mail: { type: 'string', format: 'email' }, pair: { type: 'array', prefixItems: [{ type: 'number' }], items: false }, n: { type: 'integer', maximum: 3 } },
    };
    const listed = await open(site.page(SCRIPT_TAG + registering(['bare', '() => "ran bare"'], ['modern', '(input) => input', { inputSchema }])), '"format":"email"');
    assert.match(listed, /"mail".*email.*"pair".*prefixItems.*"n".*"maximum": ?3/s);
    assert.match(await execute('bare'), /ran bare/);
    assert.match(await execute('modern', { mail: 'a@shop.test', pair: [1] }), /"mail": "a@shop.test"/);
  });
});

describe("@playwright/mcp, on the SDK's tools over native", { skip: skipReason('native') }, () => {
  for (const front of ['/', '/classic/']) {
    test(`lists and calls the tools at ${front}`, async (t) => {
      const [shop, cwd] = [await startShop(), scratchFolder()];
      t.after(() => shop.close());
      const launchOptions = { executablePath: binary('chromium'), headless: true, args: [...chromiumArgs(true), DISABLED_FEATURES], chromiumSandbox: false };
      writeFileSync(join(cwd, 'config.json'), JSON.stringify({ browser: { browserName: 'chromium', isolated: true, launchOptions } }));
      const client = await mcpClient(program('playwright-mcp'), ['--config', 'config.json'], { cwd, env: { NO_UPDATE_NOTIFIER: '1' } });
      t.after(() => client.close());

      await client.call('browser_navigate', { url: shop.origin + front });
      const add = await until(async () => {
        await client.call('browser_snapshot');
        return (await client.listTools()).tools.find(({ name }) => name.endsWith('add_to_cart'));
      });
      assert.equal(add.inputSchema.properties.quantity.maximum, 99);
      assert.match(textOf(await client.call(add.name, { productId: 'p1', quantity: 100 })), /quantity: must be at most 99/);
      assert.match(textOf(await client.call(add.name, { productId: 'p1', quantity: 2 })), /cartCount/);
      assert.deepEqual(shop.cart(), { p1: 2 });
    });
  }
});
