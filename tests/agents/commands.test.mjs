// `webmcp tools` and `webmcp call`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { adviceOn } from '../../npm/cli/dist/commands/advice.js';
import { parseUrl } from '../../npm/cli/dist/origins.js';
import { skipReason } from '../support/browser.mjs';
import { SCRIPT_TAG, serve } from '../support/site.mjs';
import { assertOneLine, CLI, ENV, registering, scratchFolder, start, until, webmcp } from './support.mjs';

const site = await serve();
after(() => site.close());

const inputSchema = { type: 'object', properties: { text: { type: 'string' }, times: { type: 'integer', format: 'uint32' } }, required: ['text'] };
const thanks = site.page('<script type="application/ld+json">{"@type":"Order"}</script>');
const url = site.page(
  `<form toolname="send" tooldescription="Send." toolautosubmit action="${thanks}"><input name="q"></form>
  <form toolname="refused" tooldescription="Send." toolautosubmit action="/refusal"></form>` +
    registering(
      ['echo', '(input) => input', { inputSchema, description: 'Says it\nagain.\x1b[2J', annotations: { readOnlyHint: true } }],
      ['refuse', '() => ({ isError: true, content: [{ type: "text", text: "Sold out." }] })'],
      ['confirms', '() => fetch("/answered?" + confirm("Delete it?"))'],
      ['hang', '() => { fetch("/hanging"); return new Promise(() => {}) }'],
      ['hasty', '() => { fetch("/save", { method: "POST" }); return "saving" }'],
      ['spin', '() => { for (;;); }'],
      ['visits', '() => { const n = Number(document.cookie.slice(2)) + 1; document.cookie = `n=${n}; max-age=999`; return n }'],
    ),
);

