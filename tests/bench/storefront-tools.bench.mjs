// The shop tools on each kind of backend, with a small shop and a large one. Time spent on requests is the shop's, and is taken out.
import { text } from 'node:stream/consumers';
import { startWooCommerce } from '../storefront/shops/woocommerce.mjs';
import { card, tag } from '../storefront/support.mjs';
import { launch, open } from '../support/browser.mjs';
import { serve } from '../support/site.mjs';
import { median, printTable } from './report.mjs';

const ROUNDS = 5;
const SIZES = [
  { products: 24, variants: 4, lines: 2 },
  { products: 2400, variants: 900, lines: 200 },
];
const each = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const priceOf = (at) => ((at * 7919) % 500) + 0.5;

/** One product, with as many sizes as colours and a variant for each pair. */
function varied(count) {
  const values = (word) => each(Math.sqrt(count), (at) => `${word} ${at}`);
  const options = { Size: values('Size'), Color: values('Shade') };
  const pairs = options.Size.flatMap((Size) => options.Color.map((Color) => ({ Size, Color })));
  return { options, pairs };
}

function functions(site, size) {
  const { options, pairs } = varied(size.variants);
  const products = each(size.products, (at) => ({ id: `p${at}`, name: `Mug ${at}`, price: priceOf(at), availability: 'InStock', attributes: { Color: [`Shade ${at % 2}`] } }));
  const coat = { id: 'coat', name: 'Coat', price: 5, options, variants: pairs.map((options, at) => ({ id: `v${at}`, options, price: 5 })) };
  const lines = each(size.lines, (at) => ({ lineId: `l${at}`, productId: at ? `p${at}` : 'coat', name: `Mug ${at}`, quantity: 1, price: 5 }));
  const start = (products, coat, lines) => {
    const shop = { search: () => products, product: () => coat, cart: () => ({ lines }), add: () => lines[0].quantity++, setQuantity: (_, quantity) => (lines[1].quantity = quantity) };
    return webmcp.storefront({ cart: true, shop });
  };
  return { url: site.page(`${tag('')}<script>(${start})(...${JSON.stringify([products, coat, lines])})</script>`), id: 'coat' };
}

function wooCommerce(site, size) {
  const { options, pairs } = varied(size.variants);
  const mugs = each(size.products, (at) => ({ id: at + 10, name: `Mug ${at}`, category: 1, price: priceOf(at), traits: { Color: [`Shade ${at % 2}`] } }));
  const coat = { id: 1, name: 'Coat', category: 3, options, variations: pairs.map((options, at) => ({ id: 100_000 + at, options, price: 5 })) };
  const shop = startWooCommerce(site, { goods: [coat, ...mugs] });
  for (const mug of mugs.slice(0, size.lines)) shop.api.basket.add(mug, undefined, {}, 1);
  return { url: shop.url, id: '1' };
}

