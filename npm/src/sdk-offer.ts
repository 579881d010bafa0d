// A tool's life in a component, for any framework. Only listing happens here; what a call needs is in the part.
import { pageContext } from './page.js';
import { loadSdk } from './parts/sdk.js';
import { define } from './sdk-definition.js';
import { type Definition, listTool } from './sdk-listing.js';
import { toJsonSchema } from './sdk-schemas.js';
import type { ToolDefinition, ToolFailure } from './sdk-types.js';

export interface ToolState {
  /** Agents can see the tool. */
  registered: boolean;
  /** At least one call is under way. */
  running: boolean;
  /** Why the last call failed or, with the code `unavailable`, why the tool is not registered. */
  lastError?: ToolFailure;
}

export type OfferOptions = Pick<WebMCP.ModelContextRegisterToolOptions, 'exposedTo'>;

/** The place of one tool, which a component fills. */
export interface Offer {
  readonly state: ToolState;
  /** Offers `tool` in place of the last one, or none. If agents would see no difference, only the code changes. */
  set<const Schema extends object = object, Prepared = undefined, const Result extends object = object>(
    tool?: ToolDefinition<Schema, Prepared, Result> | null | false,
    options?: OfferOptions,
  ): void;
}

/** How the polyfill and Chromium refuse a name that is in use. */
const IS_TAKEN = /already|Duplicate/;

const converted = { input: new WeakMap(), output: new WeakMap() };

/** A schema comes again at every render, and a Standard one with a computed default converts differently each time. */
const convertOnce: typeof toJsonSchema = (schema, side) => {
  const json = converted[side].get(schema) ?? toJsonSchema(schema, side);
  converted[side].set(schema, json);
  return json;
};

/** `onChange` gets each new state. A call's result waits for `rendered`, which should settle once the framework has rendered. */
export const createOffer = ({ onChange, rendered }: { onChange?(state: ToolState): void; rendered?(): unknown } = {}): Offer => {
  /** What agents are to see, as text. */
  let listing: string | undefined;
  /** The listed definition, whose code each render replaces. */
  let current = {} as Definition;
  let life = new AbortController();

  const change = (next: Partial<ToolState>) => {
    offer.state = { ...offer.state, ...next };
    onChange?.(offer.state);
  };
  const owner = { change, rendered };
  const refuse = ({ message }: Error) => {
    // No verdict is given twice, or a tool that differs at every render would keep its component rendering.
    if (message === offer.state.lastError?.message) return;
    if (!IS_TAKEN.test(message)) console.error(message);
    change({ registered: false, lastError: Object.assign(Error(message), { code: 'unavailable' }) });
  };

  const offer = {
    state: { registered: false, running: false } as ToolState,
    set(tool: Parameters<Offer['set']>[0], options?: OfferOptions) {
      let next: Definition | undefined;
      try {
        if (tool) next = define(tool, options, convertOnce);
      } catch (error) {
        refuse(error as Error);
      }
      const nextListing = next && JSON.stringify([{ ...next, standard: !next.standard, confirm: 0 }, options?.exposedTo]);
      if (nextListing === listing) return void Object.assign(current, next);
      listing = nextListing;
      current = { ...next!, owner };
      life.abort();
      life = new AbortController();
      const { signal } = life;
      const list = async () => {
        // React's StrictMode and a remount take a tool back at once.
        await 0;
        const context = pageContext();
        if (signal.aborted || !context) return;
        try {
          await listTool(context, current, { ...options, signal });
          if (signal.aborted || offer.state.registered) return;
          change({ registered: true, lastError: undefined });
        } catch (error) {
          if (signal.aborted) return;
          refuse(error as Error);
          // The name's holder may be about to leave. The polyfill's own method would take a listener for an agent, and load the engine.
          EventTarget.prototype.addEventListener.call(context, 'toolchange', list, { signal, once: true });
        }
      };
      if (next) list();
      else change({ registered: false });
    },
  };
  return offer as Offer;
};

/** Gives `listener` the page's tools, whoever registered them, now and at each change. Returns a function that stops it. */
export const watchTools = (listener: (tools: WebMCP.Tool[]) => void): (() => void) => {
  const life = new AbortController();
  if (pageContext()) loadSdk().then((part) => part.watch(listener, life.signal), console.error);
  return () => life.abort();
};
