import { isValidName } from '../../crates/polyfill/js/admit.js';
import { createStorefront } from '../../crates/storefront/js/front.js';
import { pageContext, whenAgentNear } from './page.js';
import { loadSdk } from './parts/sdk.js';
import { loadStorefront } from './parts/storefront.js';
import { listTool, type Definition } from './sdk-listing.js';
import type { Shop, ShopCart } from './storefront-shop.js';

export type * from './storefront-shop.js';

/** A `data-mcp-tool` name that becomes a tool. With `cart`, a cart tool's name describes or marks that tool. */
export interface StorefrontAction {
  name: string;
  /** Takes the place of `data-mcp-description`. */
  description?: string;
  /** Ask the person before each call, whatever the elements say. */
  consequential?: boolean;
}

export interface StorefrontOptions {
  /** Offer the six tools that search, read and navigate. The default is true. */
  read?: boolean;
  /** Offer `add_to_cart`, `view_cart`, `update_cart_line` and `go_to_checkout`. */
  cart?: boolean;
  /** The site's own backend, in place of WooCommerce or the markup. */
  shop?: Shop;
  /** The `data-mcp-tool` names that become tools. No other name does. */
  actions?: readonly (string | StorefrontAction)[];
  /** A CSS selector for regions that hold customers' own HTML, besides those marked `data-mcp-ignore`. */
  ignore?: string;
}

/** Fires at the chosen element, and bubbles, before its form is filled or its button pressed. */
export interface StorefrontActionEvent extends CustomEvent<{ tool: string; input: Record<string, unknown>; signal: AbortSignal }> {
  /** Takes the call over. The answer, or what its promise gives, is the tool's result. */
  respondWith(answer: unknown): void;
}

declare global {
  interface GlobalEventHandlersEventMap {
    'webmcp-action': StorefrontActionEvent;
  }
  interface DocumentEventMap {
    /** A tool has changed the cart. */
    'webmcp-cart': CustomEvent<ShopCart>;
  }
}

/** A failure shows at the call that needs the part, which tries again. */
const preload = (): void => [loadSdk, loadStorefront].forEach((load) => load().catch(() => {}));

const frontOn = (context: WebMCP.ModelContext) => {
  // The parts load side by side: after a listing, while the agent thinks, or else at its first call.
  const { getTools } = context;
  context.getTools = (...args) => getTools.apply(context, args).finally(preload);
  const registerTool = (tool: WebMCP.ModelContextTool, options?: WebMCP.ModelContextRegisterToolOptions) =>
    context.registerTool({ ...tool, execute: (...args) => (preload(), tool.execute(...args)) }, options);
  const register = (tool: Definition & { inputSchema: object }, options: { signal: AbortSignal }) =>
    listTool({ registerTool } as typeof context, { ...tool, schema: JSON.stringify(tool.inputSchema) }, options);
  return createStorefront(context, register, whenAgentNear, async (...args) => (await loadStorefront()).serve(...args), isValidName);
};

let start: ReturnType<typeof createStorefront> | undefined;

/** Gives the page its shop tools, and resolves once a listing would have them. A further call adds to the earlier ones. */
export const storefront = async (options?: StorefrontOptions): Promise<void> => {
  const context = pageContext();
  if (!context) return;
  return (start ??= frontOn(context))(options);
};

/** Templates print a flag that is off as often as they leave it out. */
const isOn = (value?: string): boolean => value !== undefined && !/^\s*(false|0|no|off)\s*$/i.test(value);
const names = (list = ''): string[] => list.match(/[^\s,;]+/g) ?? [];

/** @internal */
export const fromScriptTag = ({ dataset }: HTMLElement): Promise<void> => {
  const cart = isOn(dataset.cart);
  const listed = [...names(dataset.actions), ...(cart ? ['add_to_cart', 'update_cart_line'] : [])];
  const asked = names(dataset.consequential?.toLowerCase());
  if (cart) listed.push(...asked.filter((name) => name === 'go_to_checkout'));
  // A bare attribute, "true" or a misspelt name must not leave the meant action unguarded.
  const meansAll = !asked.length || asked.some((name) => listed.every((own) => own.toLowerCase() !== name));
  const actions = listed.map((name) => ({ name, consequential: isOn(dataset.consequential) && (meansAll || asked.includes(name.toLowerCase())) }));
  // Nobody awaits the script tag, so a mistake in it goes to the console.
  return storefront({ read: isOn(dataset.storefront), cart, actions, ignore: dataset.ignore?.trim() }).catch(console.error);
};
