// The inspector in the Yew quick start, under a strict Content Security Policy, beside tools that each test adds.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { before, it } from 'node:test';
import { serveApp, STRICT } from '../sdk/support.mjs';
import { inModes } from '../support/browser.mjs';
import { answer, audit, button, card, EXAMPLES, field, hasFocus, inspector, PHONE, run, runScript, start, visit } from './support.mjs';

const APP = join(EXAMPLES, 'yew');
const text = { type: 'string' };
const EVERY_KIND = {
  type: 'object',
  properties: {
    text: { ...text, description: 'Any words' },
    count: { type: 'integer', minimum: 1, maximum: 9, default: 1 },
    price: { type: ['number', 'null'] },
    gift: { type: 'boolean' },
    size: { enum: ['S', '', 2] },
    speed: { oneOf: [{ const: 'x', title: 'Express' }, { const: 's' }] },
    day: { anyOf: [{ ...text, format: 'date' }, { type: 'null' }] },
    extras: { type: 'array', items: { enum: ['bow', 'card', 'box'] } },
    tags: { type: 'array', items: text },
    to: { type: 'object', properties: { city: text, ['__proto__']: text } },
    free: { type: 'object' },
  },
};

/** Registers a standard tool that answers with its input. The schema travels as text, which keeps `__proto__`. */
const addEcho = (page, name, inputSchema, rest) =>
  page.evaluate(
    ([name, schema, rest]) =>
      document.modelContext.registerTool({ name, description: 'Echo.', inputSchema: JSON.parse(schema), execute: (input) => input, ...rest }),
    [name, JSON.stringify(inputSchema ?? { type: 'object' }), rest],
  );

/** The log's rows, newest first, once it has `count` and none is running. */
async function log(page, count) {
  await button(inspector(page), `Calls ${count}`).click();
  await inspector(page).locator('.calls').waitFor();
  await inspector(page).locator('.calls').getByText('running').first().waitFor({ state: 'detached' });
  return inspector(page).locator('.calls li').evaluateAll((rows) =>
    rows.map((row) => [
      row.querySelector('code').textContent,
      row.querySelector('.gist').textContent.split('by ')[1],
      row.querySelector('.badge').textContent,
      ...[...row.querySelectorAll('pre')].map((code) => code.textContent.replace(/\n */g, '')),
    ]),
  );
}

before(() => runScript('build.sh', APP));

