// Decides who keeps the page's tools: a host's complete API, or our engine with a mirror to whatever host there is.
import { addExtras } from './additions.js';
import { offer } from './idl.js';
import { currentPage, PAGE } from './page.js';
import { defineShell } from './shell.js';

/** @param {() => unknown} look runs now, and again when the page has been parsed */
const nowAndOnceParsed = (look) => {
  look();
  addEventListener('DOMContentLoaded', look);
};

/** @type {(api: any) => boolean} */
const isComplete = (api) => api?.getTools && api.executeTool && api.addEventListener && Object.isExtensible(api);

/**
 * Installs the polyfill where the API is absent or partial, and the additions either way. Gives nothing on an insecure page.
 * @param {import('./shell.js').Load} load
 */
export const install = (load) => {
  // Test runners' DOMs leave it undefined.
  if (window.isSecureContext === false) return console.warn('WebMCP is not installed: it needs HTTPS or localhost');
  if (currentPage()) return currentPage();

  /** @type {any} */
  const given = document.modelContext;
  /** @type {import('./page.js').Page} */
  const page = { context: given, held: new Set(), waiting: [] };
  offer(document, PAGE, page);
  // Chromium 156 refuses every call on such a page. Later versions may not.
  const mayRefuse = !window.originAgentCluster && /\[native/.test(given?.getTools);

  if (!mayRefuse && isComplete(given)) {
    const host = { registerTool: given.registerTool.bind(given) };
    /** @type {unknown} */
    let hasForms = 'agentInvoked' in SubmitEvent.prototype;
    const lookForForms = () => (hasForms ||= document.querySelector('form[toolname]') && load('engine').then(({ start }) => start({ context: given, load, host })));
    nowAndOnceParsed(lookForForms);
    page.waiting.push(lookForForms);
    addExtras(page, load);
    return page;
  }

  const host = given ?? /** @type {any} */ (navigator).modelContext;
  const { get, mirror } = defineShell(page, load);
  // The second stands in front of a host's property, or of the getter with which an origin trial's token overwrites the first.
  for (const holder of [Document.prototype, given ? document : Object.getPrototypeOf(document)]) {
    Reflect.defineProperty(holder, 'modelContext', { get, enumerable: true, configurable: true });
  }
  page.context = get.call(document);
  let seen = page.context;
  addExtras(page, load);
  // The host's agent may look for members of its own where ours now stands.
  for (const key in given) page.context[key] ??= given[key];
  if (mayRefuse) host.getTools().then(() => mirror(host), () => {});
  else if (host) mirror(host);

  // The browser gives no sign of a token, which is a `<meta>` in the head.
  const lookForLateHost = () => {
    if (document.head) observer.observe(document.head, { childList: true });
    const late = Reflect.get(Document.prototype, 'modelContext', document);
    if (late !== seen) mirror((seen = late));
  };
  const observer = new MutationObserver(lookForLateHost);
  if (!host) nowAndOnceParsed(lookForLateHost);
  return page;
};
