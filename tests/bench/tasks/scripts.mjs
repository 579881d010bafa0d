// The shortest honest path through each task, on each interface. A script knows the task's words and what the interface
// has shown it, and nothing else: no id, ref or URL is written here. Each `yield` is one action, and gives its reply.

const results = (reply) => JSON.parse(reply.split('\n')[0]).results;

export const WITH_TOOLS = {
  *category() {
    yield ['navigate', { to: 'Audio' }];
  },
  *twoProducts() {
    const [first, second] = results(yield ['navigate', { to: 'Audio' }]);
    yield ['get_product_details', { productId: first.id }];
    yield ['get_product_details', { productId: second.id }];
  },
  *search() {
    yield ['search_products', { query: 'lamp' }];
  },
  *filter() {
    yield ['filter_products', { category: 'Audio', brand: 'Quasar' }];
  },
  *product() {
    yield ['get_product_details', { productId: 'Meteor Coffee Grinder' }];
  },
  *variant() {
    yield ['select_variant', { productId: 'Eclipse Hoodie', options: { size: 'L', colour: 'Black' }, quantity: 2 }];
  },
  *cheapest() {
    const [cheapest] = results(yield ['filter_products', { category: 'Kitchen', sort: 'price_asc' }]);
    yield ['add_to_cart', { productId: cheapest.id }];
  },
  *dearest() {
    const [dearest] = results(yield ['filter_products', { category: 'Desk, Bags', sort: 'price_desc' }]);
    yield ['get_product_details', { productId: dearest.id }];
  },
  *capped() {
    const [dearest] = results(yield ['filter_products', { category: 'Stargazing', maxPrice: 149.99, sort: 'price_desc' }]);
    yield ['add_to_cart', { productId: dearest.id }];
  },
};

/** The ref on the first line that starts with `element`, such as `link "Audio"`. */
function refOf(snapshot, element) {
  const line = snapshot.split('\n').find((line) => line.trimStart().startsWith(`- ${element}`));
  if (!line) throw new Error(`The snapshot shows no ${element}`);
  return line.match(/\[ref=(\w+)\]/)[1];
}

const click = (snapshot, element) => ['click', { ref: refOf(snapshot, element) }];
const search = (snapshot, text) => ['type', { ref: refOf(snapshot, 'searchbox'), text, submit: true }];

/** Each product card's own lines, with its price. */
const cards = (snapshot) =>
  snapshot
    .split('- listitem')
    .filter((lines) => lines.includes('[level=3]'))
    .map((lines) => ({ lines, price: Number(lines.match(/\$([\d.]+)/)[1]) }));
const byPrice = (cards) => cards.toSorted((a, b) => a.price - b.price);

function* openProduct(home, name) {
  const cardIn = (snapshot) => cards(snapshot).find(({ lines }) => lines.includes(`"${name}"`));
  const card = cardIn(home) ?? cardIn(yield search(home, name));
  return yield click(card.lines, 'link');
}

export const WITH_SNAPSHOTS = {
  *category(home) {
    yield click(home, 'link "Audio"');
  },
  *twoProducts(home) {
    const product = yield click(cards(yield click(home, 'link "Audio"'))[0].lines, 'link');
    yield click(cards(yield click(product, 'link "Audio"'))[1].lines, 'link');
  },
  *search(home) {
    yield search(home, 'lamp');
  },
  *filter(home) {
    yield click(yield click(home, 'link "Audio"'), 'link "Quasar"');
  },
  *product(home) {
    yield* openProduct(home, 'Meteor Coffee Grinder');
  },
  *variant(home) {
    let page = yield* openProduct(home, 'Eclipse Hoodie');
    page = yield click(page, 'radio "L"');
    page = yield click(page, 'radio "Black"');
    // Enter submits the form, which saves a click.
    yield ['type', { ref: refOf(page, 'spinbutton "Quantity"'), text: '2', submit: true }];
  },
  *cheapest(home) {
    const [cheapest] = byPrice(cards(yield click(home, 'link "Kitchen"')));
    yield click(cheapest.lines, 'button "Add to cart"');
  },
  *dearest(home) {
    // The category filter adds to the listing, so both are on show and no step back is needed.
    const bags = yield click(home, 'link "Bags"');
    const both = yield click(bags.slice(bags.indexOf('region "Filters"')), 'link "Desk"');
    yield click(byPrice(cards(both)).at(-1).lines, 'link');
  },
  *capped(home) {
    const dearest = byPrice(cards(yield click(home, 'link "Stargazing"'))).findLast(({ price }) => price < 150);
    yield click(dearest.lines, 'button "Add to cart"');
  },
};

/** Plays a script in a model's place. */
export function scriptedModel(script) {
  let steps;
  return async ({ messages, tools }) => {
    const seen = messages.at(-1).content;
    const { done, value } = (steps ??= script(seen)).next(seen);
    if (done) return { role: 'assistant', content: 'Done.' };
    const [name, input] = value;
    if (!tools.some((tool) => tool.function.name === name)) throw new Error(`${name} was not offered`);
    return { role: 'assistant', content: null, tool_calls: [{ id: `c${messages.length}`, type: 'function', function: { name, arguments: JSON.stringify(input) } }] };
  };
}
