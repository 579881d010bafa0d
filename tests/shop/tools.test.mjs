// The Yew app's tools, judged by the address and the database.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { inModes } from '../support/browser.mjs';
import { DIST } from '../support/site.mjs';
import { call, failure, freshShop, listDefinitions, path, visit } from './support.mjs';

const ids = ({ results }) => results.map(({ id }) => id);

inModes('the app’s tools', ['polyfill', 'native'], (env) => {
  async function enter(t) {
    const shop = await freshShop(t);
    return { shop, page: await visit(t, env, shop.origin) };
  }

  it('are thirteen, carry their hints and fit in 1,200 tokens', async (t) => {
    const { page } = await enter(t);
    const tools = await page.evaluate(listDefinitions);
    const hinted = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name).sort();
    assert.equal(tools.length, 13);
    assert.deepEqual(hinted('consequentialHint'), ['checkout']);
    assert.deepEqual(hinted('untrustedContentHint'), ['get_product_details']);
    assert.deepEqual(hinted('readOnlyHint'), ['filter_products', 'get_product_details', 'get_shop_context', 'list_categories', 'list_filters', 'navigate', 'search_products', 'view_cart']);
    const tokens = countTokens(JSON.stringify(tools));
    assert.ok(tokens <= 1200, `${tokens} tokens`);
  });

  it('are all there when the promise given to waitForToolsUntil settles', async (t) => {
    const { page } = await enter(t);
    // As a client would: put the API there first, and watch that promise. getTools itself does not wait for it.
    const watch = 'document.modelContext.waitForToolsUntil = (ready) => { window.firstLook = ready.then(() => document.modelContext.getTools()); }';
    await page.addInitScript(`${readFileSync(join(DIST, 'webmcp.full.js'))};${watch}`);
    await page.reload();
    assert.equal(await page.evaluate('firstLook.then((tools) => tools.length)'), 13);
  });

  it('find products and show what they found', async (t) => {
    const { page } = await enter(t);
    assert.deepEqual((await call(page, 'list_categories')).categories.map(({ name }) => name), ['Desk', 'Audio', 'Apparel', 'Bags', 'Kitchen', 'Stargazing']);
    assert.deepEqual(await call(page, 'list_filters', { category: 'desk' }), { brand: ['Orbit', 'Luna', 'Halo'], size: [], colour: [], minPrice: 24.5, maxPrice: 349 });
    assert.equal(path(page), '/');

    assert.deepEqual(ids(await call(page, 'search_products', { query: 'wireless', category: 'DESK', maxPrice: 100, sort: 'price_desc' })), ['p4', 'p2']);
    assert.equal(path(page), '/search?q=wireless&category=Desk&maxPrice=100&sort=price_desc');
    assert.equal(await page.getByRole('searchbox').inputValue(), 'wireless');

    assert.deepEqual(ids(await call(page, 'filter_products', { category: 'desk, audio', brand: 'luna', sort: 'price_asc' })), ['p13', 'p2', 'p4']);
    assert.deepEqual(await page.locator('.card .price').allTextContents(), ['$34.00', '$49.00', '$79.00']);

    assert.equal(ids(await call(page, 'navigate', { to: 'kitchen' })).length, 7);
    assert.equal(path(page), '/category/kitchen');
    await call(page, 'navigate', { to: 'Moon Mug' });
    assert.deepEqual(await call(page, 'get_shop_context'), { currency: 'USD', page: { url: '/product/p30', title: 'Moon Mug' }, cartCount: 0 });
  });

  it('choose variants and edit the cart, and never change the list of tools', async (t) => {
    const { shop, page } = await enter(t);
    await page.evaluate(listDefinitions);
    await page.evaluate(() => (document.modelContext.ontoolchange = () => console.error('toolchange')));
    const options = { Size: 'large', color: 'red' };
    assert.deepEqual(await call(page, 'select_variant', { productId: 'p15', options }), { url: '/product/p15?size=L&colour=Red', stock: 2 });
    assert.ok(await page.getByRole('radio', { name: 'Red' }).isChecked());
    assert.deepEqual(shop.cart(), {});

    await call(page, 'select_variant', { productId: 'Comet T-Shirt', options, quantity: 2 });
    await Promise.all([1, 2, 3].map(() => call(page, 'add_to_cart', { productId: 'p6' })));
    assert.deepEqual([shop.cart(), await page.textContent('#cart-count')], [{ 'p15-l-red': 2, p6: 3 }, '5']);
    assert.equal((await call(page, 'update_cart_line', { lineId: 'p6', quantity: 1 })).total, 80.5);
    await call(page, 'update_cart_line', { lineId: 'p15-l-red', quantity: 0 });
    assert.deepEqual(shop.cart(), { p6: 1 });
    await call(page, 'clear_cart');
    assert.deepEqual([shop.cart(), await page.textContent('#cart-count')], [{}, '0']);
  });

  it('answer a mistake with the valid choices, and change nothing', async (t) => {
    const { shop, page } = await enter(t);
    for (const [name, input, expected] of [
      ['add_to_cart', { productId: 'p1', quantity: 0 }, /^invalid_input: .*quantity/s],
      ['add_to_cart', { productId: 'p1', qty: 2 }, /^invalid_input: .*qty/s],
      ['add_to_cart', { productId: 'p15' }, /S, M, L, XL.*Navy, White, Red/],
      ['add_to_cart', { productId: 'p8' }, /^out_of_stock/],
      ['select_variant', { productId: 'p15', options: { fit: 'slim' } }, /size, colour/],
      ['select_variant', { productId: 'p15', options: { colour: 'pink' }, quantity: 1 }, /Navy, White, Red/],
      ['filter_products', { brand: 'Acme' }, /Orbit, Luna, Nebula/],
      ['search_products', { query: 'x'.repeat(201) }, /at most 200 characters/],
      ['search_products', { sort: 'cheap' }, /price_asc/],
      ['update_cart_line', { lineId: 'p1', quantity: 1 }, /The cart is empty/],
      ['navigate', { to: 'https://example.com/' }, /home, products, cart/],
      ['navigate', { to: '//example.com/' }, /^not_found/],
    ]) {
      assert.match(failure(await call(page, name, input)), expected);
    }
    assert.deepEqual([path(page), shop.cart()], ['/', {}]);
  });

  it('keep results within Chrome’s advice of 1,500 characters', async (t) => {
    const { page } = await enter(t);
    for (const [name, input] of [['search_products', {}], ['search_products', { category: 'apparel' }], ['list_filters', {}], ['get_product_details', { productId: 'p15' }]]) {
      const result = await call(page, name, input);
      assert.ok(!result.isError && JSON.stringify(result).length <= 1500, name);
    }
  });
});
