// Shoppers download these files, so growing past a budget has to be a decision. Bytes are with brotli.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { brotliSize } from '../bench/report.mjs';
import { serveBundle } from '../hooks/bundle.mjs';
import { buildApp } from '../sdk/support.mjs';
import { inModes } from '../support/browser.mjs';
import { DIST, ROOT } from '../support/site.mjs';
import { appSize, distSize } from '../support/sizes.mjs';
import { scriptsFetched, USES, WAYS } from '../support/visitor.mjs';

// The targets are 3,200, 3,200, 5,000 and 6,400: docs/performance.md has the misses.
const WITHOUT_AGENT = { 'script tools': 3700, 'a tool form': 3700, 'SDK tools': 5000, 'the storefront with its cart': 6400 };
const BUDGETS = { 'engine.wasm': 33_600, 'forms.wasm': 27_300, 'sdk.wasm': 75_500, 'storefront.wasm': 240_000, 'inspector.wasm': 114_000 };
const YEW_BUDGET = 131_000;

inModes('a visitor without an agent', ['polyfill', 'native'], (env) => {
  for (const [way, head] of Object.entries(WAYS)) {
    for (const [name, use] of Object.entries(USES)) {
      test(`fetches at most ${WITHOUT_AGENT[name]} bytes for ${name}, from ${way}`, async () => {
        const page = await env.open('about:blank');
        const bytes = await scriptsFetched(page, env.site.page(`${await head(env.site, use)}<body>${use.body ?? ''}`));
        assert.ok(bytes <= WITHOUT_AGENT[name], `it fetched ${bytes}`);
        assert.ok(await page.evaluate(async () => (await document.modelContext.getTools()).length));
        assert.deepEqual(page.problems, []);
        await page.close();
      });
    }
  }
});

test(`useTool is at most ${WITHOUT_AGENT['SDK tools']} bytes, apart from React and what only an agent loads`, async () => {
  let bytes = 0;
  const site = { file: (path, text) => path.includes('/webmcp.') || (bytes += brotliSize(text)) };
  await serveBundle(site, "export { useTool } from 'webmcp-wasm/react'", { minify: true, external: ['react'] });
  assert.ok(bytes > 0 && bytes <= WITHOUT_AGENT['SDK tools'], `it is ${bytes}`);
});

for (const [file, budget] of Object.entries(BUDGETS)) {
  test(`webmcp.${file} is at most ${budget} bytes`, () => assert.ok(distSize(file) <= budget, `it is ${distSize(file)}`));
}

test(`the SDK, the polyfill and one tool add at most ${YEW_BUDGET} bytes to a Yew app`, () => {
  const added = appSize(buildApp('one_tool')) - appSize(buildApp('plain'));
  assert.ok(added <= YEW_BUDGET, `they add ${added}`);
});

test("no part names the builder's folders", () => {
  const parts = readFileSync(join(DIST, 'webmcp.full.js'), 'utf8');
  const folders = [ROOT, homedir(), process.env.CARGO_HOME, process.env.RUSTUP_HOME].filter(Boolean);
  assert.deepEqual(folders.filter((folder) => parts.includes(join(folder, '/'))), []);
});
