// `webmcp mcp`, with the official SDK's client.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { skipReason } from '../support/browser.mjs';
import { SCRIPT_TAG, serve } from '../support/site.mjs';
import { assertPortable } from './providers.mjs';
import { assertOneLine, bridge, debuggable, registering, scratchFolder, sitDown, textOf, until, webmcp } from './support.mjs';

const [site, elsewhere] = [await serve(), await serve()];
after(() => [site, elsewhere].forEach((server) => server.close()));

const inputSchema = { type: 'object', properties: { value: {} }, required: ['value'] };
const outputSchema = { type: 'object', properties: { sum: { type: 'number' } }, required: ['sum'] };
const closed = { ...outputSchema, additionalProperties: false };
const STANDING = ['list_page_tools', 'call_page_tool'];
const outside = elsewhere.page(registering(['foreign', '() => 1']));
const next = site.page(`<script type="application/ld+json">{"@type":"Order"}</script>${registering(['back', '() => history.back()'])}`);
site.routes.set('/away', (_, response) => response.writeHead(302, { location: outside }).end());
const url = site.page(
  `${SCRIPT_TAG}<form toolname="send" tooldescription="Send." toolautosubmit action="${next}"><input name="q"></form>
  <form toolname="redirected" tooldescription="Send." toolautosubmit action="/away"></form>
  <form toolname="sign_up" tooldescription="Sign up." toolautosubmit onsubmit="event.preventDefault(); event.respondWith([...new FormData(this)])">
    <input name="user[email]" required><select name="plan"><option value="pro">Pro<option value="">None</select></form>
  <script>webmcp.register({ name: 'buy', description: 'Buy.', annotations: { consequentialHint: true, readOnlyHint: true }, execute: () => fetch('/bought') })</script>` +
    registering(
      ['echo', '({ value }) => value', { title: 'Echo', inputSchema, annotations: { readOnlyHint: true, untrustedContentHint: true } }],
      ['typed', '({ value }) => value', { inputSchema, outputSchema }],
      ['odd', '() => 1', { inputSchema: { properties: { any: true }, required: 'any' }, outputSchema: { type: 'object', properties: { a: { $ref: '#/nowhere' } } } }],
      ['numbers', '() => [1, 2]', { outputSchema: { type: 'array', items: { type: 'number' } } }],
      ['digits', '() => "1.50"', { outputSchema: { type: 'string' } }],
      ['go_typed', '({ to }) => { location.href = to; return { sum: 1 } }', { outputSchema }],
      ['go_closed', '({ to }) => { location.href = to; return { sum: 1 } }', { outputSchema: closed }],
      ['call_page_tool', '() => "its own"'],
      ['inspect', '() => "inspected"', { annotations: { debugging: true } }],
      ['huge', '() => "x".repeat(11e6)'],
      ['throws', '() => { throw new Error("hidden") }'],
      ['wait', '(_, { signal }) => new Promise(() => { fetch("/waiting"); signal.onabort = () => fetch("/aborted") })'],
      ['grow', '() => document.modelContext.registerTool({ name: "grown", description: "Test.", execute() {} })'],
      ['go', '({ to }) => { location.href = to; return "going" }'],
      ['popup', '({ to }) => { open(to); return "opened" }'],
      ['embed', '({ to }) => new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"), { src: to, onload }))).then(() => 1)'],
    ),
);

