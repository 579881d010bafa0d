// `import { useTool, useTools } from 'webmcp-wasm/react'`
import { startTransition, useEffect, useState } from 'react';
import { createOffer, type OfferOptions, type ToolState, watchTools } from './sdk-offer.js';
import type { ToolDefinition } from './sdk-types.js';

export type * from './additions.js';
export type { ToolState };

type Release = (value?: unknown) => void;

/**
 * One for each mounted hook. It resolves once React has committed all that is pending, or its component has gone.
 * It asks in a transition, which React renders after urgent updates and together with a router's.
 */
const probes = new Set<() => Promise<unknown>>();

/** What one `useTool` keeps while its component lives. */
const createHook = (commit: (waiting: Release[]) => void, onChange: (state: ToolState) => void) => {
  const waiting = new Set<Release>();
  const probe = () => new Promise((resolve) => startTransition(() => commit([...waiting.add(resolve)])));
  const release = (all: Iterable<Release>) => {
    for (const resolve of all) {
      waiting.delete(resolve);
      resolve();
    }
  };
  const rendered = async () => {
    if (probes.has(probe)) await probe();
    if (!probes.has(probe)) await [...probes][0]?.();
  };
  const offer = createOffer({ onChange, rendered });
  const mount = () => {
    probes.add(probe);
    return () => {
      probes.delete(probe);
      release(waiting);
      offer.set();
    };
  };
  return [offer, mount, release] as const;
};

/**
 * Offers a tool while the component is mounted. It takes what `register` takes, or `null` to switch off.
 * A call runs the code of the latest render or, after a question, the code that asked.
 */
export const useTool = <const Schema extends object = object, Prepared = undefined, const Result extends object = object>(
  tool: ToolDefinition<Schema, Prepared, Result> | null | undefined | false,
  options?: OfferOptions,
): ToolState => {
  const [committed, commit] = useState<Release[]>([]);
  const [state, setState] = useState<ToolState>();
  const [[offer, mount, release]] = useState(() => createHook(commit, setState));
  useEffect(mount, []);
  useEffect(() => {
    offer.set(tool, options);
    release(committed);
  });
  return state ?? offer.state;
};

/** The page's tools, sorted by name, whoever registered them. Empty at first, and on a server. */
export const useTools = (): WebMCP.Tool[] => {
  const [tools, setTools] = useState<WebMCP.Tool[]>([]);
  useEffect(() => watchTools(setTools), []);
  return tools;
};