function markup(site, size) {
  const PER_PAGE = 24;
  const { options, pairs } = varied(size.variants);
  const route = (path, page) =>
    site.routes.set(path, async (request, response) => {
      const html = page(new URLSearchParams(request.method === 'POST' ? await text(request) : request.url.split('?')[1]));
      response.writeHead(200, { 'content-type': 'text/html' }).end(html);
    });
  const mug = (at) => card(at, { name: `Mug ${at}`, price: priceOf(at) }).replace('</a>', `</a><meta itemprop="color" content="Shade ${at % 2}">`);
  route('/all', (query) => {
    const first = Number(query.get('from'));
    return each(PER_PAGE, (at) => mug(first + at)).join('') + (first + PER_PAGE < size.products ? `<a rel="next" href="?from=${first + PER_PAGE}">Next</a>` : '');
  });
  const fields = Object.entries(options).map(([name, values]) => `<select name="${name}" required>${values.map((value) => `<option>${value}`).join('')}</select>`);
  const variant = ({ Size, Color }, at) => `<p itemprop="hasVariant" itemscope itemtype="https://schema.org/Product">
    <meta itemprop="sku" content="v${at}"><meta itemprop="size" content="${Size}"><meta itemprop="color" content="${Color}"></p>`;
  route('/product/coat', () => card('coat', { fields: fields.join('') }).replace('org/Product', 'org/ProductGroup').replace('<form', `${pairs.map(variant).join('')}<form`));
  const quantities = each(size.lines, () => 1);
  const line = (quantity, at) => `<li data-webmcp="line" data-webmcp-id="${at}"><a data-webmcp="name" href="/product/${at}">Mug ${at}</a><b data-webmcp="price">$5.00</b>
    <form method="post"><input type="hidden" name="line" value="${at}"><input name="quantity" value="${quantity}" data-webmcp="quantity"></form></li>`;
  route('/cart', (sent) => {
    if (sent.has('product')) quantities[0] += 1;
    if (sent.has('line')) quantities[sent.get('line')] = Number(sent.get('quantity'));
    return `${quantities.map(line).join('')}<b data-webmcp="total">$5.00</b>`;
  });
  const links = '<a data-webmcp="catalog" href="/all">All</a><a data-webmcp="cart" href="/cart">Cart</a>';
  return { url: site.page(tag('data-storefront data-cart') + links + card('coat')), id: 'SKU-coat' };
}

/** Runs in the page. Gives each job's times. */
async function measure({ id, rounds }) {
  const call = async (name, input) => {
    const result = await document.modelContext.callTool(name, input);
    if (result.isError) throw new Error(`${name}: ${JSON.stringify(result)}`);
    return result;
  };
  const { lineId } = (await call('view_cart')).lines[1];
  const jobs = {
    '`search_products`, filtered and sorted': () => call('search_products', { options: { color: 'shade 1' }, maxPrice: 400, sort: 'price_desc', limit: 100 }),
    '`get_product`': () => call('get_product', { id }),
    '`add_to_cart`': () => call('add_to_cart', { productId: id, options: { size: 'size 1', color: 'shade 1' } }),
    '`view_cart`': () => call('view_cart'),
    '`update_cart_line`': (round) => call('update_cart_line', { lineId, quantity: round + 2 }),
  };
  function timeInRequests() {
    let [total, end] = [0, 0];
    for (const { startTime, responseEnd } of performance.getEntriesByType('resource')) {
      total += Math.max(0, responseEnd - Math.max(startTime, end));
      end = Math.max(end, responseEnd);
    }
    return total;
  }
  performance.setResourceTimingBufferSize(10_000);
  const times = {};
  for (const [name, job] of Object.entries(jobs)) {
    for (let round = 0; round < rounds; round++) {
      performance.clearResourceTimings();
      const start = performance.now();
      await job(round);
      const elapsed = performance.now() - start;
      // The last request's entry comes in a task of its own.
      await new Promise((resolve) => setTimeout(resolve, 10));
      (times[name] ??= []).push(elapsed - timeInRequests());
    }
  }
  return times;
}

export default async function ([only = '']) {
  const [browser, rows] = [await launch(), []];
  const backends = Object.entries({ Functions: functions, WooCommerce: wooCommerce, Markup: markup });
  for (const [backend, start] of backends.filter(([name]) => new RegExp(only, 'i').test(name))) {
    const results = [];
    for (const size of SIZES) {
      const site = await serve();
      const { url, id } = start(site, size);
      const page = await open(browser, url);
      results.push(await page.evaluate(measure, { id, rounds: ROUNDS }));
      await page.close();
      site.close();
    }
    rows.push(...Object.keys(results[0]).map((job) => [backend, job, ...results.map((times) => median(times[job]))]));
  }
  const titles = SIZES.map(({ products, variants, lines }) => `${products} products, ${variants} variants, ${lines} lines`);
  printTable("The shop tools' own time, in milliseconds", ['Backend', 'Tool', ...titles], rows);
  await browser.close();
}