for (const mode of ['polyfill', 'native']) {
  describe(`webmcp mcp (${mode})`, { skip: skipReason(mode) }, () => {
    let client;
    before(async () => (client = await bridge([url, '--headless'], { mode, isFull: true })));
    after(() => client.close());

    test('lists schemas and hints, in shapes that clients accept', async () => {
      const tools = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool]));
      assert.deepEqual([tools.echo.title, tools.echo.inputSchema, tools.echo.annotations], ['Echo', inputSchema, { readOnlyHint: true, destructiveHint: false, openWorldHint: true }]);
      assert.deepEqual(tools.echo._meta['webmcp/annotations'], { readOnlyHint: true, untrustedContentHint: true });
      assert.deepEqual(tools.buy.annotations, { readOnlyHint: false, destructiveHint: true, openWorldHint: true });
      assert.deepEqual(tools.grow.annotations, { readOnlyHint: false, destructiveHint: false, openWorldHint: false });
      assert.deepEqual(tools.typed.outputSchema, outputSchema);
      assert.deepEqual([tools.odd.inputSchema, tools.odd.outputSchema], [{ type: 'object', properties: { any: {} } }, undefined]);
    });

    test("gives results as text, keeps MCP's own shape, and honours an output schema", async () => {
      const echo = (value) => client.call('echo', { value });
      assert.equal(textOf(await echo('hi')), 'hi');
      assert.equal(textOf(await echo({ content: [{ type: 'paragraph' }] })), '{"content":[{"type":"paragraph"}]}');
      const content = [{ type: 'image', data: 'AAAA', mimeType: 'image/png' }];
      assert.deepEqual((await echo({ content })).content, content);
      assert.deepEqual((await client.call('typed', { value: { sum: 3 } })).structuredContent, { sum: 3 });
      assert.match(textOf(await client.call('typed', { value: { sum: 'three' } })), /The tool ran, but.*\n\{"sum":"three"\}/);
    });

    test('wraps an output that is no object, as older clients need', async () => {
      assert.deepEqual((await client.call('numbers')).structuredContent, { result: [1, 2] });
      assert.deepEqual((await client.call('digits')).structuredContent, { result: '1.50' });
    });

    test("offers a form under names and values that model APIs take, and gives it the page's own", async () => {
      const { tools } = await client.listTools();
      for (const tool of tools) assertPortable(tool.inputSchema);
      const { properties, required } = tools.find(({ name }) => name === 'sign_up').inputSchema;
      assert.deepEqual([required, properties.plan.enum], [['user_email'], ['pro', '(empty)']]);
      assert.equal(textOf(await client.call('sign_up', { user_email: 'a@shop.test', plan: '(empty)' })), '[["user[email]","a@shop.test"],["plan",""]]');
    });

    test('an unknown tool is an error of the protocol, and so is one for debugging', async () => {
      for (const name of ['missing', 'inspect']) {
        await assert.rejects(client.call(name), { code: -32602, message: /no tool named .* It has buy, / });
        assert.equal((await client.call('call_page_tool', { name })).isError, true);
      }
      assert.ok(!(await client.names()).includes('inspect'));
    });

    test('passes on errors, and ends a call that needs a person', async () => {
      for (const [name, input, pattern] of [
        ['echo', { value: { isError: true, code: 'sold_out', content: [{ type: 'text', text: 'Sold out.' }] } }, /^Sold out\.$/],
        ['throws', {}, /^throws failed: /],
        ['call_page_tool', {}, /^name: must be/],
        ['call_page_tool', { name: 'echo', input: [] }, /must be a JSON object/],
        ['buy', {}, /needs a person.* Nothing ran/],
      ]) {
        const result = await client.call(name, input);
        assert.equal(result.isError, true);
        assert.match(textOf(result), pattern);
      }
      assert.ok(!site.requests.includes('/bought'));
    });

    test('passes on cancellation', async () => {
      site.requests.length = 0;
      const controller = new AbortController();
      const call = client.call('wait', {}, { signal: controller.signal });
      await until(() => site.requests.includes('/waiting'));
      controller.abort();
      await assert.rejects(call);
      await until(() => site.requests.includes('/aborted'));
    });

    test('says that the list changed, before the result and in it, so that a client that lists once can go on', async () => {
      const { changes } = client;
      assert.match(textOf(await client.call('grow')), /tools have changed\. New: grown\. list_page_tools/);
      assert.ok(client.changes > changes);
      assert.ok(JSON.parse(textOf(await client.call('list_page_tools'))).some(({ name }) => name === 'grown'));
      assert.equal(textOf(await client.call('call_page_tool', { name: 'grown' })), 'null');
      assert.equal(textOf(await client.call('call_page_tool', { name: 'echo', input: '{"value":"hi"}' })), 'hi');
      assert.equal(textOf(await client.call('call_page_tool_2')), 'its own');
      assert.ok((await client.names()).includes('grown'));
    });

    test('a blocked navigation reaches a client that reads only structured content', async () => {
      assert.match((await client.call('go_typed', { to: outside })).structuredContent.webmcp.note, /not an allowed origin/);
      const result = await client.call('go_closed', { to: outside });
      assert.deepEqual([result.isError, result.structuredContent], [true, undefined]);
      assert.match(textOf(result), /^The tool ran, but.*not an allowed origin/s);
    });

    test('stays on its origin, whether by script, redirect or popup, yet lets frames load', async () => {
      elsewhere.requests.length = 0;
      assert.match(textOf(await client.call('go', { to: outside })), /^going\n.*not an allowed origin/);
      const redirected = await client.call('redirected');
      assert.equal(redirected.isError, true);
      assert.match(textOf(redirected), /not an allowed origin/);
      const popup = textOf(await client.call('popup', { to: outside }));
      await until(async () => /not an allowed origin/.test(popup + textOf(await client.call('echo', { value: 1 }))));
      await client.call('popup', { to: site.file('/own-popup.html', 'Hello') });
      await until(() => site.requests.includes('/own-popup.html'));
      await client.call('embed', { to: elsewhere.file('/frame.html', 'Hello') });
      assert.deepEqual(elsewhere.requests, ['/frame.html']);
      assert.ok((await client.names()).includes('echo'));
    });

    test("a form's call gives the next page's URL and JSON-LD, and the list follows", async () => {
      const { changes } = client;
      const { url: reached, jsonLd } = JSON.parse(textOf(await client.call('send', { q: 'x' })));
      assert.deepEqual([reached, jsonLd], [`${next}?q=x`, [{ '@type': 'Order' }]]);
      assert.ok(client.changes > changes);
      assert.deepEqual(await client.names(), ['back', ...STANDING]);
      await client.call('back');
      await until(async () => (await client.names()).includes('echo'));
    });
  });
}

