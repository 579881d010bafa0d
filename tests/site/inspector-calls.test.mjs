// Running a tool from the inspector's form, and the log of calls.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { addEcho, app, EVERY_KIND, opened } from './inspector-app.mjs';
import { answer, button, card, field, hasFocus, log, PHONE, run, start } from './support.mjs';

inModes("the inspector's calls", ['polyfill', 'native'], (env) => {
  it('sends each kind of field as its type, and leaves out empty ones', async (t) => {
    const page = await opened(t, env);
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
    const page = await opened(t, env);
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
    const page = await opened(t, env);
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
    assert.match(await todo.getByRole('alert').textContent(), /cannot hold “text”/);
    assert.equal(await raw.inputValue(), '{"text": 7}');
    await button(todo, 'Discard the JSON').click();
    assert.deepEqual(JSON.parse(await run(todo)), { todos: 1 });
    assert.deepEqual(await page.locator('main > ul li').allTextContents(), ['Milk']);

    await addEcho(page, 'either', { type: 'object', oneOf: [{ required: ['a'] }, { required: ['b'] }] });
    const either = await card(page, 'either');
    await either.getByRole('textbox', { name: 'Input as JSON' }).fill('{"b": null}');
    assert.deepEqual(JSON.parse(await run(either)), { b: null });
  });

  for (const [where, options] of [['desktop', {}], ['phone', PHONE]]) {
    it(`takes JSON edits back to the form, runs once for a double click, and drops an old result, on a ${where}`, async (t) => {
      const page = await opened(t, env, options);
      await addEcho(page, 'echo', EVERY_KIND);
      const echo = await card(page, 'echo');
      const input = { text: 'Tea', count: 3, gift: false, size: '', day: '2027-03-01', extras: ['bow', 'box'], tags: ['a', 'b'], to: { city: 'Oslo' }, free: { a: [1] } };
      await field(echo, 'price').fill('5');
      await button(echo, 'Edit as JSON').click();
      await echo.getByRole('textbox', { name: 'Input as JSON' }).fill(JSON.stringify(input));
      await button(echo, 'Back to the form').click();
      assert.equal(await field(echo, 'city').inputValue(), 'Oslo');
      await button(echo, 'Run').dblclick({ delay: 60 });
      assert.deepEqual(JSON.parse(await answer(echo)), input);

      await field(echo, 'price').fill('cheap');
      await button(echo, 'Run').click();
      await echo.getByRole('alert').waitFor();
      assert.equal(await echo.locator('.answer pre').count(), 0);
      await button(page, 'Calls 1').waitFor();
    });
  }

  it('cancels a call, shows one that fails, and finishes one whose tool has left', async (t) => {
    const page = await opened(t, env);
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

  it('logs each call once, whoever made it, from before it is opened', async (t) => {
    const page = await app(t, env);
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
      ['echo', 'an agent', 'ok', '{}', '{}'],
      ['add_todo', 'an agent', 'invalid_input', '{}', 'text: is required, and must be a string'],
      ['add_todo', 'an agent', 'ok', '{"text": "Tea"}', '{"todos": 1}'],
    ]);
    await button(page, 'Clear').click();
    assert.deepEqual(await log(page, 0), []);
  });

  it('keeps the newest hundred calls, and cuts a huge result', async (t) => {
    const page = await opened(t, env);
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
});