inModes('the inspector', ['polyfill', 'native'], (env) => {
  async function app(t, options, head = '') {
    serveApp(env.site, join(APP, 'dist'));
    env.site.file('/start.js', "import start from '/app/app.js'; start();");
    const html = `<html lang="en"><title>App</title><meta name="viewport" content="width=device-width">${head}<script type="module" src="/start.js"></script><body>`;
    const page = await visit(t, env, env.site.page(html, STRICT), options);
    await button(page, 'Agent tools 1').waitFor();
    return page;
  }
  async function opened(...args) {
    const page = await app(...args);
    await button(page, /^Agent tools/).click();
    return page;
  }

  it('says whose API the page has', async (t) => {
    const page = await opened(t);
    assert.equal(await inspector(page).locator('.api').textContent(), env.mode === 'native' ? 'Native' : 'Polyfilled');
  });

  if (env.mode === 'polyfill') {
    it("does not take another polyfill for the browser's own API", async (t) => {
      env.site.file('/other.js', `const tools = [];
        document.modelContext = new (class ModelContext extends EventTarget {
          async registerTool({ name, description }) { tools.push({ name, description }); this.dispatchEvent(new Event('toolchange')); }
          async getTools() { return tools; }
        })();`);
      const page = await opened(t, {}, '<script src="/other.js"></script>');
      assert.equal(await inspector(page).locator('.api').textContent(), 'Other polyfill');
    });

    it('says why an insecure page has no tools', async (t) => {
      await app(t);
      const url = env.site.page('<script type="module" src="/start.js"></script><body>').replace('127.0.0.1', 'insecure.test');
      const page = await visit(t, env, url);
      await button(page, 'Agent tools 0').click();
      await inspector(page).getByText('It needs HTTPS or localhost.').waitFor();
      assert.equal(await inspector(page).locator('.api').textContent(), 'No API');
    });
  }

  it('follows the list, and shows hints and schemas', async (t) => {
    const page = await opened(t);
    const annotations = { readOnlyHint: true, consequentialHint: true, untrustedContentHint: true };
    await addEcho(page, 'echo', EVERY_KIND, { annotations, title: 'Say it again' });
    const echo = await card(page, 'echo');
    assert.deepEqual(await echo.locator('.badge').allTextContents(), ['read-only', 'consequential', 'untrusted content']);
    await echo.getByText('Say it again').waitFor();
    await echo.getByText('integer, 1 to 9, default 1').waitFor();
    assert.equal(await echo.locator('.schema pre').textContent(), JSON.stringify(EVERY_KIND, null, 2));

    const todo = await card(page, 'add_todo');
    await todo.getByText('Output schema').click();
    assert.deepEqual(JSON.parse(await todo.locator('[open] pre').textContent()).required, ['todos']);

    await field(echo, 'text').fill('kept');
    await page.evaluate(() => document.modelContext.unregisterTool('echo'));
    await echo.waitFor({ state: 'detached' });
    await addEcho(page, 'echo', EVERY_KIND);
    assert.equal(await field(await card(page, 'echo'), 'text').inputValue(), 'kept');
  });

  it("names each breach of Chrome's lengths, and nothing at the limit", async (t) => {
    const page = await opened(t);
    for (const extra of [0, 1]) {
      const name = 'n'.repeat(30 + extra);
      const note = { ...text, description: '🙂'.repeat(150 + extra) };
      const properties = { text, lines: { type: 'array', items: { type: 'object', properties: { note } } } };
      await addEcho(page, name, { type: 'object', properties }, { description: 'd'.repeat(500 + extra) });
      const tool = await card(page, name);
      await field(tool, 'text').fill('r'.repeat(1500 - '{"text":""}'.length + extra));
      await run(tool);
      const breaches = [
        'The name has 31 characters; Chrome recommends at most 30.',
        'The description has 501 characters; Chrome recommends at most 500.',
        'The description of lines.note has 151 characters; Chrome recommends at most 150.',
        'The result has 1501 characters; Chrome recommends at most 1500.',
      ];
      assert.deepEqual(await tool.locator('.advice').allTextContents(), extra ? breaches : []);
      assert.equal(await tool.getByText('too long').count(), extra);
    }
  });

  it('sends each kind of field as its type, and leaves out empty ones', async (t) => {
    const page = await opened(t);
    await addEcho(page, 'echo', EVERY_KIND);
    const echo = await card(page, 'echo');
    assert.equal(await run(echo), '{}');

    const typed = { text: ' "7" ', count: ' +03 ', price: '−.5', day: '2027-03-01', tags: ' a, b \r\n\nc', city: 'Oslo', ['__proto__']: 'p', free: '{"a": [1]}' };
    for (const [name, value] of Object.entries(typed)) await field(echo, name).fill(value);
    for (const [name, label] of [['gift', 'false'], ['size', '2'], ['speed', 'Express (x)']]) await field(echo, name).selectOption({ label });
    for (const name of ['box', 'card', 'bow', 'card']) await field(echo, name).click();
    assert.deepEqual(JSON.parse(await run(echo)), {
      text: ' "7" ',
      count: 3,
      price: -0.5,
      gift: false,
      size: 2,
      speed: 'x',
      day: '2027-03-01',
      extras: ['bow', 'box'],
      tags: ['a, b', 'c'],
      to: { city: 'Oslo', ['__proto__']: 'p' },
      free: { a: [1] },
    });
    await field(echo, 'size').selectOption({ label: '""' });
    assert.equal(JSON.parse(await run(echo)).size, '');
  });

  it('names a field that it cannot read, and calls nothing', async (t) => {
    const page = await opened(t);
    await addEcho(page, 'echo', EVERY_KIND);
    const echo = await card(page, 'echo');
    const mistakes = [
      ...['1,500', '1 500', '$5', '0x10', 'Infinity', '-'].map((typed) => ['price', typed, /^price: must be a number such as/]),
      ['count', '9007199254740993', /^count: is too large to send exactly/],
      ['free', '{a: 1}', /^free: .*JSON/],
    ];
    for (const [name, typed, message] of mistakes) {
      await field(echo, name).fill(typed);
      await button(echo, 'Run').click();
      assert.match(await echo.getByRole('alert').textContent(), message);
      assert.equal(await field(echo, name).inputValue(), typed);
      await field(echo, name).clear();
    }
    await button(page, 'Calls 0').waitFor();
  });

  it("takes any input as JSON, and shows the tool's own refusal", async (t) => {
    const page = await opened(t);
    const todo = await card(page, 'add_todo');
    await field(todo, 'text').fill('Milk');
    await button(todo, 'Edit as JSON').click();
    const raw = todo.getByRole('textbox', { name: 'Input as JSON' });
    assert.deepEqual(JSON.parse(await raw.inputValue()), { text: 'Milk' });
    await raw.fill('[]');
    await button(todo, 'Run').click();
    assert.equal(await todo.getByRole('alert').textContent(), 'The input must be a JSON object.');
    await raw.fill('{"text": 7}');
    assert.match(await run(todo, 'invalid_input'), /^text: must be a string/);
    await button(todo, 'Back to the form').click();
    assert.deepEqual(JSON.parse(await run(todo)), { todos: 1 });
    assert.deepEqual(await page.locator('main > ul li').allTextContents(), ['Milk']);

    await addEcho(page, 'either', { type: 'object', oneOf: [{ required: ['a'] }, { required: ['b'] }] });
    const either = await card(page, 'either');
    await either.getByRole('textbox', { name: 'Input as JSON' }).fill('{"b": null}');
    assert.deepEqual(JSON.parse(await run(either)), { b: null });
  });

  it('logs each call once, whoever made it, from before it is opened', async (t) => {
    const page = await app(t);
    await addEcho(page, 'echo');
    await page.evaluate(async () => {
      await document.modelContext.callTool('add_todo', { text: 'Tea' });
      await document.modelContext.callTool('add_todo', {});
      await document.modelContext.callTool('echo', {});
    });
    await button(page, /^Agent tools/).click();
    const todo = await card(page, 'add_todo');
    await field(todo, 'text').fill('Tea');
    await run(todo);
    await run(await card(page, 'echo'));
    assert.deepEqual(await log(page, 5), [
      ['echo', 'you', 'ok', '{}', '{}'],
      ['add_todo', 'you', 'ok', '{"text": "Tea"}', '{"todos": 2}'],
      ['echo', 'an agent', 'called'],
      ['add_todo', 'an agent', 'invalid_input', '{}', 'text: is required, and must be a string'],
      ['add_todo', 'an agent', 'ok', '{"text": "Tea"}', '{"todos": 1}'],
    ]);
    await button(page, 'Clear').click();
    assert.deepEqual(await log(page, 0), []);
  });

  it('keeps the newest hundred calls, and cuts a huge result', async (t) => {
    const page = await opened(t);
    await page.evaluate(async () => {
      await document.modelContext.registerTool({ name: 'huge', description: 'Big.', execute: () => ['é'.repeat(1_000_000)] });
      for (let n = 1; n <= 105; n++) await document.modelContext.callTool('add_todo', { text: `${n}` });
    });
    const huge = await card(page, 'huge');
    await button(huge, 'Run').click();
    assert.match(await answer(huge), /^\["é{19998}\n… and 980004 more characters$/);
    const rows = await log(page, 100);
    assert.deepEqual([rows[1][3], rows[99][3]], ['{"text": "105"}', '{"text": "7"}']);
  });

  it('cancels a call, shows one that fails, and finishes one whose tool has left', async (t) => {
    const page = await opened(t);
    await page.evaluate(async () => {
      const add = (name, execute) => document.modelContext.registerTool({ name, description: name, execute });
      await add('slow', (_, { signal }) => new Promise(() => (document.title = 'started', signal.onabort = () => (document.title = 'aborted'))));
      await add('refuse', () => ({ isError: true, content: [{ type: 'text', text: 'Not today.' }] }));
      await add('once', async () => {
        document.modelContext.unregisterTool('once');
        await new Promise((resolve) => (globalThis.finish = resolve));
        return { done: true };
      });
    });
    const slow = await card(page, 'slow');
    await start(slow);
    await page.waitForFunction(() => document.title === 'started');
    await button(slow, 'Run').press('Enter');
    await button(slow, 'Cancel').click();
    await answer(slow, 'cancelled');
    await hasFocus(button(slow, 'Run'));
    await page.waitForFunction(() => document.title === 'aborted');

    assert.equal(await run(await card(page, 'refuse'), 'failed'), 'Not today.');

    const once = await card(page, 'once');
    await start(once);
    await once.waitFor({ state: 'detached' });
    await page.evaluate(() => globalThis.finish());
    assert.deepEqual((await log(page, 3))[0], ['once', 'you', 'ok', '{}', '{"done": true}']);
  });

  it('shows markup as text, and survives schemas that make no sense', async (t) => {
    const page = await opened(t);
    const markup = '<img src=x onerror=alert(1)>';
    const properties = { [markup]: { ...text, description: markup }, a: true, b: null, c: { type: 7, enum: {} }, d: { type: 'array', items: [] } };
    await addEcho(page, 'odd', { properties, required: 'a' }, { description: markup, title: markup });
    const odd = await card(page, 'odd');
    await field(odd, markup).fill(markup);
    assert.deepEqual(JSON.parse(await run(odd)), { [markup]: markup });
    assert.equal(await page.locator('img').count(), 0);
  });

  it('works by keyboard alone', async (t) => {
    const page = await app(t);
    const press = async (key, target) => {
      await page.keyboard.press(key);
      await hasFocus(target);
    };
    const todo = inspector(page).locator('[data-tool=add_todo]');
    await press('Tab', button(page, 'Agent tools 1'));
    await press('Enter', inspector(page).locator('.panel'));
    assert.equal(await page.locator('webmcp-inspector[open]').count(), 1);
    for (const name of ['Close the inspector', 'Tools 1', 'Calls 0', 'add_todo']) await press('Tab', button(page, name));
    await press('Tab', field(todo, 'text'));
    await page.keyboard.type('Eggs\n');
    assert.deepEqual(JSON.parse(await answer(todo)), { todos: 1 });
    await press('Escape', button(page, 'Agent tools 1'));
    assert.equal(await page.locator('webmcp-inspector[open]').count(), 0);
  });

  for (const [where, options] of [['on a desktop', {}], ['on a phone in the dark', { ...PHONE, colorScheme: 'dark' }]]) {
    it(`passes axe-core ${where}`, async (t) => {
      const page = await app(t, options);
      await audit(page);
      await button(page, /^Agent tools/).click();
      await run(await card(page, 'add_todo'), 'invalid_input');
      await addEcho(page, 'a_name_that_is_much_longer_than_it_should_be', EVERY_KIND, { annotations: { readOnlyHint: true, consequentialHint: true } });
      const long = await card(page, 'a_name_that_is_much_longer_than_it_should_be');
      await audit(page);
      await run(long);
      await audit(page);
      await log(page, 2);
      await inspector(page).locator('.calls summary').last().click();
      await audit(page);
      const { x, width } = await inspector(page).locator('.panel').boundingBox();
      assert.ok(x >= 0 && x + width <= page.viewportSize().width);
    });
  }
});
