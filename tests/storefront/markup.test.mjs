// The markup backend on shops that are less tidy than Comet Goods.
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { answer, assertRefused, call, card, dialog, eventually, jsonLd, names, tag, withPage } from './support.mjs';
import { TOOLS } from './shops/jobs.mjs';

const HTML = { 'content-type': 'text/html; charset=utf-8' };
const LINKS = '<a data-webmcp="catalog" href="/all">All</a><a id="basket" data-webmcp="cart refresh" href="/basket">Basket</a><form action="/find"><input name="q"></form>';
const SIZES = '<label>Size: <select name="s" required><option value=""><option value="41">Small<option value="42">Large</select></label>';

inModes('markup', ['polyfill'], (env) => {
  const on = (html, use, attributes = 'data-storefront data-cart') => withPage(env, tag(attributes) + LINKS + html, (page) => use((name, input) => call(page, name, input), page));
  const serve = (path, page) => env.site.routes.set(path, (request, response) => response.writeHead(200, HTML).end(page(new URL(request.url, env.site.origin).searchParams)));

  /** A basket whose lines share one form, as in most shops. It holds at most five of anything. */
  function startBasket() {
    const basket = { lines: new Map(), posts: 0 };
    const line = ([id, quantity]) => `<tr data-webmcp="line"><td><a data-webmcp="name" href="/product/${id.split(' ')[0]}">Product ${id}</a><td data-webmcp="price">1.299,00 €
      <td><input type="hidden" name="id[]" value="${id}"><input name="qty[]" value="${quantity}" data-webmcp="quantity">`;
    const page = (refusal) => `<a id="basket" href="/basket">${basket.lines.size} in the basket</a>${refusal ? `<p data-webmcp="refusal">${refusal}</p>` : ''}
      <form method="post" action="/basket"><button name="pay">Pay</button><table>${[...basket.lines].map(line).join('')}</table><button name="update" data-webmcp="update">Update</button></form>
      <b data-webmcp="total">${[...basket.lines.values()].reduce((sum, it) => sum + it * 1299, 0)},00 €</b>`;
    const change = (read) => async (request, response) => {
      const wanted = request.method === 'POST' ? (basket.posts++, read(new URLSearchParams(await text(request)))) : [];
      const isTooMany = wanted.some(([, quantity]) => quantity > 5);
      for (const [id, quantity] of isTooMany ? [] : wanted) basket.lines[quantity ? 'set' : 'delete'](id, quantity);
      response.writeHead(200, HTML).end(page(isTooMany && 'At most <b>five</b> each.'));
    };
    env.site.routes.set('/basket', change((sent) => (sent.has('update') ? sent.getAll('id[]').map((id, at) => [id, Number(sent.getAll('qty[]')[at])]) : [])));
    env.site.routes.set('/cart', change((sent) => [[sent.get('product'), sent.get('s')].filter(Boolean).join(' ')].map((id) => [id, (basket.lines.get(id) ?? 0) + Number(sent.get('quantity'))])));
    basket.held = () => Object.fromEntries(basket.lines);
    return basket;
  }

  test('the tools are the same on a page that holds nothing, and say what the shop lacks', () =>
    withPage(env, tag('data-storefront data-cart data-actions="add_to_cart"'), async (page) => {
      assert.deepEqual(await names(page), TOOLS);
      assertRefused(await call(page, 'view_cart'), 'unsupported', /data-webmcp="cart"/);
      assert.match((await call(page, 'search_products')).note, /only this page's were seen/);
    }));

  test('paging is followed to its end, and a page that fails is owned up to', () =>
    on('', async (use) => {
      const next = (at) => [`<link rel="next" href="?page=1">`, '<nav><a class="next" href="?page=2">›</a></nav>', '<a data-webmcp="next" href="?page=3">›</a>', '<ul class="pagination"><a href="/other?page=4">4</a><a href="?page=2">2</a><a href="?page=4">4</a></ul>'][at] ?? '<a rel="next" href="?page=0">';
      serve('/all', (query) => [0, 1].map((at) => card(`${query.get('page') ?? 0}-${at}`, { price: 9 - query.get('page') - at })).join('') + next(Number(query.get('page'))));
      const { total, products, note } = await use('search_products', { sort: 'price_asc', limit: 1 });
      assert.deepEqual([total, products[0].id, note], [10, 'SKU-4-1', undefined]);
      serve('/all', () => `${card(1)}<a rel="next" href="/missing">`);
      assert.match((await use('search_products')).note, /cover only the first 1 products.*status 404/);
    }));

  test('a search within a category has the hits of both, and one that lands on a product has only that', () =>
    on('<nav data-webmcp="category"><a href="/mugs">Mugs (2)</a><a href="/pans">Pans</a></nav>', async (use) => {
      serve('/mugs', () => card(1) + card(2));
      serve('/find', () => card(2) + card(3));
      assert.deepEqual(await use('list_categories'), { categories: [{ name: 'Mugs' }, { name: 'Pans' }] });
      assert.deepEqual((await use('search_products', { query: 'x', category: 'mugs' })).products.map(({ id }) => id), ['SKU-2']);
      serve('/product/7', () => card(7) + card(8));
      env.site.routes.set('/find', (_, response) => response.writeHead(302, { location: '/product/7' }).end());
      assert.deepEqual((await use('search_products', { query: 'x' })).products.map(({ id }) => id), ['SKU-7']);
    }));

  test('an id from one page works on the next, though no search finds it', () =>
    on(card(1), async (use, page) => {
      serve('/product/1', () => jsonLd({ '@type': 'Product', name: 'Product 1', description: 'Its own.' }));
      const [{ id }] = (await use('list_products')).products;
      await page.goto(env.site.page(tag('data-storefront')));
      assert.equal((await use('get_product', { id })).description, 'Its own.');
    }));

  test("a product is added through its own page's form, and the shop's refusal is the error", () =>
    on('', async (use, page) => {
      const basket = startBasket();
      serve('/find', () => card('tee').replace(/<form[^]*form>/, ''));
      serve('/product/tee', () => card('tee', { fields: SIZES }));
      const add = (quantity) => use('add_to_cart', { productId: 'SKU-tee', options: { size: 'large' }, quantity });
      assert.deepEqual(await add(2), { lines: [{ lineId: 'Product tee 42', productId: 'SKU-tee', name: 'Product tee 42', options: {}, quantity: 2, price: 1299 }], total: 2598, currency: 'EUR' });
      assert.equal(await page.innerText('#basket'), '1 in the basket');
      env.site.requests.length = 0;
      assertRefused(await add(4), 'refused', /^At most five each\.$/);
      assert.deepEqual(env.site.requests, ['/basket', '/product/tee', '/cart', '/basket'], 'its page is fetched once, and no other comes before its form is sent');
      assertRefused(await add(10), 'invalid_input', /above its maximum/);
      assert.deepEqual([basket.held(), basket.posts], [{ 'tee 42': 2 }, 2]);
      assert.deepEqual((await use('get_product', { id: '/product/tee' })).options, { Size: ['Small', 'Large'] });
    }));

  test('one line of a shared form is changed, by the button that is marked', () =>
    on('', async (use) => {
      const basket = startBasket();
      basket.lines.set('a', 1).set('b', 2).set('c', 3);
      await Promise.all([['Product a', 0], ['Product c', 4]].map(([lineId, quantity]) => use('update_cart_line', { lineId, quantity })));
      assertRefused(await use('update_cart_line', { lineId: 'Product b', quantity: 6 }), 'refused', /five each/);
      assert.deepEqual(basket.held(), { b: 2, c: 4 });
      serve('/product/b', () => card('b'));
      assert.equal((await use('get_product', { id: (await use('view_cart')).lines[0].productId })).name, 'Product b');
    }));

  test('a checkout link outside the cart leads to no other origin, and a shop that is down lacks no product', () =>
    on(`<a data-webmcp="checkout" href="${env.site.otherOrigin}/pay">Pay</a>`, async (use) => {
      startBasket().lines.set('a', 1);
      assertRefused(await use('go_to_checkout'), 'unsupported', /data-webmcp="checkout"/);
      env.site.routes.set('/all', (_, response) => response.writeHead(503).end());
      assertRefused(await use('get_product', { id: 'gone' }), 'unavailable', /status 503/);
    }));

  test("the shop's links are stored once, and serve a page that has none", () =>
    on('', async (use, page) => {
      startBasket().lines.set('a', 1);
      await use('view_cart');
      await page.evaluate(() => (Storage.prototype.setItem = () => (window.hasWritten = true)));
      await use('view_cart');
      assert.equal(await page.evaluate('window.hasWritten'), undefined);
      await page.goto(env.site.page(tag('data-cart')));
      assert.equal((await use('view_cart')).lines.length, 1);
    }));

  test('a page that is not the cart does not pass for an empty one', () =>
    on('', async (use) => {
      serve('/basket', () => '<h1>Sign in</h1>');
      assertRefused(await use('view_cart'), 'unavailable', /no annotated line or total/);
    }));

  test("on the open page the theme's script may send the form, or take the call over", () =>
    on(`${card('p1')}<div data-mcp-tool="add_to_cart" data-mcp-product-id="p2"></div><p data-webmcp="refusal"></p>`, async (use, page) => {
      const basket = startBasket();
      await page.evaluate(() => {
        const post = (fields) => fetch('/cart', { method: 'POST', body: new URLSearchParams(fields) });
        document.addEventListener('submit', (event) => {
          event.preventDefault();
          if (event.target.quantity.value === '3') document.querySelector('p[data-webmcp]').textContent = 'Not three.';
          else setTimeout(post, 300, new FormData(event.target));
        });
        document.addEventListener('webmcp-action', (event) => {
          const { productId, quantity } = event.detail.input;
          if (productId === 'p2') event.respondWith(post({ product: productId, quantity }));
        });
      });
      assert.equal((await use('add_to_cart', { productId: 'p1', quantity: 2 })).lines[0].quantity, 2);
      assert.equal((await use('add_to_cart', { productId: 'p2', quantity: 4 })).lines[1].quantity, 4);
      assertRefused(await use('add_to_cart', { productId: 'p1', quantity: 3 }), 'refused', /The page says: Not three/);
      assert.deepEqual([basket.held(), basket.posts], [{ p1: 2, p2: 4 }, 2]);
    }));

  test('an annotation that asks for a yes gets one, for the form as it was', () =>
    on(card('p1').replace('<li', '<li data-mcp-consequential'), async (use, page) => {
      const basket = startBasket();
      const swapped = use('add_to_cart', { productId: 'p1' });
      await dialog(page).getByText('Product p1').waitFor();
      await page.evaluate(() => (document.querySelector('[name=product]').value = 'p9'));
      await answer(page, 'yes');
      assertRefused(await swapped, 'changed', /Nothing was sent/);
      await page.evaluate(() => (document.querySelector('[name=product]').value = 'p1'));
      await Promise.all([use('add_to_cart', { productId: 'p1' }), answer(page, 'yes')]);
      await eventually(basket.held, { p1: 1 });
    }));
});