test('--allow-origin and --debugging, here for a client of the newest protocol', async (t) => {
  let announced;
  const options = { versionNegotiation: { mode: 'auto' }, listChanged: { tools: { onChanged: () => {} } } };
  const client = await bridge([url, '--headless', '--debugging', '--allow-origin', elsewhere.origin], { options });
  t.after(() => client.close());
  assert.equal(client.getProtocolEra(), 'modern');
  client.setNotificationHandler('notifications/tools/list_changed', () => (announced = true));
  await client.names();
  assert.equal(textOf(await client.call('inspect')), 'inspected');
  assert.equal((await client.listTools()).tools.find(({ name }) => name === 'numbers').outputSchema.type, 'array');
  assert.deepEqual((await client.call('numbers')).structuredContent, [1, 2]);
  assert.match(textOf(await client.call('go', { to: outside })), new RegExp(`^going\\n{"url":"${outside}","tools":".*New: foreign. Gone: buy, `));
  await until(() => announced);
  assert.deepEqual(await client.names(), ['foreign', ...STANDING]);
});

describe('after a mishap, one clear answer, and the next call works', () => {
  const profile = scratchFolder();
  let client;
  const works = async () => assert.equal(textOf(await client.call('echo', { value: 'hi' })), 'hi');
  async function crash() {
    const page = await sitDown(profile);
    const [session, crashed] = [await page.context().newCDPSession(page), page.waitForEvent('crash')];
    session.send('Page.crash').catch(() => {});
    await crashed;
  }
  before(async () => {
    client = await bridge([url, '--headless', ...debuggable(profile)], { isFull: true });
    await client.names();
  });
  after(() => client.close());

  test('a request or a result over 10 MiB', async () => {
    await assert.rejects(client.call('echo', { value: { id: 99, text: '"}\\'.repeat(2_200_000) } }), /over the limit of 10 MiB\. Nothing ran/);
    assert.match(textOf(await client.call('huge')), /^The tool ran, but its result is over the limit/);
    await works();
  });

  test('a crash during a call', async () => {
    site.requests.length = 0;
    const call = client.call('wait');
    await until(() => site.requests.includes('/waiting'));
    await crash();
    assert.match(textOf(await call), /^The page crashed\. The call may have done part/);
    await works();
  });

  test('a crash between calls', async () => {
    const { changes } = client;
    await crash();
    await until(() => client.changes > changes);
    assert.match(textOf(await client.call('echo', { value: 'hi' })), /^The page crashed\. Nothing ran/);
    await works();
  });
});

test('a page that cannot list its tools still leaves the two that are always there', async (t) => {
  const client = await bridge([site.page('<script>document.modelContext = { getTools() { throw Error("Not yet") } }</script>'), '--headless', '--no-inject']);
  t.after(() => client.close());
  assert.deepEqual(await client.names(), STANDING);
  assert.match(textOf(await client.call('list_page_tools')), /cannot be listed: .*Not yet/);
});

test('a page that cannot be opened ends the server with one line', async () => {
  assertOneLine(await webmcp(['mcp', `${site.origin}/away`, '--headless'], { input: null }), /redirects/);
});

test('with no display it says so and works on, until its input ends', { skip: process.platform !== 'linux' }, async () => {
  const { code, stdout, stderr } = await webmcp(['mcp', url]);
  assert.deepEqual([code, stdout], [0, '']);
  assert.match(stderr, /^There is no display/);
});
