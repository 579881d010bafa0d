import type { Browser } from 'playwright-core';
import { originOf } from '../origins.js';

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
