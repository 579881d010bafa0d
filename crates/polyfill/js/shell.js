// The standard interfaces. They convert their arguments and hand a request to the engine, which starts on first need.
import { addExtras } from './additions.js';
import { extend, offer, optional, toAnnotations, toDictionary, toJson, toSignal, toText, toTextList, typeError } from './idl.js';

/**
 * @typedef {{ op: number, reject?: (error: unknown) => void } & Record<string, unknown>} Request
 * @typedef {(request: Request) => void} Engine
 * @typedef {(part: 'engine' | 'forms') => Promise<(host: object) => any>} Load resolves the function that starts the part
 */

// As `Op` in src/engine/mod.rs.
const REGISTER = 0;
const UNREGISTER = 1;
const LIST = 2;
const EXECUTE = 3;
const EVENT = 4;
const WAKE = 5;
const ABORT = 6;

/** @type {() => never} */
const illegal = () => typeError('Illegal invocation');

/** @type {(message: string) => never} */
const invalidState = (message) => {
  throw new DOMException(message, 'InvalidStateError');
};

/** @param {Load} load @returns {(this: Document) => object} the getter of `document.modelContext` */
const defineInterfaces = (load) => {
  /** Maps a document to its context, a context to its state, and a tool event to its name. @type {WeakMap<object, any>} */
  const hidden = new WeakMap();
  /** @type {Engine | undefined} */
  let engine;
  /** @type {Request[]} */
  const queue = [];

  /** @type {(object: object) => any} */
  const stateOf = (object) => hidden.get(object) ?? illegal();

  /** @type {(context: object) => unknown} */
  const requireActive = (context) => stateOf(context).document.defaultView ?? invalidState('The document is not active');

  // The engine would ask only once it has loaded, a round trip later. It also reports a failure.
  const loadFormsIfAny = () => document.querySelector('form[toolname]') && load('forms').catch(() => {});

  /** @type {(request: Request) => void} */
  const send = (request) => {
    if (engine) return engine(request);
    if (queue.push(request) > 1) return;
    load('engine')
      .then((start) => {
        engine = start({ ...interfaces, context: document.modelContext, load });
        for (const waiting of queue.splice(0)) send(Object.assign(waiting, { queued: true }));
      })
      .catch((error) => {
        for (const waiting of queue.splice(0)) waiting.reject?.(error);
      });
    loadFormsIfAny();
  };

  /** @type {(context: object, request: Request) => Promise<unknown>} */
  const ask = (context, request) =>
    new Promise((resolve, reject) => {
      requireActive(context);
      request.resolve = resolve;
      request.reject = reject;
      request.aborted = /** @type {AbortSignal | undefined} */ (request.signal)?.aborted;
      send(request);
    });

  /** @type {(name: string) => typeof Event} */
  const toolEvent = (name) => {
    const ToolEvent = {
      [name]: class extends Event {
        /** @param {string} type @param {ToolActivatedEventInit} [init] */
        constructor(type, init = undefined) {
          super(...(/** @type {[string]} */ (/** @type {unknown} */ (arguments))));
          hidden.set(this, optional(init?.toolName, toText) ?? '');
        }
      },
    }[name];
    extend(ToolEvent.prototype, {
      get toolName() {
        return stateOf(this);
      },
    });
    return ToolEvent;
  };

  /** @type {Record<string, Function>} */
  const interfaces = {
    ModelContext: class extends EventTarget {
      constructor() {
        super();
        illegal();
      }
    },
    // The engine adds its members, since only the engine makes one.
    Tool: class {
      constructor() {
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
      if (name === undefined || description === undefined || typeof execute !== 'function') {
        typeError('A tool needs a name, a description and an execute function');
      }
      const request = {
        op: REGISTER,
        annotations: optional(annotations, toAnnotations),
        description: toText(description),
        execute,
        name: toText(name),
        title: optional(title, toText),
        origins: optional(exposedTo, toTextList),
        inputSchema: optional(inputSchema, toJson),
        outputSchema: optional(outputSchema, toJson),
        signal,
        parsing: document.readyState === 'loading',
      };
      signal?.addEventListener('abort', () => send({ op: ABORT, tool: request }));
      return ask(this, request);
    },
    /** Not standard: it spares additions.js a signal for each tool. @param {unknown} name */
    unregisterTool(name) {
      send({ op: UNREGISTER, name: toText(name) });
    },
    /** @param {unknown} options */
    getTools(options) {
      return ask(this, { op: LIST, origins: optional(toDictionary(options).fromOrigins, toTextList) });
    },
    /** @param {unknown} tool @param {unknown} input @param {unknown} [options] */
    executeTool(tool, input = {}, options) {
      return ask(this, { op: EXECUTE, tool, signal: optional(toDictionary(options).signal, toSignal), input: toJson(input) });
    },
    /** @param {unknown} promise */
    waitForToolsUntil(promise) {
      requireActive(this);
      Promise.allSettled([promise]);
    },
    /** Forms and other frames change the list without a call, so a listener needs the engine too. @param {[string, EventListener]} args */
    addEventListener(...args) {
      send({ op: WAKE });
      addEventListener.apply(this, args);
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
  extend(SubmitEvent.prototype, {
    get agentInvoked() {
      return false;
    },
    respondWith() {
      invalidState('No agent submitted the form');
    },
  });

  addEventListener(
    'message',
    (event) => {
      if (event.data?.webmcpWasm) {
        event.stopImmediatePropagation();
        send({ op: EVENT, event });
      }
    },
    true,
  );
  addEventListener('devtoolstooldiscovery', (event) => send({ op: EVENT, event }));
  addEventListener('DOMContentLoaded', () => loadFormsIfAny() && send({ op: WAKE }));
  // Tells same-origin frames that this one will answer.
  offer(document, 'webmcpWasm', true);

  return function () {
    if (!(this instanceof Document)) illegal();
    if (!hidden.has(this)) {
      const context = Reflect.construct(EventTarget, [], interfaces.ModelContext);
      hidden.set(this, context).set(context, { document: this });
    }
    return hidden.get(this);
  };
};

/**
 * Installs the polyfill where the API is absent, and the additions either way. Says whether the API is there now.
 * @param {Load} load
 */
export const install = (load) => {
  if (!isSecureContext) {
    console.warn('WebMCP is not installed: it needs a secure context (HTTPS or localhost)');
    return false;
  }
  if (!document.modelContext) {
    // Older browsers and polyfills keep their registry here, and it has to stay the only one.
    const earlier = /** @type {any} */ (navigator).modelContext;
    Object.defineProperty(Document.prototype, 'modelContext', { get: earlier ? () => earlier : defineInterfaces(load), enumerable: true, configurable: true });
  }
  addExtras();
  return true;
};
