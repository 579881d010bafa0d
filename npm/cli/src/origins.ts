// Which sites the browser may show.
import type { Browser } from 'playwright-core';
import { Failure } from './failure.js';

const isLoopback = ({ hostname }: URL) => /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** Only such a page can have the API. */
export const isSecure = (url: string): boolean => url.startsWith('https:') || isLoopback(new URL(url));

export const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : 'null');

/** Reads an address as a person types it: the scheme may be left out. */
export function parseUrl(typed: string): string {
  const text = typed.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i.test(text);
  const full = hasScheme ? text : `https://${text}`;
  const url = URL.canParse(full) && !/^[./\\]/.test(text) ? new URL(full) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) throw new Failure(`${JSON.stringify(typed)} is not an http or https address. To try a file, serve it on localhost.`);
  return !hasScheme && isLoopback(url) ? new URL(`http://${text}`).href : url.href;
}

/**
 * Stops every tab and popup from loading a page of another origin, before the request is sent.
 * Playwright's own routing would miss redirects, and turn the cache off.
 */
export async function fence(browser: Browser, origins: string[], onRefusal: (origin: string) => void): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  // A tab's main frame has the id of its target.
  const isTab = async (frameId: string) => (await session.send('Target.getTargets')).targetInfos.some(({ targetId, type }) => targetId === frameId && type === 'page');
  async function decide(requestId: string, frameId: string, url: string) {
    if (origins.includes(originOf(url)) || !/^(https?|file):/.test(url) || !(await isTab(frameId))) return session.send('Fetch.continueRequest', { requestId });
    onRefusal(originOf(url));
    // Unlike any other reason, this one leaves the present page in place.
    return session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  }
  // It fails only if the request or the browser has gone meanwhile.
  session.on('Fetch.requestPaused', ({ requestId, frameId, request }) => decide(requestId, frameId, request.url).catch(() => {}));
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
}
