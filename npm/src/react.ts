// `import { useTool, useTools } from 'webmcp-wasm/react'`
import { startTransition, useEffect, useState } from 'react';
import { createOffer, type OfferOptions, type ToolState, watchTools } from './sdk-offer.js';
import type { ToolDefinition } from './sdk-types.js';

export type * from './additions.js';
export type { ToolState };

/** Inside a test's `act`, React renders nothing until the call has ended. */
const isInTest = () => Reflect.get(globalThis, 'IS_REACT_ACT_ENVIRONMENT');

type Release = (value?: unknown) => void;

/**
 * Gives a function that resolves once React has committed all that is pending, or this component has gone.
 * It asks in a transition, which React renders after urgent updates and together with a router's.
 */
const useRendered = (): (() => unknown) => {
  const [committed, commit] = useState<Release[]>([]);
  const [page] = useState({ isMounted: false, waiting: new Set<Release>() });
  const release = (all: Iterable<Release>) => {
    for (const resolve of all) if (page.waiting.delete(resolve)) resolve();
  };
  useEffect(() => release(committed), [committed]);
  useEffect(() => {
    page.isMounted = true;
    return () => {
      page.isMounted = false;
      release(page.waiting);
    };
  }, []);
  return () => page.isMounted && !isInTest() && new Promise((resolve) => startTransition(() => commit([...page.waiting.add(resolve)])));
};

/**
 * Offers a tool while the component is mounted. It takes what `register` takes, or `null` to switch off.
 * A call runs the code of the latest render or, after a question, the code that asked.
 */
export const useTool = <const Schema extends object = object, Prepared = undefined, const Result extends object = object>(
  tool: ToolDefinition<Schema, Prepared, Result> | null | undefined | false,
  options?: OfferOptions,
): ToolState => {
  const rendered = useRendered();
  const [offer] = useState(() => createOffer({ onChange: (state): void => setState(state), rendered }));
  const [state, setState] = useState<ToolState>(offer.state);
  useEffect(() => offer.set(tool, options));
  useEffect(() => () => offer.set(null), []);
  return state;
};

/** The page's tools, sorted by name, whoever registered them. Empty at first, and on a server. */
export const useTools = (): WebMCP.Tool[] => {
  const [tools, setTools] = useState<WebMCP.Tool[]>([]);
  useEffect(() => watchTools(setTools), []);
  return tools;
};
