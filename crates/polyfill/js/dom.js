// DOM access that wasm has no way to do, or does slowly.

/** The open shadow roots in and on `node`, at any depth, if there are any. @param {Node} node */
export const shadowRootsIn = (node) => {
  const scopes = [node];
  /** @param {Node} element */
  const visit = (element) => {
    const root = /** @type {Element} */ (element).shadowRoot;
    if (root?.nodeType === Node.DOCUMENT_FRAGMENT_NODE) scopes.push(root);
  };
  visit(node);
  for (const scope of scopes) {
    if (!(/** @type {Element} */ (scope).firstElementChild)) continue;
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) visit(walker.currentNode);
  }
  return scopes[1] && scopes.slice(1);
};

/** @type {(context: EventTarget, Interface: typeof ToolActivatedEvent, type: string, toolName: string) => void} */
export const fireToolEvent = (context, Interface, type, toolName) => void context.dispatchEvent(new Interface(type, { toolName }));

/**
 * Calls `after(receiver)` whenever a method that fires no event has run.
 * @type {(interfaceName: string, key: string, after: (receiver: unknown) => void) => void}
 */
export const afterMethod = (interfaceName, key, after) => {
  const { prototype } = Reflect.get(window, interfaceName);
  // A proxy keeps the name, the length and the "[native code]" that libraries look for.
  const wrapped = new Proxy(prototype[key], {
    apply(method, receiver, args) {
      const result = Reflect.apply(method, receiver, args);
      after(receiver);
      return result;
    },
  });
  Reflect.set(prototype, key, wrapped);
};
