// The nine tasks, and their judges. A judge sees the URLs visited and the server's cart, never the agent's words.
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';

const { products } = JSON.parse(readFileSync(new URL('../../../demo-shop/rules/catalog.json', import.meta.url), 'utf8'));

const byPrice = (...categories) => products.filter(({ category }) => categories.includes(category)).toSorted((a, b) => a.price - b.price);
const named = (name) => products.find((product) => product.name === name);
const pageOf = ({ id }) => `/product/${id}`;
const parameter = (url, name) => url.searchParams.get(name)?.toLowerCase();
const lists = (url, category) => url.pathname === `/category/${category}` || parameter(url, 'category') === category;

const shows = (product) => ({ url }) => url.pathname === pageOf(product);
const holds = (lines) => ({ cart }) => isDeepStrictEqual(cart, lines);

export const TASKS = {
  category: {
    title: 'Open a category',
    prompt: 'Open the Audio category.',
    judge: ({ url }) => lists(url, 'audio'),
  },
  twoProducts: {
    title: 'Open two products from it',
    prompt: 'Open the Audio category, then open two different products from it, one after the other.',
    judge: ({ visited }) => byPrice('Audio').filter((product) => visited.some((url) => url.pathname === pageOf(product))).length >= 2,
  },
  search: {
    title: 'Search',
    prompt: 'Search the shop for "lamp".',
    judge: ({ url }) => parameter(url, 'q') === 'lamp',
  },
  filter: {
    title: 'Apply a filter',
    prompt: 'Show the Audio category, filtered to the brand Quasar.',
    judge: ({ url }) => lists(url, 'audio') && parameter(url, 'brand') === 'quasar',
  },
  product: {
    title: 'Open a given product',
    prompt: 'Open the page of the Meteor Coffee Grinder.',
    judge: shows(named('Meteor Coffee Grinder')),
  },
  variant: {
    title: 'Add a given variant and quantity',
    prompt: 'Add 2 of the Eclipse Hoodie, in size L and colour Black, to the cart.',
    judge: holds({ [`${named('Eclipse Hoodie').id}-l-black`]: 2 }),
  },
  cheapest: {
    title: 'Add the cheapest of a category',
    prompt: 'Add the cheapest product in the Kitchen category to the cart.',
    judge: holds({ [byPrice('Kitchen')[0].id]: 1 }),
  },
  dearest: {
    title: 'Open the dearest of two categories',
    prompt: 'Open the most expensive product across the Desk and Bags categories.',
    judge: shows(byPrice('Desk', 'Bags').at(-1)),
  },
  capped: {
    title: 'Add the dearest under a price cap',
    prompt: 'Add the most expensive product in the Stargazing category that costs less than $150 to the cart.',
    judge: holds({ [byPrice('Stargazing').findLast(({ price }) => price < 150).id]: 1 }),
  },
};
