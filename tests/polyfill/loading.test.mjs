// The script tag: what it fetches and when, and the pages that it has to work in.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { WATCH_WASM } from '../support/memory.mjs';
import { DIST, SCRIPT_TAG } from '../support/site.mjs';

const ROUND_TRIP = `(async () => {
  await document.modelContext.registerTool({ name: 'echo', description: 'd', execute: (input) => input });
  return document.modelContext.callTool('echo', { n: 1 });
})()`;
const FORM = '<form toolname="f" tooldescription="d"><input name="q"></form>';
const names = (page) => page.evaluate(async () => (await document.modelContext.getTools()).map((tool) => tool.name));
const partsFetched = (page) =>
  page.evaluate(() => performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/webmcp\.(\w+\.(wasm|plain))\./)?.[1] ?? []));

inModes('loading', ['polyfill'], (env) => {
  test('the API is there on the next line, and a page that does not use it fetches nothing', async () => {
    const page = await env.show(`${SCRIPT_TAG}<script>seen = typeof document.modelContext.registerTool</script><form><input></form>`);
    assert.equal(await page.evaluate('seen'), 'function');
    await page.waitForLoadState('networkidle');
    assert.deepEqual(await partsFetched(page), []);
  });

  test('the shell keeps, refuses and removes plain registrations by itself, and the engine takes them over', async () => {
    const page = await env.show(SCRIPT_TAG + FORM);
    const outcomes = await page.evaluate(() => {
      const context = document.modelContext;
      const add = (name, more, options) => context.registerTool({ name, description: 'd', execute() {}, ...more }, options).then(() => 'ok', (error) => error.name);
      const [ended, early] = [new AbortController(), new AbortController()];
      const pending = [add('a'), add('a'), add('"]'), add('b', { description: '' }), add('b', { inputSchema: { n: 1n } }), add('b', {}, ended), add('c', {}, early), add('d')];
      early.abort();
      context.unregisterTool('d');
      globalThis.end = () => ended.abort();
      return Promise.all(pending);
    });
    assert.deepEqual(outcomes, ['ok', 'InvalidStateError', 'InvalidStateError', 'InvalidStateError', 'TypeError', 'ok', 'AbortError', 'ok']);
    assert.deepEqual(await partsFetched(page), []);
    assert.deepEqual(await names(page), ['a', 'b', 'f']);
    await page.evaluate('end()');
    assert.deepEqual(await names(page), ['a', 'f']);
  });

  test('a form keeps its name from a script, although nothing has listed it yet', async () => {
    const page = await env.show(SCRIPT_TAG + FORM);
    await assert.rejects(page.evaluate(() => document.modelContext.registerTool({ name: 'f', description: 'd', execute() {} })), /already registered/);
  });

  test('a listener that comes in the same task as a registration hears of it, first', async () => {
    const page = await env.show(SCRIPT_TAG);
    const log = await page.evaluate(async () => {
      const log = [];
      const registered = document.modelContext.registerTool({ name: 'a', description: 'd', execute() {} });
      document.modelContext.ontoolchange = () => log.push('toolchange');
      await registered.then(() => log.push('resolved'));
      await document.modelContext.getTools();
      return log;
    });
    assert.deepEqual(log, ['toolchange', 'resolved']);
  });

  test('a tool that is removed while the engine fails to load stays removed', async () => {
    const page = await env.show(SCRIPT_TAG);
    await page.route(/engine/, (route) => route.abort());
    await page.evaluate(async () => {
      const controller = new AbortController();
      await document.modelContext.registerTool({ name: 'a', description: 'd', execute() {} }, controller);
      const listing = document.modelContext.getTools();
      controller.abort();
      await listing.catch(() => {});
    });
    await page.unrouteAll();
    assert.deepEqual(await names(page), []);
  });

  test("DevTools' first look, which does not wait for the engine, gets the script tools, and its next gets forms too", async () => {
    const page = await env.show(SCRIPT_TAG + FORM);
    await page.evaluate(() => document.modelContext.registerTool({ name: 'echo', description: 'd', inputSchema: { required: ['n'] }, execute: (input) => input }));
    const look = () =>
      page.evaluate(async () => {
        let tools;
        dispatchEvent(Object.assign(new Event('devtoolstooldiscovery'), { respondWith: (group) => ({ tools } = group) }));
        return [tools.map(({ name }) => name), JSON.stringify(tools[0]).includes('required'), await tools[0].execute({ n: 1 })];
      });
    assert.deepEqual([await look(), await look()], [[['echo'], true, { n: 1 }], [['echo', 'f'], true, { n: 1 }]]);
  });

  const BUILDS = {
    'by default': ['wasm', '', {}],
    'without WebAssembly': ['plain', '<script>delete globalThis.WebAssembly</script>', {}],
    'where a policy forbids wasm': ['plain', '', { 'content-security-policy': "script-src 'self' 'unsafe-inline'" }],
  };
  for (const [title, [build, before, headers]] of Object.entries(BUILDS)) {
    test(`${title}, every part runs as its ${build} build, and no other is fetched`, async () => {
      const product = '<script type="application/ld+json">{"@context":"https://schema.org","@type":"Product","name":"Mug"}</script>';
      const page = await env.show(`${before}${WATCH_WASM}<script src="/dist/webmcp.js" data-storefront></script>${FORM}${product}`, headers);
      assert.equal(await page.evaluate(async () => (await document.modelContext.callTool('get_product')).name), 'Mug');
      assert.deepEqual((await partsFetched(page)).sort(), ['engine', 'forms', 'sdk', 'storefront'].map((part) => `${part}.${build}`));
      assert.equal(await page.evaluate('memories.length'), build === 'wasm' ? 4 : 0);
    });
  }

  test('a broken wasm part is an error, and no reason to take the other build', async () => {
    const page = await env.show(`<script>WebAssembly.instantiate = async () => { throw new WebAssembly.LinkError('broken'); }</script>${SCRIPT_TAG}`);
    await assert.rejects(names(page), /could not load its engine: LinkError: broken/);
    assert.deepEqual(await partsFetched(page), ['engine.wasm']);
  });

  test('the forms part is fetched only by a page with tool forms', async () => {
    const page = await env.show(`${SCRIPT_TAG}<form><input name="q"></form>`);
    await page.evaluate(ROUND_TRIP);
    assert.deepEqual(await partsFetched(page), ['engine.wasm']);
    assert.deepEqual(await names(await env.show(SCRIPT_TAG + FORM)), ['f']);
  });

  test('the forms part does not wait for the engine to arrive', async () => {
    const page = await env.open('about:blank');
    const formsAsked = page.waitForRequest(/webmcp\.forms/);
    await page.route(/webmcp\.engine/, (route) => formsAsked.then(() => route.continue()));
    await page.goto(env.site.page(SCRIPT_TAG + FORM));
    assert.deepEqual(await names(page), ['f']);
  });

  test('calls made while the engine loads keep their order', async () => {
    const page = await env.show(SCRIPT_TAG);
    const outcomes = await page.evaluate(() => {
      const context = document.modelContext;
      const controller = new AbortController();
      const add = (description, options) => context.registerTool({ name: 'a', description, execute() {} }, options).then(() => 'registered', (error) => error.name);
      const list = () => context.getTools().then((tools) => tools.map((tool) => tool.description).join());
      return Promise.all([list(), add('first', { signal: controller.signal }), add('twin'), list(), controller.abort(), list(), add('last'), list()]);
    });
    assert.deepEqual(outcomes, ['', 'AbortError', 'InvalidStateError', 'first', undefined, '', 'registered', 'last']);
  });

  test('a failed load rejects with its cause, and a later call tries again', async () => {
    const page = await env.show(SCRIPT_TAG);
    await page.route(/engine/, (route) => route.fulfill({ status: 503 }));
    await assert.rejects(page.evaluate(ROUND_TRIP), /WebMCP could not load its engine: .*webmcp\.engine\.wasm/);
    await page.unrouteAll();
    assert.deepEqual(await page.evaluate(() => document.modelContext.callTool('echo', { n: 1 })), { n: 1 });
  });

  test('script tools work while the forms part cannot load, and a later listing tries again', async () => {
    const page = await env.show(SCRIPT_TAG);
    await page.route(/forms/, (route) => route.abort());
    await page.evaluate((html) => (document.body.innerHTML = html), FORM);
    assert.deepEqual(await page.evaluate(ROUND_TRIP), { n: 1 });
    assert.match(page.problems.join(), /WebMCP could not load its forms/);
    await page.unrouteAll();
    assert.deepEqual(await names(page), ['echo', 'f']);
  });

  test('a refusal that nobody awaits reaches the console', async () => {
    const page = await env.show(SCRIPT_TAG);
    const [error] = await Promise.all([page.waitForEvent('pageerror'), page.evaluate(() => void webmcp.register({ name: 'a b', description: 'd', execute() {} }))]);
    assert.match(error.message, /needs a name/);
  });

  test('an insecure page gets nothing but one console line', async () => {
    const page = await env.open('about:blank');
    const lines = [];
    page.on('console', (message) => lines.push(message.text()));
    await page.goto(env.site.page(SCRIPT_TAG).replace('127.0.0.1', 'insecure.test'));
    assert.deepEqual(await page.evaluate(() => [document.modelContext, navigator.modelContext, window.ModelContext, window.webmcp].filter(Boolean)), []);
    assert.deepEqual(lines, ['WebMCP is not installed: it needs HTTPS or localhost']);
  });

  test("a page's own globals are left alone, and replacing built-in ones does no harm", async () => {
    const page = await env.show(`<script>var Tool = 'mine', webmcp = 'mine', origin = 1, parent = 2, length = 3;</script>${SCRIPT_TAG}`);
    assert.deepEqual(await page.evaluate(ROUND_TRIP), { n: 1 });
    assert.deepEqual(await page.evaluate(async () => [window.Tool, webmcp, (await document.modelContext.getTools())[0].origin]), ['mine', 'mine', env.site.origin]);
    const later = await env.show(`${SCRIPT_TAG}<script>document.modelContext.getTools()</script>`);
    await names(later);
    await later.addScriptTag({ content: 'var Tool = Tool || { isMine: true }' });
    assert.equal(await later.evaluate('Tool.isMine'), true);
  });

  test('no timer is needed, so a hidden tab is as quick as a visible one', async () => {
    const frozen = ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback'].map((name) => `${name} = () => 0;`).join('');
    const page = await env.show(`<script>${frozen}</script>${SCRIPT_TAG}
      <form toolname="f" tooldescription="d" toolautosubmit onsubmit="event.preventDefault(); event.respondWith(this.q.value)"><input name="q"></form>`);
    assert.deepEqual(await page.evaluate(ROUND_TRIP), { n: 1 });
    assert.equal(await page.evaluate(() => document.modelContext.callTool('f', { q: 'tea' })), 'tea');
  });

  for (const attributes of ['async', 'defer']) {
    test(`a script tag with ${attributes} finds the forms that are already there`, async () => {
      assert.deepEqual(await names(await env.show(`${FORM}<script ${attributes} src="/dist/webmcp.js"></script>`)), ['f']);
    });
  }

  const POLICIES = {
    "script-src 'self'": 'plain',
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'": 'wasm',
    "script-src 'nonce-abc' 'strict-dynamic'": 'plain',
    "script-src 'nonce-abc' 'strict-dynamic' 'wasm-unsafe-eval'": 'wasm',
    "require-trusted-types-for 'script'; trusted-types 'none'": 'wasm',
  };
  for (const [policy, build] of Object.entries(POLICIES)) {
    for (const from of policy.includes("'self'") ? ['origin'] : ['origin', 'otherOrigin']) {
      test(`under ${policy} it runs the ${build} build from ${from}`, async () => {
        const script = new URL(env.site.file('/round-trip.js', `result = ${ROUND_TRIP}`)).pathname;
        const html = `<script nonce="abc" src="${env.site[from]}/dist/webmcp.js"></script><script nonce="abc" src="${script}"></script>${FORM}`;
        const page = await env.show(html, { 'content-security-policy': policy });
        assert.deepEqual(await page.evaluate(() => window.result), { n: 1 });
        assert.deepEqual(await names(page), ['echo', 'f']);
        assert.deepEqual((await partsFetched(page)).sort(), [`engine.${build}`, `forms.${build}`]);
      });
    }
  }

  test('webmcp.full.js needs no other file, whatever the encoding or policy of the page', async () => {
    const full = readFileSync(join(DIST, 'webmcp.full.js'), 'utf8');
    const inlined = await env.show(`<script>${full}</script>${FORM}`, { 'content-type': 'text/html; charset=windows-1252' });
    const injected = await env.open('about:blank');
    await injected.addInitScript(full);
    await injected.goto(env.site.page(FORM, { 'content-security-policy': "default-src 'none'" }));
    for (const page of [inlined, injected]) {
      assert.deepEqual(await page.evaluate(ROUND_TRIP), { n: 1 });
      assert.deepEqual(await names(page), ['echo', 'f']);
      assert.deepEqual(await partsFetched(page), []);
    }
  });
});

