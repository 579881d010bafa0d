// Shoppers download these files, so growing past a budget has to be a decision. Bytes are with brotli.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DIST } from '../support/site.mjs';
import { distSize } from '../support/sizes.mjs';

const BUDGETS = { js: 3200, 'engine.wasm': 25_000, 'forms.wasm': 22_500, 'sdk.wasm': 60_000, 'storefront.wasm': 140_000 };

for (const [file, budget] of Object.entries(BUDGETS)) {
  test(`webmcp.${file} is at most ${budget} bytes`, () => assert.ok(distSize(file) <= budget, `it is ${distSize(file)}`));
}

test("no part holds a source file's path, which could name the builder's folders", () => {
  assert.deepEqual(readFileSync(join(DIST, 'webmcp.full.js'), 'utf8').match(/[\w./-]+\/\w+\.rs\b/g), null);
});
