// The app of docs/yew.md, made outside the checkout from its last commit.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { inModes } from '../support/browser.mjs';
import { ROOT } from '../support/site.mjs';
import { serveApp } from './support.mjs';

const manual = readFileSync(join(ROOT, 'docs/yew.md'), 'utf8');
const block = (language) => manual.match(new RegExp(`\`\`\`${language}\\b.*\n([^]*?)\`\`\``))[1];

const folder = mkdtempSync(join(tmpdir(), 'counter-'));
after(() => rmSync(folder, { recursive: true }));

function build() {
  mkdirSync(join(folder, 'src'));
  writeFileSync(join(folder, 'src/main.rs'), block('rust'));
  writeFileSync(join(folder, 'Cargo.toml'), block('toml').replaceAll('file:///path/to/webmcp-wasm', pathToFileURL(resolve(ROOT)).href));
  // With our versions, profile and target folder, wasm-bindgen matches and most crates are compiled already.
  copyFileSync(join(ROOT, 'Cargo.lock'), join(folder, 'Cargo.lock'));
  const options = { cwd: ROOT, env: { ...process.env, CARGO_PROFILE_DEV_DEBUG: 'false' }, stdio: 'pipe' };
  execFileSync('cargo', ['xtask', 'wasm', 'counter', join(folder, 'app'), '--quick', '--manifest-path', join(folder, 'Cargo.toml')], options);
  return join(folder, 'app');
}

let app;
inModes('a new Yew app', ['polyfill', 'native'], (env) => {
  test('registers a tool that the browser calls', async () => {
    serveApp(env.site, (app ??= build()));
    const page = await env.open(env.site.file('/index.html', block('html')));
    await page.getByText('Count: 0').waitFor();
    await page.waitForFunction(() => document.modelContext?.callTool);
    assert.equal(await page.evaluate(`(async () => ${block('js')})()`), 3);
    assert.equal(await page.textContent('p'), 'Count: 3');
    assert.equal((await page.evaluate(() => document.modelContext.callTool('add', { amount: 11 }))).code, 'invalid_input');
    assert.deepEqual(page.problems, []);
  });
});
