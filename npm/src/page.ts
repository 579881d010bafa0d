// What the fronts, sdk.ts and storefront.ts, need of the page.
import { currentPage, holdListings } from '../../crates/polyfill/js/page.js';
import { install } from './install.js';

export { holdListings };

/** The page's complete API, on every host. There is none on a server or an insecure page. */
export const pageContext = (): WebMCP.ModelContext | undefined => (install() ? currentPage().context : undefined);

/** Runs `callback` once something lists, listens or calls. That listing waits for what it returns. */
export const whenAgentNear = (callback: () => unknown): void => {
  const page = currentPage();
  let work: Promise<unknown> | undefined;
  const start = () => (work ??= holdListings((async () => callback())().catch(console.error)));
  if (page.near) return void start();
  page.waiting.push(start);
  // The browser's own agent gives no sign when it lists.
  if (Object.hasOwn(document, 'webmcpWasm')) return;
  const onceIdle = () => (window.requestIdleCallback ?? setTimeout)(start, { timeout: 1000 });
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', onceIdle);
  else onceIdle();
};
