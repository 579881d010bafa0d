// Shoppers download these files, so growing past a budget has to be a decision. Bytes are with brotli.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distSize } from '../support/sizes.mjs';

const BUDGETS = { js: 3200, 'engine.wasm': 28_000, 'forms.wasm': 24_000, 'sdk.wasm': 60_000, 'storefront.wasm': 140_000 };

for (const [file, budget] of Object.entries(BUDGETS)) {
  test(`webmcp.${file} is at most ${budget} bytes`, () => assert.ok(distSize(file) <= budget, `it is ${distSize(file)}`));
}
