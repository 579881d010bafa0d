// The package as users get it: installed outside the checkout, with no bundler settings.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build as esbuild } from 'esbuild';
import { createLogger, build as vite } from 'vite';
import webpack from 'webpack';
import { inModes } from '../support/browser.mjs';
import { ROOT, serve, TARGET } from '../support/site.mjs';

const FORM = '<form toolname="search" tooldescription="d"></form>';
const EXPECTED = [['double', 'search'], { n: 4 }, 'invalid_input'];

const scratch = mkdtempSync(join(tmpdir(), 'webmcp-package-'));
after(() => rmSync(scratch, { recursive: true, force: true }));
const run = (cwd, command, args, env) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...env } });

function consumer(name, source, env) {
  const folder = join(scratch, name);
  cpSync(join(import.meta.dirname, 'consumer'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  run(folder, 'npm', ['install', source], env);
  return folder;
}

/** Each writes the entry's bundle into `out`, and gives the page that loads it. */
const BUNDLERS = {
  async esbuild(folder, out, entry = 'main.js') {
    await esbuild({ entryPoints: [join(folder, entry)], bundle: true, outdir: out });
    return `<script src="${entry}"></script>`;
  },
  async Vite(folder, out) {
    writeFileSync(join(folder, 'index.html'), '<script type="module" src="./main.js"></script>');
    const customLogger = { ...createLogger('error'), warn: assert.fail };
    await vite({ root: folder, base: './', customLogger, build: { outDir: out } });
    return readFileSync(join(out, 'index.html'), 'utf8');
  },
  async webpack(folder, out) {
    const options = { context: folder, mode: 'production', entry: './main.js', output: { path: out } };
    const stats = await new Promise((resolve, reject) => webpack(options, (error, stats) => (error ? reject(error) : resolve(stats))));
    assert.deepEqual(stats.compilation.errors, []);
    return '<script src="main.js"></script>';
  },
};

inModes('the npm package', ['polyfill'], (env) => {
  let installed;
  before(() => {
    const [{ filename }] = JSON.parse(run(ROOT, 'npm', ['pack', '--ignore-scripts', '--json', '--pack-destination', scratch]));
    installed = consumer('tarball', join(scratch, filename));
  });

  async function open(t, folder, bundle, options) {
    const out = mkdtempSync(join(folder, 'out-'));
    writeFileSync(join(out, 'index.html'), `<!doctype html><body>${FORM}${await bundle(folder, out)}`);
    const site = await serve({ app: out });
    t.after(site.close);
    return env.open(`${site.origin}/app/`, options);
  }

  for (const [name, bundle] of Object.entries(BUNDLERS)) {
    test(`works in ${name}, with and without wasm`, async (t) => {
      const page = await open(t, installed, bundle);
      assert.deepEqual(await page.evaluate('result'), EXPECTED);
      assert.deepEqual(await (await env.open(page.url(), { mode: 'no-wasm' })).evaluate('result'), EXPECTED);
      assert.deepEqual(page.problems, []);
    });

    test(`${name} emits only the parts that the app imports`, async () => {
      const out = mkdtempSync(join(installed, 'out-'));
      await bundle(installed, out);
      const scripts = readdirSync(out, { recursive: true }).filter((file) => file.endsWith('.js'));
      const emitted = scripts.map((file) => readFileSync(join(out, file), 'utf8')).join();
      // Words that only the forms part and only the storefront have.
      assert.deepEqual(['toolparamdescription', 'data-mcp-ignore'].map((words) => emitted.includes(words)), [true, false]);
    });
  }

  test('does nothing on a server, and has no dependencies', () => {
    const script = `import 'webmcp-wasm/auto'; import { install, register } from 'webmcp-wasm';
      console.log(install(), await register({ name: 'a', description: 'd', execute() {} }), typeof ModelContext)`;
    assert.equal(run(installed, 'node', ['--input-type=module', '--eval', script]), 'false undefined undefined\n');
    assert.equal(JSON.parse(readFileSync(join(installed, 'node_modules/webmcp-wasm/package.json'))).dependencies, undefined);
  });

  test("its types are webmcp-types' own, with our additions", () => {
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', 'types.ts'];
    assert.equal(run(installed, 'node', [join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags]), '');
  });

  test("carries usewebmcp's React hook", async (t) => {
    for (const name of ['react', 'react-dom', 'usewebmcp']) symlinkSync(join(ROOT, 'tests/node_modules', name), join(installed, 'node_modules', name));
    const page = await open(t, installed, (folder, out) => BUNDLERS.esbuild(folder, out, 'hook.js'));
    const names = () => page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));
    await page.waitForSelector('output');
    while (!(await names()).includes('count'));
    for (const total of [2, 4]) {
      const result = await page.evaluate(() => document.modelContext.callTool('count', { by: 2 }));
      assert.deepEqual(JSON.parse(result.content[0].text), { count: total });
      await page.getByText(String(total)).waitFor();
    }
    await page.evaluate(() => window.root.unmount());
    assert.deepEqual(await names(), ['search']);
    assert.deepEqual(page.problems, []);
  });

  test('builds itself when installed from a git URL', async (t) => {
    // A repository of the working tree, so that this tests what is about to be committed.
    const repository = join(scratch, 'repository');
    mkdirSync(repository);
    run(repository, 'git', ['init', '--quiet']);
    run(repository, 'git', ['--work-tree', ROOT, 'add', '--all']);
    run(repository, 'git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '--quiet', '--message=Snapshot']);
    const folder = consumer('git', `git+${pathToFileURL(repository)}`, {
      CARGO_TARGET_DIR: join(TARGET, 'git-install'),
      // Dependencies are compiled already. The wrapper gives the clone's own crates other hashes than this checkout's.
      CARGO_BUILD_BUILD_DIR: TARGET,
      RUSTC_WORKSPACE_WRAPPER: 'env',
    });
    assert.deepEqual(await (await open(t, folder, BUNDLERS.esbuild)).evaluate('result'), EXPECTED);
  });
});
