// What has to happen before the storefront's wasm loads: taking the owner's options, and listing the tools.
import { shopTools } from './definitions.js';
import { createSlots } from './slots.js';

/**
 * @typedef {import('./definitions.js').Definition} Definition
 * @typedef {{ name: string, description?: string, consequential?: boolean }} Action
 * @typedef {(job: string, settings: object, name: string, input: unknown, call?: unknown) => Promise<any>} Serve
 */

/** What a site's own shop must have for each tool that not every shop can offer. @type {Record<string, string>} */
const NEEDS = { list_categories: 'categories', add_to_cart: 'add', view_cart: 'cart', update_cart_line: 'setQuantity', go_to_checkout: 'checkoutUrl' };

/** @type {(isRight: unknown, what: string) => void} */
const expect = (isRight, what) => {
  if (!isRight) throw TypeError('The storefront needs ' + what);
};

/** A misspelt `consequential` must not pass unnoticed. @type {(value: any, types: Record<string, string>) => void} */
const expectMembers = (value, types) =>
  expect(
    typeof value === 'object' && Object.keys(value).every((key) => value[key] === undefined || typeof value[key] === types[key]),
    JSON.stringify(types),
  );

/**
 * Returns `storefront(options)`. Each call adds to the earlier ones, and nothing is ever switched off.
 * @type {(context: object, register: import('./slots.js').Register, whenAgentNear: (work: () => unknown) => unknown, serve: Serve, isValidName: (name: string) => boolean) => (options?: any, leftOut?: string[]) => Promise<void>}
 */
export const createStorefront = (context, register, whenAgentNear, serve, isValidName) => {
  const [readers, cartTools] = shopTools();
  const offer = createSlots(context, register, whenAgentNear);
  /** @type {{ actions: Action[], ignore: string[], shop?: any, read?: boolean, cart?: boolean }} */
  const settings = { actions: [], ignore: [] };
  /** By name in lower case. @type {Map<string, Action>} */
  const actions = new Map();
  /** @type {Definition[]} */
  let fixed = [];
  /** @type {Definition[]} */
  let fromMarkup = [];

  const list = (actionTools = fromMarkup) =>
    offer(
      [...(fromMarkup = actionTools), ...fixed].map((tool) => {
        /** @param {string} job */
        const does = (job) => (/** @type {unknown} */ input, /** @type {unknown} */ call) => serve(job, settings, tool.name, input, call);
        return { ...tool, execute: does('run'), confirm: tool.annotations.consequentialHint ? does('prepare') : undefined };
      }),
    );

  return async (options = {}, leftOut = []) => {
    expectMembers(options, { read: 'boolean', cart: 'boolean', actions: 'object', ignore: 'string', shop: 'object' });
    const { read = true, cart, ignore, shop = settings.shop } = options;
    /** @type {Action[]} */
    const added = (options.actions ?? []).map((/** @type {any} */ action) => (typeof action === 'string' ? { name: action } : action));
    for (const action of added) {
      expectMembers(action, { name: 'string', description: 'string', consequential: 'boolean' });
      expect(isValidName(action.name ?? ''), 'action names of letters, digits, _, - and .');
    }
    expect(!shop || (shop.search && shop.product && (shop.cart || !(shop.add || shop.setQuantity || shop.checkoutUrl))), "a shop's search, product and cart");
    try {
      // A browser closes an open bracket at the end of a selector, but not in the middle of a list.
      if (ignore) document.documentElement.matches(ignore + ',p');
    } catch {
      expect(false, 'a CSS selector to ignore');
    }

    if (ignore) settings.ignore.push(ignore);
    Object.assign(settings, { shop, read: settings.read || read, cart: settings.cart || cart });
    for (const action of added) {
      const known = actions.get(action.name.toLowerCase()) ?? action;
      actions.set(action.name.toLowerCase(), { name: known.name, description: action.description || known.description, consequential: !!(known.consequential || action.consequential) });
    }
    // With the cart tools, an action under one's name only says more about that tool.
    const own = new Map(actions);
    const marked = (/** @type {Definition} */ tool) => {
      const { description, consequential } = own.get(tool.name) ?? {};
      own.delete(tool.name);
      return { ...tool, description: description ?? tool.description, annotations: { ...tool.annotations, consequentialHint: !!consequential } };
    };
    fixed = [...(settings.read ? readers : []), ...(settings.cart ? cartTools.map(marked) : [])].filter(
      ({ name }) => !own.has(name) && !leftOut.includes(name) && (!shop || !NEEDS[name] || shop[NEEDS[name]]),
    );
    settings.actions = [...own.values()];
    await Promise.all([list(), own.size && whenAgentNear(() => serve('follow', settings, '', list).then(() => list()))]);
  };
};
