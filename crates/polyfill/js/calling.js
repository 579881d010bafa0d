// The additions that only a listing or a call needs. The script tag fetches them then.
import { extend } from './idl.js';

/**
 * @typedef {{ signal: AbortSignal, requestUserInteraction: (callback: (handle: Handle) => unknown) => Promise<unknown> }} Handle
 * @typedef {{ last?: Promise<unknown> }} Line
 */

/** @type {PropertyDescriptor} */
const AS_JSON_TEXT = {
  value() {
    return JSON.stringify(this);
  },
};

/**
 * Makes a schema, given as text or an object, an object that `JSON.parse` also accepts: clients for Chrome 153 expect text.
 * @type {(schema: unknown) => object | null}
 */
export const toSchema = (given = null) => {
  const schema = typeof given === 'string' ? JSON.parse(given) : given;
  Reflect.defineProperty(Object(schema), Symbol.toPrimitive, AS_JSON_TEXT);
  return schema;
};

/**
 * Interactions in one line take turns. Each opens a line of its own, so asking again does not wait for itself.
 * @type {(lineOf: () => Line, signal?: AbortSignal) => Handle}
 */
const handle = (lineOf, signal = new AbortController().signal) => ({
  signal,
  requestUserInteraction(callback) {
    const line = lineOf();
    const { last } = line;
    /** @type {Line} */
    let inner = {};
    const result = new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener('abort', () => reject(signal.reason));
      Promise.resolve(last)
        .then(() => signal.aborted || callback(handle(() => inner, signal)))
        .then(resolve, reject);
    });
    line.last = Promise.allSettled([last, result]).then(() => {
      const { last } = inner;
      // A handle that outlives its turn queues like anyone else.
      inner = lineOf();
      return last;
    });
    return result;
  },
});

/** @type {Line} */
const pageLine = {};

/** @type {(callback: (handle: Handle) => unknown, signal?: AbortSignal) => Promise<unknown>} */
export const requestUserInteraction = (callback, signal) => handle(() => pageLine, signal).requestUserInteraction(callback);

/** Gives a host's listed tools the members that ours have. @type {(tools: any[], registered: Map<string, import('./additions.js').Entry>) => void} */
export const completeTools = (tools, registered) => {
  for (const tool of tools) {
    const { inputSchema, name, source = tool.window, outputSchema = source === window ? registered.get(name)?.outputSchema : null } = tool;
    const parameters = toSchema(inputSchema);
    // Chromium reads the tool again in executeTool, and refuses null for a schema that it left out.
    const members = { inputSchema: parameters ?? inputSchema, outputSchema: toSchema(outputSchema), parameters, source };
    // The draft's `Tool` has only inherited getters, which `page.evaluate` would not return.
    if (Object.hasOwn(tool, 'name')) Object.assign(tool, members);
    else for (const key in tool) extend(tool, { [key]: tool[key], ...members });
  }
};

/** @type {(context: any, tools: any[], name: string, input: unknown, options: unknown) => Promise<unknown>} */
export const callTool = async (context, tools, name, input, options) => {
  let found;
  for (const tool of tools) if (tool.name === name && (!found || tool.source === window)) found = tool;
  if (!found) throw new DOMException('No tool is named ' + name, 'NotFoundError');
  const text = await context.executeTool(found, input, options);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
};
