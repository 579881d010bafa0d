// Chromium drops all that a document says once the next one has begun to arrive. A tool that sets `location` and then
// works on for a moment would lose its result, so the next document's request waits for the end of that task.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { POLL_MS } from './traffic.js';

/** For a page whose script never ends. */
const LAST_WORD_MS = 5000;

export class Departure {
  /** Answers that the present document may yet give. */
  #awaited = new Set<Promise<unknown>>();

  async watch(page: Page): Promise<void> {
    if (page.context().browser()?.browserType().name() !== 'chromium') return;
    const session = await page.context().newCDPSession(page);
    // A tab's main frame has the id of its target.
    const { targetId } = (await session.send('Target.getTargetInfo')).targetInfo;
    session.on('Fetch.requestPaused', async ({ requestId, frameId }) => {
      const deadline = performance.now() + LAST_WORD_MS;
      while (frameId === targetId && this.#awaited.size && performance.now() < deadline) await sleep(POLL_MS);
      // It fails only if the request or the page has gone meanwhile.
      await session.send('Fetch.continueRequest', { requestId }).catch(() => {});
    });
    await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
  }

  /** Keeps the document until `answer` is here, or it has said all that it will. */
  holdFor<T>(answer: Promise<T>): Promise<T> {
    this.#awaited.add(answer);
    return answer.finally(() => this.#awaited.delete(answer));
  }

  noteLastWord(): void {
    this.#awaited.clear();
  }
}
