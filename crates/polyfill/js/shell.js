// The standard interfaces. They convert their arguments and hand a request to the engine, which starts on first need.
// A plain registration is no such need: the shell keeps those until the engine takes them over.
import { admit, isValidName } from './admit.js';
import { extend, invalidState, offer, optional, toAnnotations, toDictionary, toJson, toSignal, toText, toTextList, typeError } from './idl.js';
import { agentIsNear } from './page.js';
import { greetFrames } from './windows.js';

/**
 * @typedef {'registerTool' | 'unregisterTool' | 'getTools' | 'executeTool' | 'wake' | 'mirror' | 'message' | 'devtoolstooldiscovery'} RequestType
 * @typedef {{ type: RequestType } & Record<string, any>} Request
 * @typedef {Record<RequestType, (request: Request) => void>} Engine what src/requests.rs makes
 * @typedef {(part: 'engine' | 'forms' | 'calling') => Promise<Record<string, Function>>} Load resolves a part's exports
 */

/** @type {() => never} */
const illegal = () => typeError('Illegal invocation');

/** @type {(name: string) => typeof Event} */
const toolEvent = (name) => {
  /** @type {WeakMap<object, string>} */
  const toolNames = new WeakMap();
  const ToolEvent = {
    [name]: class extends Event {
      /** @param {string} type @param {ToolActivatedEventInit} [init] */
      constructor(type, init = undefined) {
        super(...(/** @type {[string]} */ (/** @type {unknown} */ (arguments))));
        toolNames.set(this, optional(init?.toolName, toText) ?? '');
      }
    },
  }[name];
  extend(ToolEvent.prototype, {
    get toolName() {
      return toolNames.get(this) ?? illegal();
    },
  });
  return ToolEvent;
};

/**
 * @param {import('./page.js').Page} page
 * @param {Load} load
 * @returns {{ get: (this: Document) => object, mirror: (host: unknown) => void }} the getter of `document.modelContext`, and what feeds a host
 */
