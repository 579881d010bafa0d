// What the engine cannot do from wasm for a tool: make a `Tool` object, and await page code.
import { toSchema } from './calling.js';
import { extend, offer, typeError } from './idl.js';

/**
 * @typedef {object} Definition as `Definition` in src/sys.rs
 * @property {string} name
 * @property {string} [title]
 * @property {string} description
 * @property {string} [inputSchema]
 * @property {string} [outputSchema]
 * @property {object} [annotations]
 * @property {Function} execute
 */

/** @typedef {{ origin: string, window: Window, gone?: boolean }} Owner */

// Members are also own and enumerable, as clients return a list straight out of `page.evaluate`.
class ListedTool {
  #definition;
  #id;
  #owner;
  /** @type {object | null | undefined} */
  #inputSchema;
  name;
  title;
  description;
  outputSchema;
  annotations;
  origin;
  window;
  source;

  /** @param {Definition} definition @param {number} id @param {Owner} owner */
  constructor(definition, id, owner) {
    const { annotations } = (this.#definition = definition);
    this.#id = id;
    this.#owner = owner;
    this.name = definition.name;
    this.title = definition.title?.toWellFormed() ?? '';
    this.description = definition.description;
    this.outputSchema = definition.outputSchema ? toSchema(definition.outputSchema) : null;
    this.annotations = annotations ? { ...annotations } : null;
    this.origin = owner.origin;
    this.window = this.source = owner.window;
    Object.defineProperty(this, 'inputSchema', ListedTool.#schema);
    Object.defineProperty(this, 'parameters', ListedTool.#schema);
    if (owner.window !== window) Object.defineProperty(this, 'source', { get: () => (owner.gone || owner.window.closed ? null : owner.window) });
  }

  /** Most listings read few schemas, so each is parsed on first use. @type {PropertyDescriptor & ThisType<ListedTool>} */
  static #schema = {
    enumerable: true,
    configurable: true,
    get() {
      return #definition in this ? (this.#inputSchema ??= toSchema(this.#definition.inputSchema)) : null;
    },
    set(schema) {
      this.#inputSchema = schema;
    },
  };

  /** @param {object} tool */
  static registrationOf(tool) {
    return #definition in tool ? { name: tool.#definition.name, id: tool.#id, owner: tool.#owner } : undefined;
  }
}

/** @param {unknown} tool */
export const registrationOf = (tool) => ListedTool.registrationOf(Object(tool));

/** @type {(window: Window, origin: string) => Owner} */
export const ownerOf = (window, origin) => ({ window, origin });

/** @type {(list: object[], definition: Definition, id: number, owner: Owner) => void} */
export const pushTool = (list, definition, id, owner) => void list.push(new ListedTool(definition, id, owner));

/** Whether another document's engine may have listed it. @param {unknown} tool */
export const isForeignTool = (tool) => Object(tool)[Symbol.toStringTag] === 'Tool';

/** Makes listed tools instances of the draft's `Tool`. That is no global: Chromium has none, and pages use the name. */
export const defineToolInterface = () => {
  const { Tool } = {
    Tool: class {
      constructor() {
        typeError('Illegal constructor');
      }
    },
  };
  offer(Tool.prototype, Symbol.toStringTag, 'Tool');
  Object.setPrototypeOf(ListedTool.prototype, Tool.prototype);
  Reflect.deleteProperty(ListedTool.prototype, 'constructor');
  for (const key of ['name', 'title', 'description', 'inputSchema', 'outputSchema', 'source', 'origin', 'annotations']) {
    extend(Tool.prototype, {
      get [key]() {
        return registrationOf(this) && Object.hasOwn(this, key) ? this[key] : typeError('Illegal invocation');
      },
    });
  }
};

/**
 * Runs a tool, and calls one of the last two with `id` once it has fulfilled, rejected or thrown.
 * @param {Definition} definition
 * @param {object} input
 * @param {AbortSignal} signal
 * @param {number} id
 * @param {(id: number, value: unknown) => void} fulfilled
 * @param {(id: number, error: unknown) => void} failed
 */
export const runTool = ({ execute }, input, signal, id, fulfilled, failed) => {
  new Promise((resolve) => resolve(execute(input, { signal }))).then(
    (value) => fulfilled(id, value),
    (error) => failed(id, error),
  );
};
