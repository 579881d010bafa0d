// An agent shops at django-oscar through the script tag alone, and Oscar's database has to agree.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { after, before, test } from 'node:test';
import { assertRefused, call, eventually, MODES } from '../../tests/storefront/support.mjs';
import { inModes } from '../../tests/support/browser.mjs';

const PYTHON = join(import.meta.dirname, '.venv/bin/python');
const data = mkdtempSync(join(tmpdir(), 'oscar-'));
const options = { cwd: import.meta.dirname, env: { ...process.env, OSCAR_DATA: data }, encoding: 'utf8' };
const manage = (...args) => execFileSync(PYTHON, ['manage.py', ...args], options);
let server, origin;

/** The newest basket that has any lines, as `{ UPC: quantity }`. */
function basket() {
  const sql = `SELECT upc, quantity FROM basket_line JOIN catalogue_product ON product_id = catalogue_product.id
    WHERE basket_id = (SELECT max(basket_id) FROM basket_line)`;
  const script = 'import json, sqlite3, sys; print(json.dumps(dict(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]))))';
  return JSON.parse(execFileSync(PYTHON, ['-c', script, join(data, 'shop.sqlite3'), sql], options));
}

before(async () => {
  manage('migrate');
  manage('shell', '-c', 'import shop.stock');
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), 'close');
  origin = `http://${address}`;
  server = spawn(PYTHON, ['manage.py', 'runserver', '--noreload', address], { ...options, stdio: 'ignore' });
  await eventually(() => fetch(`${origin}/catalogue/`).then(({ status }) => status, String), 200);
});

after(() => {
  server?.kill();
  rmSync(data, { recursive: true, force: true });
});

inModes('django-oscar', MODES, (env) => {
  test('an agent searches and adds to the basket', async () => {
    const page = await env.open(`${origin}/catalogue/`);
    const add = async (input) => {
      const submitted = call(page, 'add_to_basket', input).then((result) => assert.equal(result.status, 'submitted', JSON.stringify(result)));
      await Promise.all([submitted, page.waitForEvent('load')]);
    };

    const { products } = await call(page, 'search_products', { query: 'teapot', sort: 'price_asc' });
    assert.deepEqual(products.map(({ sku, price, currency, availability }) => [sku, price, currency, availability]), [
      ['TEA-2', 19.99, 'GBP', 'InStock'],
      ['TEA-1', 34.5, 'GBP', 'InStock'],
      ['TEA-3', 1299, 'GBP', 'OutOfStock'],
    ]);
    assert.equal((await call(page, 'get_product', { id: 'TEA-1' })).description, 'Keeps a litre warm for an hour.');

    const cards = (await call(page, 'list_products')).products;
    const choice = (name) => cards.find((card) => card.name === name).actions.add_to_basket;
    assertRefused(await call(page, 'add_to_basket', choice('Silver Teapot')), 'cannot_act', /no form or button/);
    await add(choice('Salt & Stone Mug'));
    assert.deepEqual(basket(), { 'MUG-1': 1 });

    await page.goto(products[1].url);
    await add({ ...(await call(page, 'get_product')).actions.add_to_basket, quantity: 2 });
    assert.deepEqual(basket(), { 'MUG-1': 1, 'TEA-1': 2 });

    await call(page, 'search_products', { query: 'apron' });
    const { variants } = await call(page, 'get_product', { id: 'APRON' });
    await page.goto(variants.find(({ name }) => name.endsWith('Large')).url);
    await add({ ...(await call(page, 'get_product')).actions.add_to_basket, quantity: 1 });
    assert.deepEqual(basket(), { 'MUG-1': 1, 'TEA-1': 2, 'APRON-L': 1 });
    assert.deepEqual(page.problems, []);
  });
});