inModes('one registry', ['polyfill', 'native'], (env) => {
  const register = (name) => `<script>document.modelContext.registerTool({ name: '${name}', description: 'd', execute: () => ({ ran: '${name}' }) })</script>`;
  const peer = (file) => `<script>${readFileSync(join(import.meta.dirname, '../node_modules', file), 'utf8')}</script>`;
  const PEERS = { W3C: '@w3c/webmcp-polyfill/dist/polyfill.js', 'MCP-B': '@mcp-b/webmcp-polyfill/dist/index.iife.js' };
  const orders = { 'our script twice': [SCRIPT_TAG, SCRIPT_TAG] };
  for (const [name, file] of Object.entries(PEERS)) {
    orders[`${name} first`] = [peer(file), SCRIPT_TAG];
    orders[`${name} second`] = [SCRIPT_TAG, peer(file)];
  }

  for (const [title, [first, second]] of Object.entries(orders)) {
    test(title, async () => {
      const page = await env.show(first + register('a') + second + register('b'), { 'origin-agent-cluster': '?1' });
      assert.deepEqual(await names(page), ['a', 'b']);
      assert.deepEqual(await page.evaluate(() => navigator.modelContext.callTool('a')), { ran: 'a' });
      const isOurs = env.mode === 'polyfill' && first === SCRIPT_TAG;
      assert.deepEqual(await partsFetched(page), isOurs ? ['engine.wasm'] : []);
      assert.deepEqual(page.problems, []);
    });
  }
});
