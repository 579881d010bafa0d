// What only the JavaScript interface has.
/* global z */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { buildSync } from 'esbuild';
import { inModes } from '../support/browser.mjs';
import { ROOT, SCRIPT_TAG } from '../support/site.mjs';
import { call, dialogLines, failure, openApp, press } from './support.mjs';

const stdin = { contents: "import * as z from 'zod'; globalThis.z = z;", resolveDir: import.meta.dirname };
const ZOD = buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text;

inModes('webmcp.register', ['polyfill', 'native', 'no-wasm'], (env) => {
  let page;
  before(async () => {
    page = await openApp(env, 'javascript', undefined, {});
    await page.evaluate(ZOD);
  });
  after(() => page.close());

  test('takes a Zod schema, with its refinements, defaults and transforms', async () => {
    const schema = await page.evaluate(async () => {
      const inputSchema = z.object({
        tags: z.array(z.string().refine(async (tag) => tag !== 'bad', 'is taken')),
        name: z.string().max(5).describe('Who.').transform((name) => name.toUpperCase()),
        count: z.int().min(1).max(9).default(3),
      });
      await webmcp.register({ name: 'zod', description: 'Echo.', inputSchema, outputSchema: z.object({}), execute: (input) => input });
      return JSON.parse(JSON.stringify((await document.modelContext.getTools()).find((it) => it.name === 'zod').inputSchema));
    });
    assert.deepEqual([schema.$schema, schema.required, schema.properties.name], [undefined, ['tags', 'name'], { type: 'string', maxLength: 5, description: 'Who.' }]);
    assert.deepEqual(await call(page, 'zod', { tags: [], name: 'ada' }), { tags: [], name: 'ADA', count: 3 });
    assert.deepEqual(await call(page, 'zod', { tags: [], name: 'ada', count: 10 }), failure('invalid_input', 'count: must be at most 9'));
    assert.deepEqual(await call(page, 'zod', { tags: ['ok', 'bad'], name: 'ada' }), failure('invalid_input', 'tags[1]: is taken'));
  });

  test('refuses a bad tool with a message that names the cause', async () => {
    const refusals = await page.evaluate(async () => {
      const good = { name: 'good', description: 'Good.', execute() {} };
      const attempts = [
        [{ ...good, inputSchema: { properties: { a: { $ref: 'other.json' } } } }],
        [{ ...good, inputSchema: { properties: { a: { pattern: '(' } } } }],
        [{ ...good, inputSchema: { '~standard': { validate() {} } } }],
        [{ ...good, inputSchema: 'text' }],
        [{ ...good, execute: 1 }],
        [undefined],
        [{ ...good, confirm: false, annotations: { consequentialHint: true } }],
        [good, { exposedTo: 'https://a.example' }],
        [good, { signal: {} }],
        [{ ...good, name: 'pay' }],
        [{ ...good, name: 'two words' }],
        [good, { signal: AbortSignal.abort(new RangeError('mine')) }],
      ];
      const refusals = [];
      for (const attempt of attempts) await webmcp.register(...attempt).then(() => refusals.push('registered'), (error) => refusals.push(String(error)));
      return refusals;
    });
    const expected = [
      /^TypeError: The input schema of good cannot be enforced. properties.a.\$ref: remote references/,
      /^TypeError: .*properties.a.pattern: must be a JavaScript regular expression/,
      /^TypeError: inputSchema cannot give its JSON Schema/,
      /^TypeError: inputSchema must be an object/,
      /^TypeError: execute must be a function/,
      /^TypeError: A tool needs a name/,
      /^TypeError: A consequential tool always asks/,
      /^TypeError: exposedTo must be a list/,
      /^TypeError: signal must be an AbortSignal/,
      /^InvalidStateError/,
      /^InvalidStateError/,
      /^RangeError: mine/,
    ];
    expected.forEach((pattern, index) => assert.match(refusals[index], pattern));
  });

  test('long text is held to its rules, and reaches the tool and the dialog whole', async () => {
    const page = await env.show(`${SCRIPT_TAG}<body>`);
    const results = await page.evaluate(async () => {
      const properties = { sized: { type: 'string', minLength: 3000, maxLength: 6000 }, plain: { pattern: '^x*$' }, count: { type: 'number' } };
      const tool = { description: 'd', inputSchema: { type: 'object', properties }, execute: (input) => input.sized.length };
      await webmcp.register({ ...tool, name: 'free' });
      await webmcp.register({ ...tool, name: 'asking', confirm: true });
      await webmcp.configure({ dialog: { ask: ({ details }) => details[0][1] === 'x'.repeat(6000) } });
      const run = (input, name = 'free') => document.modelContext.callTool(name, input).then((result) => result.content?.[0].text ?? result);
      const sized = 'x'.repeat(6000);
      const texts = [sized, `${sized}x`, '😀'.repeat(2999), '😀'.repeat(3000), '😀'.repeat(6000)];
      return Promise.all([...texts.map((sized) => run({ sized })), run({ sized, plain: `${sized}y`, count: sized }), run({ sized }, 'asking')]);
    });
    assert.deepEqual(results, [
      6000,
      'sized: must have at most 6000 characters',
      'sized: must have at least 3000 characters',
      6000,
      12_000,
      'plain: must match the pattern ^x*$\ncount: must be a number',
      6000,
    ]);
    await page.close();
  });

  test('fixed words come with the input, and a confirm function cannot answer for the person', async () => {
    await page.evaluate(async () => {
      await webmcp.register({ name: 'words', description: 'Erase.', confirm: 'Erase it?', execute: () => 'ran' });
      await webmcp.register({ name: 'verdict', description: 'Erase.', confirm: () => true, execute: () => 'ran' });
    });
    const result = call(page, 'words', { id: 4 });
    assert.deepEqual((await dialogLines(page)).slice(1, -2), ['Erase it?', 'Erase.', 'id', '4']);
    await press(page, 'yes');
    assert.equal(await result, 'ran');
    assert.match((await call(page, 'verdict')).content[0].text, /^Nothing ran/);
  });

  test('whatever is thrown or returned, the caller gets a result', async () => {
    const results = await page.evaluate(async () => {
      const circle = {};
      circle.self = circle;
      const handlers = [() => Promise.reject('text'), () => Promise.reject(), () => circle, () => NaN, () => Symbol(), () => new Date(0)];
      await Promise.all(handlers.map((handler, index) => webmcp.register({ name: `odd${index}`, description: 'Odd.', handler })));
      return Promise.all(handlers.map((_, index) => globalThis.call(`odd${index}`)));
    });
    assert.deepEqual(results.slice(0, 2), [failure('failed', 'text'), failure('failed', 'The tool failed.')]);
    assert.deepEqual([results[2].code, ...results.slice(3)], ['invalid_output', null, null, '1970-01-01T00:00:00.000Z']);
  });

  test('a call that has finished can no longer ask', async () => {
    const refusals = await page.evaluate(async () => {
      let kept;
      await webmcp.register({ name: 'keep', description: 'Keep.', execute: (_, call) => void (kept = call) });
      await globalThis.call('keep');
      return Promise.all([kept.confirm('Late?').catch(String), kept.requestUserInteraction(() => 1).catch(String)]);
    });
    assert.deepEqual(refusals, Array(2).fill('TypeError: This call has finished'));
  });

  test('the log gives payloads only on request, and sends nothing', async () => {
    const requests = env.site.requests.length;
    const { plain, full, begun } = await page.evaluate(async () => {
      const [plain, full, begun, controller] = [[], [], Date.now(), new AbortController()];
      const stop = await webmcp.onCall((record) => plain.push(record));
      await webmcp.onCall((record) => full.push(record), { payloads: true, signal: controller.signal });
      await globalThis.call('say', { text: 'hi' });
      await globalThis.call('sold_out');
      stop();
      controller.abort();
      await globalThis.call('nothing');
      return { plain, full, begun };
    });
    assert.deepEqual(plain.map(({ tool, outcome }) => [tool, outcome]), [['say', 'ok'], ['sold_out', 'out_of_stock']]);
    assert.deepEqual(Object.keys(plain[0]), ['tool', 'startedAt', 'duration', 'outcome']);
    assert.ok(plain[0].startedAt >= begun && plain[0].duration >= 0);
    assert.deepEqual(full.map(({ input, result }) => [input, result]), [[{ text: 'hi' }, 'hi'], [{}, failure('out_of_stock', 'Only 2 are left.')]]);
    assert.equal(env.site.requests.length, requests);
  });

  test('a listener that throws is reported, and spoils nothing', async () => {
    assert.deepEqual(page.problems, []);
    await page.evaluate(() => webmcp.onCall(() => null.broken));
    assert.equal(await call(page, 'say', { text: 'hi' }), 'hi');
    assert.match(page.problems.join(), /broken/);
  });

  test('the npm package exports it too', async () => {
    const bare = await env.show('');
    const result = await bare.evaluate(async () => {
      const { register } = await import('/dist/index.js');
      await register({ name: 'half', description: 'Halve.', inputSchema: { required: ['n'] }, execute: ({ n }) => n / 2 });
      return [await document.modelContext.callTool('half', { n: 8 }), await document.modelContext.callTool('half', {})];
    });
    assert.deepEqual(result, [4, failure('invalid_input', 'n: is required')]);
    await bare.close();
  });
});

test('TypeScript infers execute’s input', () => {
  const options = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'preserve', '--target', 'es2023'];
  const tsc = spawnSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...options, join(import.meta.dirname, 'apps/inference.ts')], { encoding: 'utf8' });
  assert.deepEqual([tsc.stdout, tsc.status], ['', 0]);
});
