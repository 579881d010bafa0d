// Every parity case, in every engine and build. run.mjs names each case that fails.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { skipReason } from '../support/browser.mjs';
import { DIST } from '../support/site.mjs';

const CASES = 207;
const SETUPS = {
  'in Chromium': [],
  'in Chromium without WebAssembly': ['--no-wasm'],
  'on top of native': ['--native'],
  'in Firefox': ['--browser', 'firefox'],
  'in WebKit': ['--browser', 'webkit'],
};

for (const [title, flags] of Object.entries(SETUPS)) {
  test(`all ${CASES} parity cases pass ${title}`, { skip: flags.includes('--native') && skipReason('native') }, () => {
    const args = [join(import.meta.dirname, 'run.mjs'), '--script', join(DIST, 'webmcp.js'), ...flags];
    const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    assert.equal(stdout.trim().split('\n').at(-1), `${CASES} passed, 0 failed`, stdout + stderr);
  });
}
