// Reading a page of product cards, against the time that the browser takes to parse the same HTML.
import { card, jsonLd, tag } from '../storefront/support.mjs';
import { launch, open } from '../support/browser.mjs';
import { serve } from '../support/site.mjs';
import { median, printTable } from './report.mjs';

const SIZES = [[10, 41], [1000, 21], [10_000, 5]];
const details = (at) => ({ name: `Stoneware Mug No. ${at}`, price: `${(at * 7919) % 500}.99` });
const each = (count, make) => Array.from({ length: count }, (_, at) => make(at));

const withForms = (count) => `<ul>${each(count, (at) => card(`p${at}`, details(at))).join('')}</ul>`;

// A button for each form: Chromium itself takes very long over a page with 10,000 forms. Less HTML makes the ratio harder.
const PAGES = {
  Microdata: (count) => withForms(count).replace(/<form[^]*?<\/form>/g, '<button>Add</button>'),
  'JSON-LD': (count) =>
    PAGES.Microdata(count).replace(/<(meta|link) .*?>| item\w+(=".*?")?/g, '') +
    jsonLd({
      '@type': 'ItemList',
      itemListElement: each(count, (at) => ({
        '@type': 'ListItem',
        position: at + 1,
        item: {
          '@type': 'Product',
          name: details(at).name,
          sku: `p${at}`,
          url: `/product/p${at}`,
          offers: { '@type': 'Offer', price: details(at).price, priceCurrency: 'USD', availability: 'https://schema.org/InStock' },
        },
      })),
    }),
};

/** Runs in the page. Every call reads, merges and sorts all the cards: nothing is kept between calls. */
async function measure([html, count, runs]) {
  const time = async (work) => {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const read = async () => {
    const { total, products } = await document.modelContext.callTool('list_products', { sort: 'price_desc' });
    if (total !== count || !products[0].price) throw new Error(`Read ${total} of ${count} cards`);
  };
  await webmcp.storefront();
  const times = { first: await time(read), parse: [], read: [] };
  for (let run = 0; run < runs; run++) {
    times.parse.push(await time(() => new DOMParser().parseFromString(html, 'text/html')));
    times.read.push(await time(read));
  }
  return times;
}

/** Runs in the page. A refresh is what loading the page, or changing its cards, costs. */
async function measureAction() {
  const times = { refresh: [], call: [] };
  document.addEventListener('submit', (event) => event.preventDefault());
  for (let run = 0; run < 9; run++) {
    const start = performance.now();
    await webmcp.storefront({ actions: ['add_to_cart'] });
    const listed = performance.now();
    const { status } = await document.modelContext.callTool('add_to_cart', { productId: `p${run}`, quantity: 2 });
    if (status !== 'handled') throw new Error('The form was not submitted');
    times.refresh.push(listed - start);
    times.call.push(performance.now() - listed);
  }
  return times;
}

export default async () => {
  const [browser, site] = await Promise.all([launch(), serve()]);
  // Isolation gives the page a finer clock.
  const isolated = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  const [rows, actionRows] = [[], []];
  // Hidden, so that laying the cards out does not run into the timings.
  const onPage = async (html, work, argument) => {
    const page = await open(browser, site.page(`${tag('')}<body hidden>${html}`, isolated));
    return page.evaluate(work, argument).finally(() => page.close());
  };
  try {
    for (const [syntax, make] of Object.entries(PAGES)) {
      for (const [count, runs] of SIZES) {
        const html = make(count);
        const times = await onPage(html, measure, [html, count, runs]);
        const [parse, read] = [median(times.parse), median(times.read)];
        rows.push([syntax, count, parse, read, read / parse, (read / count) * 1000, times.first]);
      }
    }
    for (const count of [10, 1000]) {
      const { refresh, call } = await onPage(withForms(count), measureAction);
      actionRows.push([count, median(refresh), median(call)]);
    }
  } finally {
    site.close();
    await browser.close();
  }
  printTable(
    'Storefront: list_products over a page of cards (target: under 3× the parse at 1,000, and linear to 10,000)',
    ['Data', 'Cards', 'Browser parses, ms', 'We read, ms', 'Read ÷ parse', 'Per card, µs', 'First read, ms'],
    rows,
  );
  printTable('Storefront: add_to_cart over cards with forms', ['Cards', 'Refreshing the tools, ms', 'One call, ms'], actionRows);
};
