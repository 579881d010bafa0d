#!/usr/bin/env node
// Cargo's runner for wasm tests: wasm-bindgen-test serves them and Chromium opens them, so no WebDriver is needed.
// WEBMCP_MODE=native turns the browser's own WebMCP on.
import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { launchLight } from './browser.mjs';
import { ROOT, TARGET } from './site.mjs';

const PATIENCE_MS = 300_000;
const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !/^CARGO_(PKG|MANIFEST)_/.test(key)));
// As a dependency of xtask, it has the version in Cargo.lock.
const RUNNER = 'wasm-bindgen-test-runner';
execFileSync('cargo', ['build', '--quiet', '--package=xtask', '--features=xtask/test-runner', '--package=wasm-bindgen-cli', `--bin=${RUNNER}`], { cwd: ROOT, env, stdio: 'inherit' });

const server = spawn(join(TARGET, 'debug', RUNNER), process.argv.slice(2), {
  env: { ...env, NO_HEADLESS: '1', WASM_BINDGEN_USE_BROWSER: '1', WASM_BINDGEN_TEST_ADDRESS: '127.0.0.1:0' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
// With no tests to run it ends by itself.
server.on('exit', (code) => (process.exitCode ??= code ?? 1));

for await (const line of createInterface(server.stdout)) {
  const url = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
  if (!url) {
    console.log(line);
    continue;
  }
  const browser = await launchLight(env.WEBMCP_MODE);
  const page = await browser.newPage();
  page.on('pageerror', (error) => console.error(error));
  try {
    await page.goto(url);
    await page.locator('#output', { hasText: 'test result:' }).waitFor({ timeout: PATIENCE_MS });
  } finally {
    const report = await page.textContent('#output');
    console.log(report);
    process.exitCode = report.includes('test result: ok') ? 0 : 1;
    await browser.close();
    server.kill();
  }
  break;
}
