// The apps of the manual, made outside the checkout from its last commit.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { serveApp, until } from '../sdk/support.mjs';
import { inModes } from '../support/browser.mjs';
import { ROOT } from '../support/site.mjs';

const block = (manual, language) => readFileSync(join(ROOT, 'docs', manual), 'utf8').match(new RegExp(`\`\`\`${language}\\b.*\n([^]*?)\`\`\``))[1];
const START = readFileSync(join(ROOT, 'docs/rust.md'), 'utf8').match(/<script type="module">.*<\/script>/)[0];

const scratch = mkdtempSync(join(tmpdir(), 'new-apps-'));
after(() => rmSync(scratch, { recursive: true }));

function build(manual) {
  const [folder, manifest] = [join(scratch, manual), block(manual, 'toml')];
  mkdirSync(join(folder, 'src'), { recursive: true });
  writeFileSync(join(folder, 'src/main.rs'), block(manual, 'rust'));
  writeFileSync(join(folder, 'Cargo.toml'), manifest.replaceAll('file:///path/to/webmcp-wasm', pathToFileURL(resolve(ROOT)).href));
  // With our versions, profile and target folder, wasm-bindgen matches and most crates are compiled already.
  copyFileSync(join(ROOT, 'Cargo.lock'), join(folder, 'Cargo.lock'));
  const options = { cwd: ROOT, env: { ...process.env, CARGO_PROFILE_DEV_DEBUG: 'false' }, stdio: 'pipe' };
  execFileSync('cargo', ['xtask', 'wasm', manifest.match(/name = "(.*)"/)[1], join(folder, 'app'), '--quick', '--manifest-path', join(folder, 'Cargo.toml')], options);
  return join(folder, 'app');
}

const built = {};
inModes('a new app', ['polyfill', 'native'], (env) => {
  /** Also runs the manual's line for the console, and gives its result. */
  async function open(manual) {
    serveApp(env.site, (built[manual] ??= build(manual)));
    const page = await env.open(env.site.file('/index.html', block(manual, 'html').replace('</head>', `${START}</head>`)));
    await until(page, async () => (await document.modelContext?.getTools())?.length === 1);
    const call = (name, input) => page.evaluate(([name, input]) => document.modelContext.callTool(name, input), [name, input]);
    return { page, call, result: await page.evaluate(`(async () => ${block(manual, 'js')})()`) };
  }

  test('Yew’s counter counts', async () => {
    const { page, call, result } = await open('yew.md');
    assert.equal(result, 3);
    assert.equal(await page.textContent('p'), 'Count: 3');
    assert.equal((await call('add', { amount: 11 })).code, 'invalid_input');
    assert.deepEqual(page.problems, []);
  });

  for (const framework of ['Leptos', 'Dioxus']) {
    test(`${framework}’s to-do list offers its own items to finish`, async () => {
      const { page, call, result } = await open(`${framework.toLowerCase()}.md`);
      const offered = () => page.evaluate(async () => (await document.modelContext.getTools())[1]?.inputSchema.properties.title.enum);
      assert.deepEqual([result, await offered()], [['Buy milk'], ['Buy milk']]);
      assert.equal((await call('finish_todo', { title: 'Walk' })).content[0].text, 'title: must be "Buy milk"');
      await call('add_todo', { title: 'Walk' });
      assert.deepEqual(await page.locator('li').allTextContents(), ['Buy milk', 'Walk']);
      await call('finish_todo', { title: 'Buy milk' });
      assert.deepEqual([await page.locator('li').allTextContents(), await offered()], [['Walk'], ['Walk']]);
      assert.deepEqual([await call('finish_todo', { title: 'Walk' }), await offered()], [[], undefined]);
      assert.deepEqual(page.problems, []);
    });
  }
});