export const defineShell = (page, load) => {
  /** Maps a document to its context, and a context to its state. @type {WeakMap<object, any>} */
  const hidden = new WeakMap();
  /** @type {Engine | undefined} */
  let engine;
  /** What waits for the engine. @type {Request[]} */
  const queue = [];
  /** The tools by name, until the engine starts. @type {Map<string, Request>} */
  const kept = new Map();
  /** For each change of those that has yet to be announced, the registration that then resolves. @type {Request[]} */
  const changes = [];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    for (const change of changes.splice(0)) {
      page.context.dispatchEvent(new Event('toolchange'));
      change.resolve?.();
    }
  };

  /** @type {(object: object) => any} */
  const stateOf = (object) => hidden.get(object) ?? illegal();

  /** @type {(context: object) => unknown} */
  const requireActive = (context) => stateOf(context).document.defaultView ?? invalidState('The document is not active');

  /** Whether it can do without the engine, which alone knows of permissions, origins and the names of forms. @param {Request} request */
  const isPlain = ({ type, name, origins }) =>
    type === 'registerTool' ? window === top && !origins?.length && !(document.forms[0] && isValidName(name) && document.querySelector(`form[toolname="${name}"]`)) : type === 'unregisterTool';

  /** @param {Request} request */
  const keep = (request) => {
    const { type, name, tool } = request;
    const holder = kept.get(name);
    if (type === 'registerTool') {
      // The holder's abort listeners run before ours.
      admit(request, !!holder && !holder.signal?.aborted);
      kept.set(name, request);
    } else {
      tool?.reject(tool.signal.reason);
      if (!holder || (tool && tool !== holder)) return;
      kept.delete(name);
    }
    if (changes.push(request) === 1) port2.postMessage(0);
  };

  /** @type {(request: Request) => void} */
  const send = (request) => {
    if (engine) return engine[request.type](request);
    if (!queue.length && isPlain(request)) return keep(request);
    request.queued = true;
    if (queue.push(request) > 1) return;
    load('engine')
      .then(({ start }) => {
        engine = start({ ...interfaces, context: page.context, load, tools: kept });
        for (const waiting of queue.splice(0)) send(waiting);
      })
      .catch((error) => {
        for (const waiting of queue.splice(0)) {
          if (waiting.type === 'unregisterTool') keep(waiting);
          else (waiting.reject ?? console.error)(error);
        }
      });
    // The engine would ask only once it has loaded, a round trip later. It also reports a failure.
    if (document.querySelector('form[toolname]')) load('forms').catch(() => {});
    agentIsNear(page);
  };

  /** @type {(context: object, convert: () => Request) => Promise<unknown>} */
  const ask = (context, convert) =>
    new Promise((resolve, reject) => {
      const request = convert();
      requireActive(context);
      request.resolve = resolve;
      request.reject = reject;
      request.aborted = request.signal?.aborted;
      send(request);
    });

  /** @type {Record<string, Function>} */
  const interfaces = {
    ModelContext: class extends EventTarget {
      constructor() {
        super();
        illegal();
      }
    },
    ToolActivatedEvent: toolEvent('ToolActivatedEvent'),
    ToolCancelEvent: toolEvent('ToolCancelEvent'),
  };
  for (const name in interfaces) {
    offer(window, name, interfaces[name]);
    offer(interfaces[name].prototype, Symbol.toStringTag, name);
  }

  const { prototype } = interfaces.ModelContext;
  extend(prototype, {
    /** additions.js, the only caller, has read the dictionaries and made the signal. @type {(tool: any, options: any) => unknown} */
    registerTool({ annotations, description, execute, inputSchema, name, outputSchema, title }, { exposedTo, signal }) {
      if (typeof execute !== 'function' || description === undefined || name === undefined) {
        typeError('A tool needs a name, a description and an execute function');
      }
      const definition = {
        annotations: optional(annotations, toAnnotations),
        description: toText(description),
        execute,
        name: (name = toText(name)),
        title: optional(title, toText),
        inputSchema: optional(inputSchema, toJson),
        outputSchema: optional(outputSchema, toJson),
      };
      /** @type {Request} */
      const request = { type: 'registerTool', name, definition, origins: optional(exposedTo, toTextList), signal, loading: document.readyState === 'loading' };
      signal?.addEventListener('abort', () => send({ type: 'unregisterTool', name, tool: request }));
      return ask(this, () => request);
    },
    /** Not standard: it spares additions.js a signal for each tool. @param {unknown} name */
    unregisterTool(name) {
      send({ type: 'unregisterTool', name: toText(name) });
    },
    /** @param {unknown} options */
    getTools(options) {
      return ask(this, () => ({ type: 'getTools', origins: optional(toDictionary(options).fromOrigins, toTextList) }));
    },
    /** @param {unknown} tool @param {unknown} input @param {unknown} [options] */
    executeTool(tool, input = {}, options) {
      return ask(this, () => ({ type: 'executeTool', tool, signal: optional(toDictionary(options).signal, toSignal), input: toJson(input) }));
    },
    /** There is no agent to tell. */
    waitForToolsUntil() {
      requireActive(this);
    },
    /** Forms and other frames change the list without a call, so a listener needs the engine too. @param {[string, EventListener]} args */
    addEventListener(...args) {
      send({ type: 'wake' });
      EventTarget.prototype.addEventListener.apply(this, args);
    },
  });

  for (const type of ['toolchange', 'toolactivated', 'toolcancel']) {
    /** @this {object} @param {Event} event */
    const listener = function (event) {
      stateOf(this)[type].call?.(this, event);
    };
    extend(prototype, {
      get ['on' + type]() {
        return stateOf(this)[type] ?? null;
      },
      /** @param {unknown} handler */
      set ['on' + type](handler) {
        if ((stateOf(this)[type] = Object(handler) === handler ? handler : null)) this.addEventListener(type, listener);
        else this.removeEventListener(type, listener);
      },
    });
  }

  // What they say until a form is called; the forms part replaces both.
  if (!('agentInvoked' in SubmitEvent.prototype)) {
    extend(SubmitEvent.prototype, {
      get agentInvoked() {
        return false;
      },
      respondWith() {
        invalidState('No agent submitted the form');
      },
    });
  }

  addEventListener(
    'message',
    (event) => {
      if (event.data?.webmcpWasm) {
        event.stopImmediatePropagation();
        send({ type: 'message', event });
      }
    },
    true,
  );
  addEventListener('devtoolstooldiscovery', (/** @type {any} */ event) => {
    if (engine) return send({ type: 'devtoolstooldiscovery', event });
    // The client does not wait, so its first look gets what the shell has.
    const tools = [...kept.values()].map(({ definition: { name, description, inputSchema = '' } }) => ({
      name,
      description: `${description} ${inputSchema}`,
      inputSchema: {},
      execute: (/** @type {unknown} */ input) => page.context.callTool(name, input),
    }));
    event.respondWith({ name: 'WebMCP', description: 'List again for all tools', tools });
    send({ type: 'wake' });
  });
  // A listing that waits for a front need not wait for the engine after that.
  page.waiting.push(() => send({ type: 'wake' }));
  // Tells same-origin frames that this one will answer.
  offer(document, 'webmcpWasm', true);
  greetFrames();

  return {
    get() {
      // happy-dom's document is no instance of its `Document`.
      if (this !== document && !(this instanceof Document)) illegal();
      if (!hidden.has(this)) {
        const context = Reflect.construct(EventTarget, [], interfaces.ModelContext);
        hidden.set(this, context).set(context, { document: this });
      }
      return hidden.get(this);
    },
    mirror: (host) => send({ type: 'mirror', host: (page.host = host) }),
  };
};
