// The Playwright helper, which is also the core of every command.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { connect, NeedsPerson } from '../../npm/cli/dist/index.js';
import { inModes } from '../support/browser.mjs';
import { SCRIPT_TAG } from '../support/site.mjs';
import { registering, until } from './support.mjs';

const form = (attributes) => `<form toolname="send" tooldescription="Send." ${attributes}><input name="q"><button>Send</button></form>`;
const SDK_TOOL = `${SCRIPT_TAG}<script>webmcp.register({ name: 'buy', description: 'Buy.', confirm: 'Buy it?', execute: () => (window.done = true) })</script>`;

inModes('the Playwright helper', ['polyfill', 'native'], (env) => {
  async function show(t, html, options, headers) {
    const page = await env.browser.newPage();
    t.after(() => page.close());
    const tools = await connect(page, options);
    await page.goto(env.site.page(html, headers));
    return { page, tools, names: async () => (await tools.list()).map((tool) => tool.name) };
  }

  test('gives the same results on a page with no polyfill of its own, under a strict policy', async (t) => {
    const html = registering(['echo', '({ value }) => value'], ['fail', '() => { throw new Error("secret") }']);
    const { tools } = await show(t, html, {}, { 'content-security-policy': "default-src 'none'; script-src 'unsafe-inline'" });
    for (const value of ['hi', 7, false, [1], { a: 'é\n' }, 'x'.repeat(1e6)]) assert.deepEqual(await tools.call('echo', { value }), { result: value, isError: false });
    assert.deepEqual(await tools.call('echo'), { result: null, isError: false });
    assert.equal((await tools.call('echo', { value: { isError: true } })).isError, true);
    await assert.rejects(tools.call('fail'), /^Failure: fail failed: /);
  });

  test('joins a page that is already open, and leaves its own polyfill in charge', async (t) => {
    const page = await env.show(SCRIPT_TAG + registering(['one', '() => 1']));
    t.after(() => page.close());
    assert.equal((await (await connect(page, { inject: false })).call('one')).result, 1);
  });

  test('waits for tools that the page has announced, or is still fetching', async (t) => {
    const late = "document.modelContext.registerTool({ name: 'late', description: 'Test.', execute() {} })";
    const announced = `<script>document.modelContext.waitForToolsUntil(new Promise((go) => setTimeout(go, 700)).then(() => ${late}))</script>`;
    env.site.routes.set('/slow', (_, response) => setTimeout(() => response.end(), 500));
    for (const script of [announced, `<script>fetch('/slow').then(() => ${late})</script>`]) {
      assert.deepEqual(await (await show(t, registering(['early', '() => 1']) + script)).names(), ['early', 'late']);
    }
  });

  test("a first call waits for the page's requests, and for its own tool rather than a frame's of that name", async (t) => {
    env.site.routes.set('/stock', (_, response) => setTimeout(() => response.end('7'), 300));
    const stock = `<script>fetch('/stock').then((reply) => reply.json()).then((units) => (window.units = units))</script>${registering(['stock', '() => window.units'])}`;
    assert.equal((await (await show(t, stock)).tools.call('stock')).result, 7);

    const own = "document.modelContext.registerTool({ name: 'who', description: 'Test.', execute: () => 'top' })";
    const framed = `<iframe src="${env.site.page(registering(['who', '() => "frame"']))}"></iframe><script>onload = () => fetch('/stock').then(() => ${own})</script>`;
    assert.equal((await (await show(t, framed)).tools.call('who')).result, 'top');
  });

  test('reaches frames, on other origins only if allowed, and tells equal names apart', async (t) => {
    const { origin, otherOrigin } = env.site;
    const exposed = `<script>document.modelContext.registerTool({ name: 'far', description: 'Test.', execute: () => 'far' }, { exposedTo: ['${origin}'] })</script>`;
    const frames = `<iframe src="${env.site.page(registering(['who', '() => "frame"']))}"></iframe><iframe allow="tools" src="${env.site.page(exposed).replace(origin, otherOrigin)}"></iframe>`;
    const html = frames + registering(['who', '() => "top"']);
    assert.deepEqual(await (await show(t, html, { origins: [origin] })).names(), ['who', 'who_2']);
    const { tools, page, names } = await show(t, html, { origins: [origin, otherOrigin] });
    for (const [name, result] of Object.entries({ who: 'top', who_2: 'frame', far: 'far' })) assert.equal((await tools.call(name)).result, result);
    await names();
    let changed = false;
    tools.on('change', () => (changed = true));
    await page.evaluate(() => document.querySelector('iframe').remove());
    await until(() => changed);
    assert.deepEqual(await names(), ['who', 'far']);
  });

  test('a call that navigates returns with the new URL, and a form with JSON-LD too', async (t) => {
    const next = env.site.page(`<script type="application/ld+json">{"@type":"Order"}</script>${registering(['next', '() => 1'])}`);
    const go = `location.href = '${next}'`;
    const html =
      form(`toolautosubmit action="${next}"`) +
      registering(
        ['now', `() => { ${go}; return 'bye' }`],
        ['busy', `() => { ${go}; for (const end = Date.now() + 300; Date.now() < end; ); return 'bye' }`],
        ['soon', `() => { setTimeout(() => ${go}); return 'bye' }`],
        ['never', `() => new Promise(() => ${go})`],
      );
    for (const [name, input, expected] of [
      ['send', { q: 'a b' }, { url: `${next}?q=a+b`, jsonLd: [{ '@type': 'Order' }], note: 'The form was submitted.' }],
      ['now', {}, { url: next, result: 'bye' }],
      ['busy', {}, { url: next, result: 'bye' }],
      ['soon', {}, { url: next, result: 'bye' }],
      ['never', {}, { url: next, note: 'The page left before the tool answered. Check before you repeat the call.' }],
    ]) {
      const { tools, names } = await show(t, html);
      assert.deepEqual(await tools.call(name, input), { isError: false, ...expected });
      assert.deepEqual(await names(), ['next']);
    }
  });

  test("a script tool that posts a form gets the server's verdict", async (t) => {
    const page = '<script type="application/ld+json">{"@type":"Cart"}</script>';
    for (const status of [200, 409]) {
      env.site.routes.set('/cart', (_, response) => response.writeHead(status, { 'content-type': 'text/html' }).end(page));
      const { tools } = await show(t, '<form method="post" action="/cart"></form>' + registering(['add', '() => { document.forms[0].submit(); return "sent" }']));
      const { result, isError, jsonLd } = await tools.call('add');
      assert.deepEqual([result, isError, jsonLd], ['sent', status === 409, [{ '@type': 'Cart' }]]);
    }
  });

  test('a call returns when its navigation is within the page, has no content, or fails', async (t) => {
    env.site.routes.set('/empty', (_, response) => response.writeHead(204).end());
    env.site.routes.set('/broken', (request) => request.socket.destroy());
    const { tools, page } = await show(t, form('toolautosubmit action="/empty"') + registering(['route', '() => { history.pushState(0, "", "/routed"); return 1 }']));
    assert.deepEqual(await tools.call('route'), { isError: false, result: 1, url: `${env.site.origin}/routed` });
    assert.deepEqual(await tools.call('send'), { isError: false, note: 'The form was submitted.' });
    await page.evaluate(() => (document.forms[0].action = '/broken'));
    await assert.rejects(tools.call('send'), /could not load .*\/broken/);
    assert.deepEqual(await tools.list(), []);
    await assert.rejects(tools.call('send'), /It has no tools/);
  });

  test('a call returns only once its form has reached the server, however slowly the browser sends it', async (t) => {
    // The browser waits for this frame's process, as it waits for any on a busy machine.
    const slow = env.site.page('<script>onbeforeunload = () => { for (const end = Date.now() + 2000; Date.now() < end; ); }</script>').replace(env.site.origin, env.site.otherOrigin);
    let answered;
    env.site.routes.set('/order', (_, response) => setTimeout(() => response.writeHead((answered = 200), { 'content-type': 'text/html' }).end('Thanks'), 200));
    for (const [target, frame] of [['_self', `<iframe src="${slow}"></iframe>`], ['side', '<iframe name="side"></iframe>'], ['_blank', '']]) {
      answered = undefined;
      const { tools } = await show(t, form(`toolautosubmit method="post" action="/order" target="${target}"`) + frame);
      assert.deepEqual([(await tools.call('send')).isError, answered], [false, 200], target);
    }
  });

  test('cancelling, and running out of time, both reach the tool', async (t) => {
    const wait = '(_, { signal }) => new Promise(() => { window.started = true; signal.onabort = () => (window.aborts = (window.aborts ?? 0) + 1) })';
    const { tools, page } = await show(t, registering(['wait', wait]));
    const controller = new AbortController();
    const call = tools.call('wait', {}, { signal: controller.signal });
    await page.waitForFunction('window.started');
    controller.abort(new Error('enough'));
    await assert.rejects(call, /enough/);
    await page.waitForFunction('window.aborts === 1');
    await assert.rejects(tools.call('wait', {}, { timeout: 1000 }), /wait did not finish within 1 s/);
    await page.waitForFunction('window.aborts === 2');
  });

  test('a question stays open until the person answers, past the time limit', async (t) => {
    const { tools, page } = await show(t, SDK_TOOL + registering(['ask', '() => confirm("Sure?")']));
    let ticks = 0;
    const bought = tools.call('buy', {}, { timeout: 2000, onAsking: () => ticks++ });
    await until(() => ticks > 22);
    await page.locator('[data-webmcp-confirm] [part~=yes]').click();
    assert.equal((await bought).result, true);

    const [opened, asked] = [page.waitForEvent('dialog'), tools.call('ask')];
    const dialog = await opened;
    await assert.rejects(tools.call('buy'), /a person has to answer first/);
    await dialog.accept();
    assert.equal((await asked).result, true);
  });

  test('with nobody there, each kind of question ends its call unanswered', async (t) => {
    const html =
      SDK_TOOL +
      form('onsubmit="window.done = true"') +
      registering(
        ['confirms', '() => { window.done = confirm("Delete it?") ? "yes" : "no" }'],
        ['prompts', '() => { window.done = String(prompt("Name?")) }'],
        ['interacts', '(_, { requestUserInteraction }) => requestUserInteraction(() => new Promise(() => {}))'],
        ['modal', '() => new Promise(() => document.querySelector("dialog").showModal())', { annotations: { consequentialHint: true } }],
        ['alerts', '() => { alert("Saved"); return "ok" }'],
        ['slow', '() => new Promise((resolve) => (window.finish = resolve))'],
      );
    const { tools, page } = await show(t, `<dialog>Sure?</dialog>${html}`, { unattended: true });
    const slow = tools.call('slow');
    await page.waitForFunction('window.finish');
    const refused = (name, why) => assert.rejects(tools.call(name), (error) => error instanceof NeedsPerson && why.test(error.message));
    await refused('buy', /asks for confirmation/);
    await page.locator('[data-webmcp-confirm]').waitFor({ state: 'detached' });
    await refused('confirms', /"Delete it\?"/);
    await refused('prompts', /"Name\?"/);
    await Promise.all([refused('send', /waits for a person to submit/), refused('interacts', /asks for the person/), refused('modal', /shows a dialog/)]);
    assert.equal(await page.evaluate('window.done'), undefined);
    assert.equal((await tools.call('alerts')).result, 'ok');
    await page.evaluate('finish("unharmed")');
    assert.equal((await slow).result, 'unharmed');
  });

  test('offers nothing on an origin that it was not given', async (t) => {
    const { tools } = await show(t, registering(['one', '() => 1']), { origins: [env.site.otherOrigin] });
    await assert.rejects(tools.list(), /not an allowed origin/);
    await assert.rejects(tools.call('one'), /not an allowed origin/);
  });

  test("works with another project's polyfill on the page", async (t) => {
    const peer = readFileSync(createRequire(import.meta.url).resolve('@mcp-b/webmcp-polyfill/iife'));
    const html = `<script src="${env.site.file('/peer.js', peer)}"></script>${registering(['add', '({ a }) => ({ sum: a + 1 })'])}`;
    for (const inject of [true, false]) assert.deepEqual((await (await show(t, html, { inject })).tools.call('add', { a: 1 })).result, { sum: 2 });
  });
});