test('tools prints a table with advice, and no control character of the page', async () => {
  const { stdout, code } = await webmcp(['tools', url]);
  assert.equal(code, 0);
  assert.match(stdout, /^NAME +INPUT +HINTS +DESCRIPTION$/m);
  assert.match(stdout, /^echo +text, times\? +read-only +Says it again\.\\u001b\[2J$/m);
  assert.match(stdout, /^send +q\? +form +Send\.$/m);
  assert.match(stdout, /^! echo: inputSchema\.properties\.times: format "uint32" is not standard/m);
});

test('tools --json gives whole definitions, from the native API with --native', { skip: skipReason('native') }, async () => {
  const page = site.page(registering(['echo', '() => 1', { inputSchema }]));
  const [tool] = JSON.parse((await webmcp(['tools', page, '--json', '--no-inject', '--native'], { mode: 'default', isFull: true })).stdout);
  assert.deepEqual([tool.name, tool.inputSchema, tool.advice.length], ['echo', inputSchema, 1]);
});

test('tools says so when there are none, as with --no-inject on a page that lacks a polyfill', async () => {
  assert.deepEqual(await webmcp(['tools', url, '--no-inject']), { code: 0, stdout: 'The page has no WebMCP tools.\n', stderr: '' });
});

test('tools reports a schema that the SDK cannot enforce, and runs no tool', async () => {
  const tool = (name, inputSchema) => `webmcp.register({ name: '${name}', description: 'Test.', inputSchema: ${JSON.stringify(inputSchema)}, execute: () => fetch('/ran') });`;
  const page = site.page(`${SCRIPT_TAG}<script>${tool('bad', { type: 'object', properties: { a: { type: 'string', pattern: '(' } } })}${tool('good', { type: 'object' })}</script>`);
  const [bad, good] = JSON.parse((await webmcp(['tools', page, '--json', '--no-inject'])).stdout);
  assert.match(bad.advice.join(), /^every call will fail: .*cannot be enforced/);
  assert.deepEqual([good.advice, site.requests.includes('/ran')], [[], false]);
});

test('each pitfall of a definition is flagged, and a clean one is not', () => {
  const flags = (tool) => adviceOn({ name: 'n', description: 'd', ...tool });
  const field = (schema) => ({ inputSchema: { type: 'object', properties: { list: { type: 'array', items: schema } } } });
  for (const [tool, pattern] of [
    [{ name: 'n'.repeat(31) }, /name has 31 characters/],
    [{ description: 'd'.repeat(501) }, /description has 501/],
    [field({ description: 'd'.repeat(151) }), /properties\.list\.items: the description has 151/],
    [field({ $ref: '#' }), /\$ref/],
    [{ inputSchema: { type: 'object', $defs: {} } }, /definitions/],
    [{ inputSchema: { type: 'object', $schema: 'x' } }, /\$schema/],
    [{ inputSchema: { type: 'object', title: 'Input' } }, /root title/],
    [field({ type: ['string', 'null'] }), /nullable/],
    [field({ anyOf: [{ type: 'string' }, { type: 'null' }] }), /nullable/],
    [field({ oneOf: [{ const: 'a' }] }), /use enum/],
    [field({ const: 'a' }), /refuses const/],
    [field({ enum: ['', 'a'] }), /refuses "" in an enum/],
    [field({ type: 'object', properties: { 'user[email]': {} } }), /refuses the name "user\[email\]"/],
    [{ name: 'cart.open' }, /refuse the name/],
    ...['oneOf', 'anyOf', 'allOf'].map((union) => [{ inputSchema: { type: 'object', [union]: [{}] } }, new RegExp(`${union} at the root`)]),
    [field(true), /true as a schema/],
    [{ inputSchema: { enum: ['a'] } }, /root is not type "object"/],
  ]) {
    assert.equal(flags(tool).length, 1, JSON.stringify(tool));
    assert.match(flags(tool)[0], pattern);
  }
  const properties = { const: { type: 'string', format: 'date', description: '🌠'.repeat(150) }, title: { default: { $ref: 1 } } };
  assert.deepEqual(flags({ name: 'n'.repeat(30), inputSchema: { type: 'object', properties, additionalProperties: true } }), []);
});

test('an address is read as people type it', () => {
  const typed = { 'localhost:8080': 'http://localhost:8080/', ' 127.0.0.1:80/a ': 'http://127.0.0.1/a', 'Shop.test/a?b': 'https://shop.test/a?b', 'HTTP://shop.test': 'http://shop.test/' };
  for (const [text, href] of Object.entries(typed)) assert.equal(parseUrl(text), href);
  for (const text of ['', './page.html', '/page.html', 'file:///page.html', 'javascript:alert(1)', 'a b']) assert.throws(() => parseUrl(text), /not an http or https address/);
});

test('call prints the result, with input from an argument or from standard input', async () => {
  const expected = { code: 0, stdout: '{"text":"é"}\n', stderr: '' };
  assert.deepEqual(await webmcp(['call', url, 'echo', '{"text": "é"}']), expected);
  assert.deepEqual(await webmcp(['call', url, 'echo', '-'], { input: '\ufeff{"text":\r\n"é"}\r\n' }), expected);
});

test('call prints where a form led', async () => {
  const { stdout } = await webmcp(['call', url, 'send', '{"q":"1"}']);
  assert.deepEqual(JSON.parse(stdout), { note: 'The form was submitted.', url: `${thanks}?q=1`, jsonLd: [{ '@type': 'Order' }] });
});

test('call lets a request that the tool did not wait for finish', async () => {
  let wasCut;
  site.routes.set('/save', (request, response) => setTimeout(() => response.end(String((wasCut = request.socket.destroyed))), 700));
  assert.equal((await webmcp(['call', url, 'hasty'])).stdout, 'saving\n');
  assert.equal(wasCut, false);
});

test('a profile keeps cookies, for its owner only', async () => {
  const profile = join(scratchFolder(), 'profile');
  for (const visits of ['1\n', '2\n']) assert.equal((await webmcp(['call', url, 'visits', '--profile', profile], { isFull: true })).stdout, visits);
  assert.equal(statSync(profile).mode & 0o077, 0);
});

site.routes.set('/refusal', (_, response) => response.writeHead(422, { 'content-type': 'text/html' }).end('No.'));
site.routes.set('/broken', (request) => request.socket.destroy());
site.routes.set('/away', (_, response) => response.writeHead(302, { location: `${site.otherOrigin}/outside` }).end());

for (const [what, args, pattern] of [
  ['an error result', ['call', url, 'refuse'], /refuse failed: Sold out\./],
  ['a form that the server refuses', ['call', url, 'refused'], /refused failed: .*status 422/],
  ['an unknown tool', ['call', url, 'ecko'], /no tool named "ecko"\. It has confirms, echo, /],
  ['bad JSON', ['call', url, 'echo', '{text: 1}'], /input is not JSON/],
  ['input that is no object', ['call', url, 'echo', '[]'], /must be a JSON object/],
  ['empty input', ['call', url, 'echo', '-'], /input is empty/],
  ['a bad option', ['call', url, 'echo', '--timeout', 'soon'], /number of seconds/],
  ['a tool that never ends', ['call', url, 'hang', '--timeout', '1'], /hang did not finish within 1 s/],
  ['a tool that freezes the page', ['call', url, 'spin', '--timeout', '1'], /spin did not finish within 1 s/],
  ['a confirmation that nobody can see', ['call', url, 'confirms'], /confirms needs a person.*--headed.*"Delete it\?"\. Nothing ran that needed the answer/],
  ['a missing browser', ['tools', url, '--browser', '/no/such/chrome'], /no browser at \/no\/such\/chrome/],
  ['a program that is no browser', ['tools', url, '--browser', 'false'], /did not start as a browser/],
  ['an unreachable page', ['tools', `${site.origin}/broken`], /Cannot open http.*ERR_/],
  ['a missing page', ['tools', site.origin + '/nothing'], /Cannot open http/],
  ['an insecure page', ['tools', url.replace('127.0.0.1', 'insecure.test')], /needs HTTPS or localhost/],
  ['a redirect to another origin', ['tools', `${site.origin}/away`], /redirects.*--allow-origin http:\/\/localhost:\d+/],
]) {
  test(`${what} gets one line`, async () => {
    assertOneLine(await webmcp(args), pattern);
    assert.deepEqual(site.requests.filter((path) => ['/answered', '/outside'].includes(path)), []);
  });
}

test('a machine with no browser gets one line', { skip: process.platform !== 'linux' }, () => {
  const empty = scratchFolder();
  const { status, ...output } = spawnSync(process.execPath, [CLI, 'tools', url], { encoding: 'utf8', env: { ...ENV, PATH: empty, PLAYWRIGHT_BROWSERS_PATH: empty } });
  assertOneLine({ code: status, ...output }, /No browser was found/);
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGKILL']) {
  test(`${signal} leaves no browser`, async () => {
    site.requests.length = 0;
    const { child, browser, ended } = start(['call', url, 'hang'], { env: { TMPDIR: scratchFolder() }, isFull: true });
    await until(() => site.requests.includes('/hanging'));
    const [playwrights, ours] = [...browser.commandLine().matchAll(/--disable-features=(\S+)/g)].map(([, list]) => list.split(','));
    assert.deepEqual(playwrights.filter((feature) => !ours.includes(feature)), [], 'our flag switches on nothing that Playwright has off');
    child.kill(signal);
    assert.notEqual((await ended).code, 0);
  });
}
