// Everything we add to the standard, the same on our polyfill, on the browser's own API and on another polyfill.
import { extend, offer, optional, toDictionary, toJson, typeError } from './idl.js';
import { agentIsNear } from './page.js';

/** @typedef {{ outputSchema: unknown, withdrawn?: boolean, abort: () => void }} Entry */

/** The SDK's tools carry a function under this key, as it cannot tell from its signal that `unregisterTool` has ended one. */
const WITHDRAWN = Symbol.for('webmcp.withdrawn');

/** @param {import('./page.js').Page} page @param {import('./shell.js').Load} load */
export const addExtras = (page, load) => {
  const { context } = page;
  // Chromium makes a global at its first use, and makes none once the frame is removed. The API needs these to refuse then.
  void [AbortController, AbortSignal, DOMException].map(String);
  const { registerTool, unregisterTool, getTools, executeTool, waitForToolsUntil } = context;
  /** This document's script tools by name. @type {Map<string, Entry>} */
  const registered = new Map();
  /** @type {(callback: Function, signal?: AbortSignal) => Promise<unknown>} */
  const interact = (callback, signal) => load('calling').then((calling) => calling.requestUserInteraction(callback, signal));

  extend(Object.hasOwn(context, 'registerTool') ? context : Object.getPrototypeOf(context), {
    /** @param {any} tool @param {unknown} [options] */
    async registerTool(tool, options = undefined) {
      const { annotations, description, execute = tool.handler, inputSchema = tool.parameters, name, outputSchema, title, [WITHDRAWN]: onWithdrawn } = toDictionary(tool);
      const { exposedTo, signal: given } = toDictionary(options);
      // A signal costs as much as the registration, and is not needed to unregister where a name will do.
      const controller = unregisterTool && given === undefined ? given : new AbortController();
      const signal = optional(given, () => AbortSignal.any([given, controller.signal])) ?? controller?.signal;
      /** @type {Entry} */
      const entry = {
        outputSchema: optional(outputSchema, toJson),
        abort() {
          controller?.abort();
          onWithdrawn?.();
        },
      };
      const forget = () => registered.get(name) === entry && registered.delete(name);
      /** @type {(input: unknown, options?: { signal?: AbortSignal }) => unknown} */
      const run = (input, options) => {
        const signal = options?.signal ?? new AbortController().signal;
        return (page.watch?.(execute, name) ?? execute)(input, { ...options, signal, requestUserInteraction: (/** @type {Function} */ callback) => interact(callback, signal) });
      };

      if (signal) signal.onabort = forget;
      if (!registered.has(name)) registered.set(name, entry);
      try {
        await registerTool.call(
          this,
          { annotations, description, execute: typeof execute === 'function' ? run : execute, inputSchema, name, outputSchema, title },
          { exposedTo, signal },
        );
        if (!entry.withdrawn && !signal?.aborted) registered.set(name, entry);
      } catch (error) {
        forget();
        // Pages that call `unregisterTool` expect no promise, so they would not handle its rejection.
        if (!entry.withdrawn) throw error;
      }
    },

    /** @param {unknown} [options] */
    async getTools(options = undefined) {
      agentIsNear(page);
      // This also waits for what is held meanwhile.
      for (const work of page.held) await work;
      const tools = await getTools.call(this, options);
      // Our engine's tools come complete. A host's are still of use if they cannot be completed.
      if (tools[0] && !('parameters' in tools[0])) await load('calling').then((calling) => calling.completeTools(tools, registered), console.error);
      return tools;
    },

    /** @param {unknown} tool @param {unknown} input @param {unknown} [options] */
    executeTool(tool, input = {}, options) {
      try {
        if (typeof input === 'string') input = JSON.parse(input);
      } catch {
        // It stays text, which the API refuses as it does any other primitive.
      }
      // Where input is a required argument, as up to Chrome 153, it is text.
      return executeTool.call(this, tool, executeTool.length > 1 ? JSON.stringify(input) : input, options);
    },

    /** @param {string} name @param {unknown} [input] @param {unknown} [options] */
    async callTool(name, input, options) {
      const [tools, calling] = await Promise.all([this.getTools(), load('calling')]);
      return calling.callTool(this, tools, name, input, options);
    },

    /** @param {Function} callback */
    requestUserInteraction: (callback) => interact(callback),

    /** @param {unknown} promise */
    waitForToolsUntil(promise) {
      if (!arguments.length) typeError('Expected a promise');
      waitForToolsUntil?.call(this, promise);
      Promise.allSettled([promise]);
    },

    /** @param {string} name */
    unregisterTool(name) {
      const entry = registered.get(name);
      if (entry) entry.withdrawn = registered.delete(name);
      unregisterTool?.call(context, name);
      entry?.abort();
    },

    clearContext() {
      for (const [name] of [...registered]) this.unregisterTool(name);
    },

    /** @param {unknown} [options] */
    provideContext(options) {
      const { tools = [] } = toDictionary(options);
      this.clearContext();
      for (const tool of tools) this.registerTool(tool);
    },
  });
  if (!('modelContext' in navigator)) offer(navigator, 'modelContext', context);
};
