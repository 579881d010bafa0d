// An agent on Comet Goods' /markup/ pages, checked against the shop's database.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, test } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { startShop } from '../support/shop.mjs';
import { assertRefused, call, names, tools } from './support.mjs';

inModes('/markup/', ['polyfill', 'native', 'no-wasm'], (env) => {
  let shop;
  beforeEach(async () => (shop = await startShop()));
  afterEach(() => shop.close());

  test('an agent searches, reads a product and adds a variant, with one script tag and no other JavaScript', async () => {
    const page = await env.open(`${shop.origin}/markup/`);
    assert.deepEqual(await page.evaluate(() => [...document.scripts].map(({ src }) => src.split('/').pop())), ['webmcp.js']);
    assert.deepEqual(await names(page), ['add_to_cart', 'get_breadcrumbs', 'get_product', 'list_products', 'search_products']);

    const { products } = await call(page, 'search_products', { query: 'shirt' });
    const shirt = await call(page, 'get_product', { id: products.find(({ name }) => name === 'Comet T-Shirt').sku });
    const variant = (size, color) => shirt.variants.find((it) => it.size === size && it.color === color);
    assert.deepEqual([variant('M', 'Navy').availability, variant('S', 'White').availability], ['InStock', 'OutOfStock']);
    assert.equal(page.url(), `${shop.origin}/markup/`);

    await page.goto(shirt.url);
    assert.deepEqual((await call(page, 'get_breadcrumbs')).breadcrumbs.map(({ name }) => name), ['Home', 'Apparel', 'Comet T-Shirt']);
    const { actions, price } = await call(page, 'get_product');
    const result = await call(page, 'add_to_cart', { ...actions.add_to_cart, size: 'M', colour: 'Navy', quantity: 2 });
    assert.equal(result.status, 'submitted');
    await page.waitForURL('**/markup/cart');
    assert.deepEqual(shop.cart(), { 'p15-m-navy': 2 });
    assert.ok((await page.innerText('main')).includes((price * 2).toFixed(2)));
    assert.deepEqual(page.problems, []);
  });

  test('the whole catalogue is listed, and a refusal is never reported as success', async () => {
    const page = await env.open(`${shop.origin}/markup/products`);
    const { total, products } = await call(page, 'list_products', { sort: 'price_asc', limit: 100 });
    assert.equal(total, await page.locator('.card').count());
    assert.ok(products.every(({ price, sku, actions }, at) => price >= (products[at - 1]?.price ?? 1) && actions.add_to_cart.productId === sku));
    assertRefused(await call(page, 'add_to_cart', { productId: 'p8' }), 'cannot_act', /"Sold out", is disabled/);
    assertRefused(await call(page, 'add_to_cart', { productId: 'p15' }), 'invalid_input', /"size" is required.*"M"/);

    const result = await call(page, 'add_to_cart', { productId: 'p15', size: 's', colour: 'white' });
    assert.doesNotMatch(JSON.stringify(result), /added|success/i);
    await page.getByRole('alert').waitFor();
    assert.deepEqual(shop.cart(), {});
  });

  if (env.mode !== 'polyfill') return;
  test('/classic/ keeps its own tools, and does not fetch the storefront', async () => {
    const page = await env.open(`${shop.origin}/classic/`);
    const listed = await tools(page);
    assert.ok(listed.add_to_cart && listed.search_products && !listed.list_products && !listed.get_breadcrumbs, Object.keys(listed).join());
    assert.deepEqual(await page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => name.includes('storefront')).length), 0);
  });
});
