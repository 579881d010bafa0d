// A short form of `cargo xtask bench memory`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { CHURN, FRAME_SCRIPT } from '../support/churn.mjs';
import { memoryOf, WATCH_WASM } from '../support/memory.mjs';
import { SCRIPT_TAG } from '../support/site.mjs';

// A leaked round would hold several times its allowance: a closure, a form, or a whole document.
const LIMITS = {
  'register, call and abort': { rounds: 5000, bytes: 50 },
  'add, call and remove a form': { rounds: 2000, bytes: 200 },
  'add, call and remove a frame': { rounds: 30, bytes: 2000 },
};

inModes('memory', ['polyfill'], (env) => {
  for (const [name, { rounds, bytes }] of Object.entries(LIMITS)) {
    test(`${name} leaves nothing behind`, async () => {
      const page = await env.show(`${WATCH_WASM}${SCRIPT_TAG}<body>`);
      const work = { rounds, frameUrl: env.site.page(SCRIPT_TAG + FRAME_SCRIPT) };
      const afterChurn = () => page.evaluate(CHURN[name], work).then(() => memoryOf(page));
      const [warm, last] = [await afterChurn(), await afterChurn()];
      assert.ok((last.heap - warm.heap) / rounds < bytes, JSON.stringify([warm, last]));
      assert.equal(last.listeners, warm.listeners);
    });
  }
});
