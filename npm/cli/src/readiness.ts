// When a new document's tools can be taken to be there.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { unlessAborted } from './failure.js';
import { askProbe } from './link.js';
import { POLL_MS, type Traffic } from './traffic.js';

/** As long as Chrome's own agent waits for `waitForToolsUntil`. */
const ANNOUNCED_MS = 10_000;
/** For pages that never finish loading, or never fall quiet. */
const BUSY_MS = 3000;
const QUIET_MS = 200;
/** How long a quiet page gets to bring its first tool, or one that was asked for by name. */
export const LATE_MS = 2000;

export async function toolsHaveLoaded(page: Page, traffic: Traffic): Promise<void> {
  await page.waitForLoadState('domcontentloaded', { timeout: 0 });
  await page.waitForLoadState('load', { timeout: BUSY_MS }).catch(() => {});
  const [start, limit] = [performance.now(), AbortSignal.timeout(ANNOUNCED_MS)];
  for (; !limit.aborted; await sleep(POLL_MS * 3)) {
    const announced = await unlessAborted(askProbe(page, 'announced'), limit).catch(() => false);
    const hasTools = (await askProbe(page, 'count')) > 0;
    if (hasTools && (announced || performance.now() - start > BUSY_MS)) return;
    if (traffic.quietMs > (hasTools ? QUIET_MS : LATE_MS)) return;
  }
}
