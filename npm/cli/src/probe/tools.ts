// The page's tools, each under a name of its own.
import type { Probe } from '../page/probe.js';
import type { Tool } from '../tool.js';
import { attribute, context, fromOrigins, type Untyped } from './scope.js';

export const windowOf = (tool: Untyped): Window => tool.source ?? tool.window ?? window;
export const documentOf = (tool: Untyped): Document | undefined => ((tool.origin ?? origin) === origin ? windowOf(tool).document : undefined);

export async function namedTools(): Promise<Map<string, Untyped>> {
  const others = fromOrigins.filter((other) => other !== origin);
  const tools: Untyped[] = (await context()?.getTools(others.length ? { fromOrigins: others } : undefined)) ?? [];
  const taken = new Set(tools.map((tool) => tool.name));
  const named = new Map<string, Untyped>();
  for (const tool of tools.toSorted((a, b) => Number(windowOf(b) === window) - Number(windowOf(a) === window))) {
    let { name } = tool;
    for (let n = 2; named.has(name) || (name !== tool.name && taken.has(name)); n++) name = `${tool.name}_${n}`;
    named.set(name, tool);
  }
  return named;
}

function findAll(root: Document | ShadowRoot, selector: string): Element[] {
  const found = [...root.querySelectorAll(selector)];
  // Each call looks at every element of the page, so no list is made of them.
  for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT); walker.nextNode(); ) {
    const { shadowRoot } = walker.currentNode as Element;
    if (shadowRoot?.host) found.push(...findAll(shadowRoot, selector));
  }
  return found;
}

/** Searches each document once. */
export function formFinder(): (tool: Untyped) => Element | undefined {
  const forms = new Map<Document, Element[]>();
  return (tool) => {
    const home = documentOf(tool);
    if (home && !forms.has(home)) forms.set(home, findAll(home, 'form[toolname][tooldescription]'));
    return home && forms.get(home)?.find((form) => attribute(form, 'toolname') === tool.name && attribute(form, 'tooldescription') === tool.description);
  };
}

export const list: Probe['list'] = async (only) => {
  const formOf = formFinder();
  const parsed = (schema: unknown) => (typeof schema === 'string' ? JSON.parse(schema) : (schema ?? undefined));
  const tools = [...(await namedTools())].filter(([name]) => name === (only ?? name));
  const describe = ([name, tool]: [string, Untyped]): Tool => ({
    name,
    title: tool.title || undefined,
    description: tool.description,
    inputSchema: parsed(tool.inputSchema),
    outputSchema: parsed(tool.outputSchema),
    annotations: Object.fromEntries(Object.entries(tool.annotations ?? {}).filter(([, hint]) => hint === true)),
    origin: tool.origin ?? origin,
    isForm: !!formOf(tool),
    inFrame: windowOf(tool) !== window,
  });
  return JSON.stringify(tools.map(describe));
};

export const survey: Probe['survey'] = async (wanted) => {
  const tools = await namedTools();
  const tool = wanted && tools.get(wanted);
  return { hasTools: tools.size > 0, hasWanted: !!tool && windowOf(tool) === window };
};

export const schemaFaults: Probe['schemaFaults'] = async () => {
  const faults: [string, string][] = [];
  for (const [name, tool] of await namedTools()) {
    const check = (documentOf(tool) as Untyped)?.[Symbol.for('webmcp.checks')]?.get(tool.name);
    await Promise.resolve().then(check).catch((error) => faults.push([name, String(error?.message ?? error)]));
  }
  return faults;
};
