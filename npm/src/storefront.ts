import { callPart } from './parts.js';

/** A `data-mcp-tool` name that becomes a tool. */
export interface StorefrontAction {
  name: string;
  /** Takes the place of `data-mcp-description`. */
  description?: string;
  /** Ask the person before each call, whatever the elements say. */
  consequential?: boolean;
}

export interface StorefrontOptions {
  /** Offer `get_product`, `list_products`, `get_breadcrumbs` and `search_products`. The default is true. */
  read?: boolean;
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
}

/** Makes tools from the page's markup, and resolves once they are listed. A further call adds to the earlier ones. */
export const storefront = (options?: StorefrontOptions): Promise<void> => callPart('storefront', 'storefront', [options]);
