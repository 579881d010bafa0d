// The to-do app of docs/react.md, outside the checkout with the packed tarball: in a browser, on a server and in Vitest.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { createServer } from 'vite';
import { dialogLines, press } from '../sdk/support.mjs';
import { inModes } from '../support/browser.mjs';
import { ROOT } from '../support/site.mjs';
import { SHOWN } from './docs.mjs';

const LINKED = ['@testing-library', '@types', 'happy-dom', 'jsdom', 'react', 'react-dom', 'vitest', 'zod'];
const app = mkdtempSync(join(tmpdir(), 'webmcp-react-'));

function run(command, args, cwd = app) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8', env: { ...process.env, NO_COLOR: '1' } });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

describe('a new React app', () => {
  before(() => {
    const [{ filename }] = JSON.parse(run('npm', ['pack', '--ignore-scripts', '--json', '--pack-destination', app], ROOT));
    const installed = join(app, 'node_modules/webmcp-wasm');
    mkdirSync(installed, { recursive: true });
    run('tar', ['-xzf', filename, '--strip-components=1', '-C', installed]);
    for (const name of LINKED) symlinkSync(join(ROOT, 'tests/node_modules', name), join(app, 'node_modules', name));
    symlinkSync(join(ROOT, 'node_modules/webmcp-types'), join(app, 'node_modules/webmcp-types'));
    for (const [name, text] of Object.entries(SHOWN)) writeFileSync(join(app, name), text);
    for (const name of ['unit.test.js', 'types.tsx']) cpSync(join(import.meta.dirname, 'apps', name), join(app, name));
  });
  after(() => rmSync(app, { recursive: true, force: true }));

  async function startVite(t) {
    const vite = await createServer({ root: app, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
    t.after(() => vite.close());
    return vite.listen();
  }

  inModes('under Vite’s dev server', ['polyfill'], (env) => {
    test('an agent adds, lists and clears to-dos', async (t) => {
      const page = await env.open((await startVite(t)).resolvedUrls.local[0]);
      const call = (name, input) => page.evaluate(([name, input]) => document.modelContext.callTool(name, input), [name, input]);
      await page.getByLabel('New to-do').fill('Walk');
      await page.keyboard.press('Enter');
      await page.getByRole('listitem').waitFor();
      assert.equal(await call('add_todo', { text: ' Buy milk ' }), 'Added "Buy milk".');
      assert.equal((await call('add_todo', { text: ' ' })).code, 'invalid_input');
      assert.deepEqual(await call('list_todos'), ['Walk', 'Buy milk']);
      const cleared = call('clear_todos');
      assert.ok((await dialogLines(page)).includes('Walk, Buy milk'));
      await call('add_todo', { text: 'Unseen' });
      await press(page, 'yes');
      assert.equal(await cleared, 'Deleted 2.');
      assert.deepEqual(await page.getByRole('listitem').allTextContents(), ['Unseen']);
      assert.deepEqual(page.problems.filter((problem) => !problem.includes('404')), []);
    });
  });

  test('the hooks do nothing on a server', () => {
    const script = `import { createElement } from 'react'; import { renderToString } from 'react-dom/server'; import { useTool, useTools } from 'webmcp-wasm/react';
      const App = () => useTool({ name: 'a', description: 'd', execute() {} }).registered + ' ' + useTools().length;
      console.log(renderToString(createElement(App)), typeof ModelContext)`;
    assert.equal(run('node', ['--input-type=module', '--eval', script]), 'false 0 undefined\n');
  });

  test('TypeScript infers a hook’s input', () => {
    run('node', [join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--skipLibCheck', '--jsx', 'react-jsx', '--module', 'preserve', '--target', 'es2022', 'types.tsx']);
  });

  for (const [environment, passed, ...files] of [['jsdom', 15], ['happy-dom', 15], ['node', 6, 'unit']]) {
    test(`its unit tests pass in Vitest with no set-up (${environment})`, () => {
      const output = run('node', ['node_modules/vitest/vitest.mjs', 'run', '--environment', environment, '--maxWorkers=1', '--testTimeout=60000', ...files]);
      assert.match(output, new RegExp(`Tests +${passed} passed`));
    });
  }
});
