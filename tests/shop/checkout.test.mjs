// An agent's checkout buys exactly what the person approved, or nothing.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { answer, call, expectProblem, failure, freshShop, question, startCheckout, visit } from './support.mjs';

inModes('checkout', ['polyfill', 'native'], (env) => {
  for (const front of ['/', '/classic/']) {
    async function shopperWith(t, shop, productId) {
      const page = await visit(t, env, shop.origin + front);
      assert.equal((await call(page, 'add_to_cart', { productId })).ok, true);
      return page;
    }

    describe(`at ${front}`, () => {
      it('shows the lines and the total, and "no" keeps the cart', async (t) => {
        const shop = await freshShop(t);
        const page = await shopperWith(t, shop, 'p1');
        await call(page, 'add_to_cart', { productId: 'p15-m-navy', quantity: 2 });
        const { result } = await startCheckout(page);
        assert.match(await question(page).textContent(), /no payment.*1 × Orbit Mechanical Keyboard\s*\$129\.00\s*2 × Comet T-Shirt \(M \/ Navy\)\s*\$56\.00\s*Total\s*\$185\.00/s);
        await answer(page, false);
        assert.match(failure(await result), /^declined/);
        assert.deepEqual([shop.orders(), shop.cart()], [[], { p1: 1, 'p15-m-navy': 2 }]);
      });

      it('buys nothing if the cart or a price changed under the dialog', async (t) => {
        const shop = await freshShop(t);
        const page = await shopperWith(t, shop, 'p1');
        for (const change of [() => call(page, 'add_to_cart', { productId: 'p3' }), () => shop.sql(`UPDATE prices SET cents = 13900 WHERE product = 'p1'`)]) {
          const { result } = await startCheckout(page);
          await change();
          await answer(page, true);
          assert.match(failure(await result), /^cart_changed: .*nothing was bought/);
          assert.match(await page.textContent('.notice'), /nothing was bought/);
          assert.deepEqual([shop.orders(), shop.cart()], [[], { p1: 1, p3: 1 }]);
        }
      });

      it('makes one order of two checkouts at once, and refuses a third without asking', async (t) => {
        const shop = await freshShop(t);
        const page = await shopperWith(t, shop, 'p1');
        const otherTab = await visit(t, env, shop.origin + front, { storageState: await page.context().storageState() });
        const checkouts = [await startCheckout(page), await startCheckout(otherTab)];
        await Promise.all([answer(page, true), answer(otherTab, true)]);
        for (const { result } of checkouts) assert.equal((await result).orderId, 1001);
        assert.match(failure(await call(page, 'checkout')), /^empty_cart/);
        assert.deepEqual(shop.orders(), [{ number: 1001, cents: 12900, items: { p1: 1 } }]);
      });

      it('gives the last item to one of two shoppers', async (t) => {
        const shop = await freshShop(t);
        const pages = [await shopperWith(t, shop, 'p42'), await shopperWith(t, shop, 'p42')];
        const checkouts = [await startCheckout(pages[0]), await startCheckout(pages[1])];
        await Promise.all(pages.map((page) => answer(page, true)));
        const results = await Promise.all(checkouts.map(({ result }) => result));
        assert.match(failure(results.find((result) => !result.ok)), /^out_of_stock: Iron Meteorite Fragment: sold out/);
        assert.deepEqual([shop.orders().length, shop.sql(`SELECT units FROM stock WHERE variant = 'p42'`)], [1, [{ units: 0 }]]);
      });

      it('says when the server is down, and loses nothing across a restart', async (t) => {
        const shop = await freshShop(t);
        const page = await shopperWith(t, shop, 'p1');
        const { result } = await startCheckout(page);
        await shop.stop();
        await answer(page, true);
        assert.match(failure(await result), /^unavailable: .*cannot be reached/);
        assert.match(failure(await call(page, 'view_cart')), /^unavailable/);
        assert.match(await page.textContent('.notice'), /cannot be reached/);

        await shop.start();
        const [receipt] = await Promise.all([call(page, 'checkout'), answer(page, true)]);
        assert.equal(receipt.total, 129);
        await shop.stop();
        await shop.start();
        await page.reload();
        assert.match(await page.textContent('h1'), /Order 1001 is placed/);
        assert.equal((await call(page, 'get_product_details', { productId: 'p1' })).stock.p1, 39);
        expectProblem(page, 'net::ERR_');
      });
    });
  }
});
