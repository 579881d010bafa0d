// An agent and a small shop for the storefront's tests.
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';

export const MODES = ['polyfill', 'native'];
export const tag = (attributes = 'data-storefront data-actions="add_to_cart"') => `<script src="/dist/webmcp.js" ${attributes}></script>`;
export const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

export const call = (page, name, input = {}) => page.evaluate(([name, input]) => document.modelContext.callTool(name, input), [name, input]);

export const tools = (page) =>
  page.evaluate(async () => {
    const listed = await document.modelContext.getTools();
    return Object.fromEntries(listed.map(({ name, title, description, inputSchema, annotations }) => [name, { title, description, inputSchema, annotations }]));
  });

export const names = async (page) => Object.keys(await tools(page));

/** Waits until `read` gives `expected`. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + 20_000; ; await new Promise((resolve) => setTimeout(resolve, 25))) {
    const actual = await read();
    try {
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function assertRefused(result, code, message) {
  assert.equal(result.code, code, JSON.stringify(result));
  assert.match(result.content[0].text, message);
}

/** Records the fields of each request to `path`, and answers 204, which leaves the page where it is. */
export function record(site, path) {
  const received = [];
  site.routes.set(path, async (request, response) => {
    const body = new Response(await text(request), { headers: { 'content-type': request.headers['content-type'] } });
    received.push(Object.fromEntries(request.method === 'POST' ? await body.formData() : new URL(request.url, site.origin).searchParams));
    response.writeHead(204).end();
  });
  return received;
}

/** A product card in microdata, with a form that posts to /cart. */
export const card = (id, { name = `Product ${id}`, price = '10.00', stock = 'InStock', fields = '' } = {}) => `
  <li itemscope itemtype="https://schema.org/Product" data-mcp-tool="add_to_cart" data-mcp-product-id="${id}">
    <a itemprop="url" href="/product/${id}"><h3 itemprop="name">${name}</h3></a>
    <meta itemprop="sku" content="SKU-${id}">
    <p itemprop="offers" itemscope itemtype="https://schema.org/Offer">
      <span itemprop="price">${price}</span><meta itemprop="priceCurrency" content="USD">
      <link itemprop="availability" href="https://schema.org/${stock}">
    </p>
    <form method="post" action="/cart">
      <input type="hidden" name="product" value="${id}">${fields}
      <label>Quantity <input type="number" name="quantity" value="1" min="1" max="9"></label>
      <button>Add</button>
    </form>
  </li>`;

/** Each suite's tab that is free for the next test. A new one would double a short test's CPU time. */
const spareTabs = new WeakMap();

async function release(env, page) {
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.goto(env.site.file('/clean.html', '<script>sessionStorage.clear(); localStorage.clear()</script>'));
  await page.context().clearCookies();
  page.problems.length = 0;
  spareTabs.set(env, page);
}

/** Opens a page of `html`, gives it to `use`, and checks that nothing went to the console. */
export async function withPage(env, html, use, headers) {
  const page = spareTabs.get(env) ?? (await env.open('about:blank'));
  spareTabs.delete(env);
  try {
    await page.goto(env.site.page(html, headers));
    const result = await use(page);
    assert.deepEqual(page.problems.filter((problem) => !problem.startsWith('Failed to load resource')), []);
    // A form that is still leaving may interrupt this.
    await release(env, page).catch(() => page.close());
    return result;
  } catch (error) {
    await page.close();
    throw error;
  }
}

export const dialog = (page) => page.getByRole('alertdialog');
export const answer = (page, part) => page.locator(`[data-webmcp-confirm] [part~=${part}]`).click();
