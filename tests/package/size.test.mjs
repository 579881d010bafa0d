// Shoppers download these files, so growing past a budget has to be a decision. Bytes are with brotli.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildApp } from '../sdk/support.mjs';
import { DIST } from '../support/site.mjs';
import { appSize, distSize } from '../support/sizes.mjs';

const BUDGETS = { js: 3200, 'engine.wasm': 24_500, 'forms.wasm': 22_500, 'sdk.wasm': 53_500, 'storefront.wasm': 120_000 };
const YEW_BUDGET = 96_000;

for (const [file, budget] of Object.entries(BUDGETS)) {
  test(`webmcp.${file} is at most ${budget} bytes`, () => assert.ok(distSize(file) <= budget, `it is ${distSize(file)}`));
}

test(`the SDK, the polyfill and one tool add at most ${YEW_BUDGET} bytes to a Yew app`, () => {
  const added = appSize(buildApp('one_tool')) - appSize(buildApp('plain'));
  assert.ok(added <= YEW_BUDGET, `they add ${added}`);
});

test("no part holds a source file's path, which could name the builder's folders", () => {
  assert.deepEqual(readFileSync(join(DIST, 'webmcp.full.js'), 'utf8').match(/[\w./-]+\/\w+\.rs\b/g), null);
});
