// `webmcp mcp`, with the official SDK's client.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { skipReason } from '../support/browser.mjs';
import { SCRIPT_TAG, serve } from '../support/site.mjs';
import { assertOneLine, bridge, registering, textOf, until, webmcp } from './support.mjs';

const [site, elsewhere] = [await serve(), await serve()];
after(() => [site, elsewhere].forEach((server) => server.close()));

const inputSchema = { type: 'object', properties: { value: {} }, required: ['value'] };
const outputSchema = { type: 'object', properties: { sum: { type: 'number' } }, required: ['sum'] };
const outside = elsewhere.page(registering(['foreign', '() => 1']));
const next = site.page(`<script type="application/ld+json">{"@type":"Order"}</script>${registering(['back', '() => history.back()'])}`);
site.routes.set('/away', (_, response) => response.writeHead(302, { location: outside }).end());
const url = site.page(
  `${SCRIPT_TAG}<form toolname="send" tooldescription="Send." toolautosubmit action="${next}"><input name="q"></form>
  <form toolname="redirected" tooldescription="Send." toolautosubmit action="/away"></form>
  <script>webmcp.register({ name: 'buy', description: 'Buy.', annotations: { consequentialHint: true, readOnlyHint: true }, execute: () => fetch('/bought') })</script>` +
    registering(
      ['echo', '({ value }) => value', { title: 'Echo', inputSchema, annotations: { readOnlyHint: true, untrustedContentHint: true } }],
      ['typed', '({ value }) => value', { inputSchema, outputSchema }],
      ['odd', '() => 1', { inputSchema: { properties: { any: true }, required: 'any' }, outputSchema: { type: 'object', properties: { a: { $ref: '#/nowhere' } } } }],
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
    before(async () => (client = await bridge([url, '--headless'], { mode })));
    after(() => client.close());

    test('lists schemas and hints, in shapes that clients accept', async () => {
      const tools = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool]));
      assert.deepEqual([tools.echo.title, tools.echo.inputSchema, tools.echo.annotations], ['Echo', inputSchema, { readOnlyHint: true, openWorldHint: true }]);
      assert.deepEqual(tools.echo._meta['webmcp/annotations'], { readOnlyHint: true, untrustedContentHint: true });
      assert.deepEqual(tools.buy.annotations, { readOnlyHint: false, destructiveHint: true });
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

    test('passes on errors, and ends a call that needs a person', async () => {
      for (const [name, input, pattern] of [
        ['echo', { value: { isError: true, code: 'sold_out', content: [{ type: 'text', text: 'Sold out.' }] } }, /^Sold out\.$/],
        ['throws', {}, /^throws failed: /],
        ['missing', {}, /no tool named "missing"/],
        ['buy', {}, /needs a person/],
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

    test('says that the list changed before it gives the result', async () => {
      const { changes } = client;
      await client.call('grow');
      assert.ok(client.changes > changes);
      assert.ok((await client.names()).includes('grown'));
    });

    test('stays on its origin, whether by script, redirect or popup, yet lets frames load', async () => {
      elsewhere.requests.length = 0;
      assert.match(textOf(await client.call('go', { to: outside })), /^going\n.*not an allowed origin/);
      const redirected = await client.call('redirected');
      assert.equal(redirected.isError, true);
      assert.match(textOf(redirected), /not an allowed origin/);
      await client.call('popup', { to: outside });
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
      assert.deepEqual(await client.names(), ['back']);
      await client.call('back');
      await until(async () => (await client.names()).includes('echo'));
    });
  });
}

test('--allow-origin opens another origin, here for a client of the newest protocol', async (t) => {
  let announced;
  const options = { versionNegotiation: { mode: 'auto' }, listChanged: { tools: { onChanged: () => {} } } };
  const client = await bridge([url, '--headless', '--allow-origin', elsewhere.origin], { options });
  t.after(() => client.close());
  assert.equal(client.getProtocolEra(), 'modern');
  client.setNotificationHandler('notifications/tools/list_changed', () => (announced = true));
  await client.names();
  assert.equal(textOf(await client.call('go', { to: outside })), `going\n{"url":"${outside}"}`);
  await until(() => announced);
  assert.deepEqual(await client.names(), ['foreign']);
});

test('a page that cannot be opened ends the server with one line', async () => {
  assertOneLine(await webmcp(['mcp', `${site.origin}/away`, '--headless'], { input: null }), /redirects/);
});

test('with no display it says so and works on, until its input ends', { skip: process.platform !== 'linux' }, async () => {
  const { code, stdout, stderr } = await webmcp(['mcp', url]);
  assert.deepEqual([code, stdout], [0, '']);
  assert.match(stderr, /^There is no display/);
});
