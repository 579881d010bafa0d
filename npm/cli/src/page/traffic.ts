// What a page is loading, which tells whether a call has moved it and whether more tools may come.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page, Request } from 'playwright-core';

export const POLL_MS = 10;
/** How long a page that seems about to leave gets to send its request. */
const DEPARTURE_MS = 1000;
const WRITES_MS = 5000;
const MAY_BRING_TOOLS = ['script', 'fetch', 'xhr', 'document'];

export type Journey = { ended: 'stayed' } | { ended: 'arrived'; status?: number; posted: boolean } | { ended: 'failed'; url: string; reason: string };

const wasPost = (request?: Request | null): boolean => !!request && (request.method() === 'POST' || wasPost(request.redirectedFrom()));

export class Traffic {
  #documents = 0;
  #departures = 0;
  #navigation?: Request;
  #pending = new Set<Request>();
  #lastActive = performance.now();

  constructor(page: Page) {
    page.on('request', (request) => {
      if (MAY_BRING_TOOLS.includes(request.resourceType())) this.#pending.add(request);
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) this.#navigation = request;
    });
    const finish = (request: Request) => this.#pending.delete(request) && this.noteActivity();
    page.on('requestfinished', finish).on('requestfailed', finish);
  }

  get isIdle(): boolean {
    return !this.#pending.size;
  }

  get quietMs(): number {
    return this.isIdle ? performance.now() - this.#lastActive : 0;
  }

  /** Waits a while for requests that may be changing something on a server. */
  async writesHaveEnded(): Promise<void> {
    const deadline = performance.now() + WRITES_MS;
    while ([...this.#pending].some((request) => request.method() !== 'GET') && performance.now() < deadline) await sleep(POLL_MS);
  }

  noteActivity(): void {
    this.#lastActive = performance.now();
  }

  noteDeparture(): void {
    this.#departures++;
  }

  noteDocument(): void {
    this.#documents++;
    this.#pending.clear();
    this.noteActivity();
  }

  /** Take this before a call. What it returns waits for the end of any navigation that has begun since. */
  mark(): (expected: boolean, signal: AbortSignal) => Promise<Journey> {
    const [documents, departures, earlier] = [this.#documents, this.#departures, this.#navigation];
    return async (expected, signal) => {
      const patience = performance.now() + (expected || this.#departures > departures ? DEPARTURE_MS : 0);
      let failed: Request | undefined;
      for (; ; await sleep(POLL_MS)) {
        signal.throwIfAborted();
        const request = this.#navigation === earlier ? undefined : this.#navigation;
        const reason = request?.failure()?.errorText;
        // A failure has to be seen twice, since a newer navigation may be what ended this one.
        if (request && reason && failed === request) return { ended: 'failed', url: request.url(), reason };
        if (reason) failed = request;
        else if (this.#documents > documents) return { ended: 'arrived', status: (await request?.response())?.status(), posted: wasPost(request) };
        else if (!request && performance.now() >= patience) return { ended: 'stayed' };
      }
    };
  }
}
