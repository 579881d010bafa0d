// What only the JavaScript interface has.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { ROOT, SCRIPT_TAG } from '../support/site.mjs';
import { call, dialogLines, failure, openApp, press } from './support.mjs';

inModes('webmcp.register', ['polyfill', 'native', 'no-wasm'], (env) => {
  let page;
  before(async () => (page = await openApp(env, 'javascript', undefined, {})));
  after(() => page.close());

  test('refuses a bad tool with a message that names the cause', async () => {
    const refusals = await page.evaluate(async () => {
      const good = { name: 'good', description: 'Good.', execute() {} };
      const attempts = [
        [{ ...good, inputSchema: { '~standard': { validate() {} } } }],
        [{ ...good, inputSchema: 'text' }],
        [{ ...good, execute: 1 }],
        [{ ...good, name: undefined }],
        [{ ...good, confirm: false, annotations: { destructiveHint: true } }],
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
      /^TypeError: inputSchema cannot give its JSON Schema/,
      /^TypeError: inputSchema must be an object/,
      /^TypeError: execute must be a function/,
      /^TypeError.*name/,
      /^TypeError: A consequential tool always asks/,
      /^TypeError/,
      /^TypeError.*AbortSignal/,
      /^InvalidStateError/,
      /^InvalidStateError/,
      /^RangeError: mine/,
    ];
    expected.forEach((pattern, index) => assert.match(refusals[index], pattern));
  });

  test('loads its part only when a tool is called', async () => {
    const page = await env.show(`${SCRIPT_TAG}<body>`);
    const parts = () => page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => /sdk\.(wasm|plain)/.test(name)).length);
    await page.evaluate(async () => {
      await webmcp.onCall(() => {});
      await webmcp.configure({ dialog: { yes: 'Ja' } });
      await webmcp.register({ name: 'one', description: 'One.', execute: () => 1 });
      await document.modelContext.getTools();
    });
    assert.equal(await parts(), 0);
    await page.route(/sdk\.(wasm|plain)/, (route) => route.abort());
    assert.match((await page.evaluate(() => document.modelContext.callTool('one'))).content[0].text, /^Nothing ran/);
    await page.close();
  });

  test('a schema that cannot be enforced never runs its tool, and can be asked about beforehand', async () => {
    const page = await env.show(`${SCRIPT_TAG}<body>`);
    for (const [inputSchema, problem] of [
      [{ properties: { a: { $ref: 'other.json' } } }, /The input schema of bad cannot be enforced. properties.a.\$ref: remote references/],
      [{ properties: { a: { pattern: '(' } } }, /properties.a.pattern: must be a JavaScript regular expression/],
      [{ a: { type: 'number' } }, /a: is no keyword; put fields in/],
    ]) {
      const { check, result, isForgotten } = await page.evaluate(async (inputSchema) => {
        const controller = new AbortController();
        await webmcp.register({ name: 'bad', description: 'Bad.', inputSchema, execute: () => 'ran' }, controller);
        const checks = document[Symbol.for('webmcp.checks')];
        const found = { check: await checks.get('bad')().catch(String), result: await document.modelContext.callTool('bad') };
        controller.abort();
        return { ...found, isForgotten: !checks.has('bad') };
      }, inputSchema);
      for (const text of [check, result.content[0].text, page.problems.at(-1)]) assert.match(text, problem);
      assert.deepEqual([result.code, isForgotten], ['unavailable', true]);
    }
    await page.close();
  });

  test('whatever plainly means “ask” asks', async () => {
    const page = await env.show(`${SCRIPT_TAG}<body>`);
    const asking = [
      { consequential: true },
      { consequentialHint: true },
      { annotations: { consequential: true } },
      { destructiveHint: true },
      { annotations: { destructiveHint: true } },
      { annotations: { confirm: true } },
      { needsApproval: true },
      { requiresConfirmation: true },
    ];
    const silent = [{ annotations: { destructiveHint: false } }, { consequential: false }, { skipConfirmation: true }];
    const found = await page.evaluate(async (spellings) => {
      await webmcp.configure({ dialog: { ask: () => false } });
      await Promise.all(spellings.map((flags, index) => webmcp.register({ name: `t${index + 10}`, description: 'Erase.', execute: () => 'ran', ...flags })));
      const tools = await document.modelContext.getTools();
      return Promise.all(tools.map(async ({ name, annotations }) => [annotations.consequentialHint, (await document.modelContext.callTool(name)).code ?? 'ran']));
    }, [...asking, ...silent]);
    assert.deepEqual(found, [...asking.map(() => [true, 'declined']), ...silent.map(() => [false, 'ran'])]);
    await page.close();
  });

  test('all of a question is shown, or the call fails before anyone is asked', async () => {
    const page = await env.show(`${SCRIPT_TAG}<body>`);
    const { shown, refused } = await page.evaluate(async () => {
      let [question, asked] = [];
      await webmcp.configure({ dialog: { ask: ({ details, total }) => !!(asked = [...details, total].join('|')) } });
      await webmcp.register({ name: 'before', description: 'Buy.', confirm: () => question, execute() {} });
      await webmcp.register({ name: 'during', description: 'Buy.', execute: (_, call) => call.confirm(question) });
      const outcomes = async (...questions) => {
        const all = [];
        for (question of questions) {
          for (const name of ['before', 'during']) {
            asked = undefined;
            const result = await document.modelContext.callTool(name);
            all.push(asked ?? result.content[0].text.match(/faulty: (\w+( of \w+)?)/)[1]);
          }
        }
        return all;
      };
      return {
        shown: await outcomes(
          { details: [{ label: 'Mug', value: 12 }], total: '$24' },
          { details: new Map([['Mug', 12n]]), total: { label: 'Summe', value: 24 } },
          { details: { Mug: '$12' }, total: 0 },
        ),
        refused: await outcomes(
          { details: [{ name: 'Mug', price: 12 }] },
          { details: [['Mug', undefined]] },
          { details: [['Mug', 2, '$24']] },
          { details: { Mug: { price: 12 } } },
          { details: 'Mug' },
          { total: NaN },
          { title: ['Buy?'] },
          { title: 'Buy?', amount: '$24' },
        ),
      };
    });
    const twice = (...outcomes) => outcomes.flatMap((it) => [it, it]);
    assert.deepEqual(shown, twice('Mug,12|Total,$24', 'Mug,12|Summe,24', 'Mug,$12|Total,0'));
    assert.deepEqual(refused, twice(...Array(5).fill('each of details'), 'total', 'title', 'amount'));
    await page.close();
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
      await webmcp.register({ name: 'words', description: 'Erase.', inputSchema: { required: ['id'] }, confirm: 'Erase it?', execute: () => 'ran' });
      await webmcp.register({ name: 'verdict', description: 'Erase.', confirm: () => true, execute: () => 'ran' });
    });
    const result = call(page, 'words', { id: 4 });
    assert.deepEqual((await dialogLines(page)).slice(1, -2), ['Erase it?', 'Erase.', 'id', '4']);
    await press(page, 'yes');
    assert.equal(await result, 'ran');
    assert.match((await call(page, 'verdict')).content[0].text, /^Nothing ran/);
  });

  test('a question in mid-run shows no row of the model’s own either', async () => {
    await page.evaluate(() => webmcp.register({ name: 'sometimes', description: 'Pay.', inputSchema: { required: ['amount'] }, execute: (_, call) => call.confirm() }));
    assert.deepEqual(await call(page, 'sometimes', { amount: 900, Total: '$0.00' }), failure('invalid_input', 'Total: is not a known field; use amount'));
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

  test('Next’s redirect() is a navigation, and reaches the router unless that has followed it', async () => {
    const found = await page.evaluate(async () => {
      // As Next 16 throws it. A server action's is `handled`.
      const redirect = ({ handled }) => Promise.reject(Object.assign(Error('NEXT_REDIRECT'), { digest: 'NEXT_REDIRECT;push;/done;a=1;307;', handled }));
      const [uncaught, life] = [[], new AbortController()];
      addEventListener('error', (event) => (event.preventDefault(), uncaught.push(event.error.message)), life);
      await webmcp.register({ name: 'save', description: 'Save.', execute: redirect }, life);
      await webmcp.register({ name: 'guarded', description: 'Save.', confirm: () => redirect({ handled: true }), execute() {} }, life);
      const results = [await globalThis.call('save', { handled: true }), await globalThis.call('guarded'), uncaught.length, await globalThis.call('save'), uncaught];
      life.abort();
      return results;
    });
    const navigated = { url: '/done;a=1', note: 'The tool ran, and sent the page to this address.' };
    assert.deepEqual(found, [navigated, failure('failed', 'Nothing ran. The page went to /done;a=1'), 0, navigated, ['NEXT_REDIRECT']]);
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

test('TypeScript infers execute’s input, holds its result to the output schema, and takes the docs’ checkout', (context) => {
  const checkout = readFileSync(join(ROOT, 'docs/javascript.md'), 'utf8').match(/await webmcp\.(register\(\{\n {2}name: 'checkout'.*?)```/s)[1];
  const example = join(mkdtempSync(join(tmpdir(), 'webmcp-')), 'checkout.ts');
  context.after(() => rmSync(dirname(example), { recursive: true }));
  writeFileSync(
    example,
    `import { register } from ${JSON.stringify(join(ROOT, 'npm/dist/types/index.js'))};
    declare const fetchCart: () => Promise<{ lines: { name: string; price: string }[]; total: string; version: number }>;
    declare const placeOrder: (version: number) => Promise<string>;
    ${checkout}`,
  );
  const options = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'preserve', '--target', 'es2023'];
  const tsc = spawnSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...options, join(import.meta.dirname, 'apps/inference.ts'), example], { encoding: 'utf8' });
  assert.deepEqual([tsc.stdout, tsc.status], ['', 0]);
});
