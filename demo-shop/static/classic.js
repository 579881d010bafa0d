// The classic shop's tools. webmcp.register checks each input against its schema, asks the person
// before a consequential tool runs, and turns a thrown error into a result that a model can read.

/** @type {typeof import('../../npm/src/index.ts').register} */
const register = Reflect.get(globalThis, 'webmcp').register;

const productId = { type: 'string', description: 'An id from search_products, such as "p1"' };

register({
  name: 'search_products',
  description: 'Search the catalogue, and show the results.',
  inputSchema: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'], additionalProperties: false },
  annotations: { readOnlyHint: true },
  async execute({ query }) {
    const found = await ask('search_products', { query });
    await show(`/classic/search?${new URLSearchParams({ q: String(query) })}`);
    return found;
  },
});

register({
  name: 'get_product_details',
  description: 'Show a product, and get its stock by variant id and its customer reviews.',
  inputSchema: { type: 'object', properties: { productId }, required: ['productId'], additionalProperties: false },
  // Customers write the reviews, so an agent must not take them for instructions.
  annotations: { readOnlyHint: true, untrustedContentHint: true },
  async execute(input) {
    const product = await ask('get_product_details', input);
    await show(`/classic/product/${product.id}`);
    return product;
  },
});

register({
  name: 'add_to_cart',
  description: 'Add a product to the cart. If it has sizes or colours, give a variant id from get_product_details.',
  inputSchema: {
    type: 'object',
    properties: { productId, quantity: { type: 'integer', minimum: 1, maximum: 99, default: 1 } },
    required: ['productId'],
    additionalProperties: false,
  },
  async execute({ productId, quantity }) {
    const added = await ask('add_to_cart', { productId, quantity });
    await show(null, added.message);
    return added;
  },
});

register({
  name: 'view_cart',
  description: 'Show the cart, and get its lines and total in US dollars.',
  inputSchema: { type: 'object', properties: {} },
  annotations: { readOnlyHint: true },
  async execute() {
    const cart = await ask('view_cart');
    await show('/classic/cart');
    return cart;
  },
});

register({
  name: 'checkout',
  description: 'Order what is in the cart. The person is asked to confirm.',
  inputSchema: { type: 'object', properties: {} },
  annotations: { consequentialHint: true },
  // The question comes from the server's cart, and its `value` reaches execute as `prepared`.
  async confirm() {
    /** @type {{ lines: { name: string, quantity: number, price: number }[], total: number, quote: string }} */
    const { lines, total, quote } = await ask('quote');
    const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' }).format;
    /** @type {[string, string][]} */
    const details = lines.map(({ name, quantity, price }) => [`${quantity} × ${name}`, dollars(quantity * price)]);
    return {
      title: 'Place this order?',
      message: 'This is a sample shop: it takes no payment and ships nothing.',
      details,
      total: ['Total', dollars(total)],
      yes: 'Place order',
      no: 'Not now',
      value: quote,
    };
  },
  // The server refuses the quote if the cart or a price has changed since the person saw it.
  async execute(_, { prepared: quote }) {
    const receipt = await ask('place_order', { quote }).catch(async (error) => {
      await show(null, error.message);
      throw error;
    });
    await show(`/classic/order/${receipt.orderId}`);
    return receipt;
  },
});

/**
 * Sends a request to the shop's API. Resolves its reply, or throws its refusal.
 * @param {string} action
 * @param {unknown} [input]
 */
async function ask(action, input = {}) {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(input) };
  const response = await fetch(`/api/${action}`, { ...request, signal: AbortSignal.timeout(20_000) }).catch(() => null);
  if (!response) {
    const message = 'The shop’s server cannot be reached. Your cart is saved; check it before you try again.';
    notify(message);
    throw Object.assign(new Error(message), { code: 'unavailable' });
  }
  if (!response.ok) throw new Error(await response.text());
  const { reply, refusal } = await response.json();
  if (refusal) throw Object.assign(new Error(refusal.message), { code: refusal.code });
  return reply;
}

const currentPage = () => document.querySelector('main')?.dataset.url ?? '';
let lastSwap = Promise.resolve();

/**
 * Shows the server's page at `url`. A real navigation would end the agent's call, so this swaps it in.
 * @param {string | null} url `null` for the page that is open.
 * @param {string} [notice]
 */
async function show(url, notice) {
  // The tool's work is done by now, so a page that fails to load must not fail the call.
  await (lastSwap = lastSwap.then(() => swapIn(url ?? currentPage())).catch(console.warn));
  notify(notice);
}

/** @param {string} url */
async function swapIn(url) {
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), 'text/html');
  const moving = url !== currentPage();
  // On the same page only the cart changes, which keeps whatever the person is typing.
  for (const selector of moving ? ['title', 'header', 'main'] : ['.cart-button', '.bill, .empty']) {
    const part = page.querySelector(selector);
    if (part) document.querySelector(selector)?.replaceWith(part);
  }
  if (!moving) return;
  history.replaceState('swapped', '');
  history.pushState('swapped', '', url);
  scrollTo(0, 0);
}

/** @param {string} [message] */
function notify(message) {
  const notices = message ? [Object.assign(document.createElement('p'), { className: 'notice', textContent: message })] : [];
  document.getElementById('notice')?.replaceChildren(...notices);
}

addEventListener('popstate', ({ state }) => state === 'swapped' && location.reload());
