// The storefront in the browsers that have no WebMCP at all. They have no driver here, so the page plays the agent.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/any-browser.mjs';
import { serve } from '../support/site.mjs';
import { card, eventually, jsonLd, record, tag } from './support.mjs';

async function agent() {
  const call = (name, input) => document.modelContext.callTool(name, input);
  const report = await (async () => {
    const { products } = await call('search_products', { query: 'thé' });
    const [{ actions }] = (await call('list_products')).products;
    const { status } = await call('add_to_cart', { ...actions.add_to_cart, quantity: 2 });
    return { found: products.map(({ name, price }) => [name, price]), status };
  })().catch(String);
  // The form's departure would abort a fetch.
  navigator.sendBeacon(`/report?${encodeURIComponent(JSON.stringify(report))}`);
}

for (const browser of ['firefox', 'webkit']) {
  test(`an agent searches and adds to the cart in ${browser}`, { timeout: 120_000 }, async (t) => {
    const site = await serve();
    t.after(site.close);
    const [found, additions] = [jsonLd({ '@type': 'Product', name: 'Th&eacute;', offers: { price: '1.299,00' } }), record(site, '/cart')];
    site.file('/find', found + card('p2'), { 'content-type': 'text/html' });
    const report = new Promise((resolve) =>
      site.routes.set('/report', (request, response) => {
        resolve(JSON.parse(decodeURIComponent(request.url.split('?')[1])));
        response.end();
      }),
    );
    const html = `<meta charset="utf-8">${tag()}<form action="/find"><input name="q"></form>${card('p1')}<script>onload = ${agent}</script>`;
    t.after(await open(browser, site.page(html, { 'content-security-policy': "require-trusted-types-for 'script'" })));
    assert.deepEqual(await report, { found: [['Thé', 1299], ['Product p2', 10]], status: 'submitted' });
    await eventually(() => additions, [{ product: 'p1', quantity: '2' }]);
  });
}
