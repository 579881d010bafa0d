// When a new document's tools can be taken to be there.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { unlessAborted } from '../failure.js';
import { askProbe } from './link.js';
import { POLL_MS, type Traffic } from './traffic.js';

/** As long as Chrome's own agent waits for `waitForToolsUntil`. */
const ANNOUNCED_MS = 10_000;
/** For pages that never finish loading, or never fall quiet. */
const BUSY_MS = 3000;
const QUIET_MS = 200;
/** How long a quiet page gets to bring its first tool, or one that was asked for by name. */
const LATE_MS = 2000;

/** Of one document. */
export class Readiness {
  #page: Page;
  #traffic: Traffic;
  #loaded?: Promise<{ loadedAt: number; patience: AbortSignal }>;
  #completeAt?: number;

  constructor(page: Page, traffic: Traffic) {
    [this.#page, this.#traffic] = [page, traffic];
  }

  /** Whether it is time to give up on a tool that has not come. */
  get isOverdue(): boolean {
    return performance.now() - (this.#completeAt ?? Infinity) > LATE_MS;
  }

  /** Waits until the list seems complete, or else until the page is idle and has the tool `wanted`. */
  async wait(wanted?: string): Promise<void> {
    // The document may go meanwhile, which the caller finds out when it lists.
    const isComplete = this.#completeAt !== undefined || (await this.#poll(wanted).catch(() => true));
    if (isComplete) this.#completeAt ??= performance.now();
  }

  async #poll(wanted?: string): Promise<boolean> {
    const { loadedAt, patience } = await (this.#loaded ??= this.#load());
    for (; !patience.aborted; await sleep(POLL_MS * 3)) {
      const announced = await unlessAborted(askProbe(this.#page, 'announced'), patience).catch(() => false);
      const { hasTools, hasWanted } = await askProbe(this.#page, 'survey', wanted);
      if (hasTools && (announced || performance.now() - loadedAt > BUSY_MS)) break;
      if (this.#traffic.quietMs > (hasTools ? QUIET_MS : LATE_MS)) break;
      if (hasWanted && this.#traffic.isIdle) return false;
    }
    return true;
  }

  async #load() {
    await this.#page.waitForLoadState('domcontentloaded', { timeout: 0 });
    await this.#page.waitForLoadState('load', { timeout: BUSY_MS }).catch(() => {});
    return { loadedAt: performance.now(), patience: AbortSignal.timeout(ANNOUNCED_MS) };
  }
}
