// What only React has: routers, transitions, the server, and what a visitor fetches.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from '../sdk/support.mjs';
import { inModes } from '../support/browser.mjs';
import { serveBundle } from './bundle.mjs';

inModes('useTool', ['polyfill', 'native'], (env) => {
  for (const router of ['browser', 'data']) {
    test(`a navigating tool’s result finds the new route’s tools listed, with react-router’s ${router} router`, async () => {
      const page = await env.open(`${env.site.page(await serveBundle(env.site, join(import.meta.dirname, 'apps/routes.jsx')))}?${router}`);
      await until(page, async () => (await document.modelContext?.getTools())?.length === 2);
      const trips = [
        ['go', { to: '/cart' }, 'cart'],
        ['leave_cart', { to: '/home' }, 'home'],
        ['leave_home', { to: '/lazy' }, 'lazy'],
        ['go', { to: '/moved' }, 'new'],
        ['leave_new', { to: '/loaded', waits: router === 'data' }, 'loaded'],
        ['leave_loaded', { to: '/moved' }, 'new'],
        ['leave_new', { to: '/postponed' }, 'later'],
      ];
      for (const [tool, input, arrival] of trips) {
        const found = await page.evaluate(async ([tool, input]) => {
          await document.modelContext.callTool(tool, input);
          return (await document.modelContext.getTools()).map(({ name }) => name);
        }, [tool, input]);
        assert.deepEqual(found, ['go', `leave_${arrival}`], `${tool} to ${input.to}`);
      }
      assert.deepEqual(page.problems, []);
    });
  }
});
