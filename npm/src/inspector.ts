// `import { inspect } from 'webmcp-wasm/inspector'`
import { install } from './install.js';
import { loadInspector } from './parts/inspector.js';

export interface InspectOptions {
  /** `false` shows only its button at first. */
  open?: boolean;
  /** Puts it at the end of this element, always open, and not in the window's corner. */
  into?: Element;
}

/** Shows the page's tools and calls, and lets a person run them. Resolves a function that takes it away. Does nothing on a server. */
export const inspect = async (options?: InspectOptions): Promise<() => void> => {
  if (!globalThis.document) return () => {};
  install();
  return (await loadInspector()).inspect(options);
};
