/* global names, show, text */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, beforeEach, describe, test } from 'node:test';
import { call, DECLINED, dialog, dialogLines, failure, press, until, WITHDRAWN } from '../sdk/support.mjs';
import { inModes } from '../support/browser.mjs';
import { SCRIPT_TAG } from '../support/site.mjs';
import { FRAMEWORKS } from './frameworks.mjs';

const AMOUNT = JSON.stringify({ type: 'object', properties: { amount: { type: 'integer', maximum: 9 } } });

inModes('a tool in a component', ['polyfill', 'native'], (env) => {
  for (const [framework, serve] of Object.entries(FRAMEWORKS)) describe(framework, () => behaviours(env, serve));
});

function behaviours(env, serve) {
  let page;
  const render = (...probes) => page.evaluate((probes) => show(...probes), probes);
  const shows = (id, expected) =>
    until(page, ([id, expected]) => text(id) === expected, [id, expected]).catch(async () => assert.equal(await page.evaluate((id) => text(id), id), expected));
  const global = (name) => page.evaluate((name) => globalThis[name], name);
  const listed = (member) => page.evaluate(async (member) => (await document.modelContext.getTools())[0]?.[member], member);

  /** Renders one probe, and waits until its tool is listed. */
  async function mount(probe) {
    await render(probe);
    await shows(probe.id, `${probe.value ?? 0} true false none`);
    await shows('tools', probe.name ?? probe.id);
  }

  /** Starts a call of a consequential tool, and waits for its question. */
  async function ask(name, input) {
    const result = call(page, name, input);
    await dialog(page).waitFor();
    return { result };
  }

  // `before` would also build the rows that a name pattern leaves out.
  beforeEach(async () => {
    if (page) return;
    const shared = env.site.file('/page.js', readFileSync(join(import.meta.dirname, 'page.js')));
    page = await env.show(`<title>Hooks</title><script src="${shared}"></script><body>${await serve(env.site)}`);
    await until(page, () => !!globalThis.drive && text('tools') === '' && !!document.modelContext);
    await page.evaluate(() => document.modelContext.addEventListener('toolchange', () => globalThis.changes++));
  });
  afterEach(async () => {
    await page.evaluate(() => (globalThis.reset(), show()));
    await shows('tools', '');
    assert.deepEqual(page.problems.splice(0), []);
  });
  after(() => page?.close());

  test('mounting registers the tool once, and unmounting unregisters it', async () => {
    await page.evaluate(() => globalThis.reset());
    await mount({ id: 'count', value: 7 });
    assert.equal(await call(page, 'count'), 7);
    assert.equal(await global('changes'), 1);
    await render();
    await shows('tools', '');
    assert.deepEqual(await page.evaluate(() => names()), []);
  });

  test('a plain render fires no toolchange, and the newest closure runs', async () => {
    await mount({ id: 'count' });
    await call(page, 'count');
    await page.evaluate(() => globalThis.reset());
    await render({ id: 'count', value: 2 });
    await shows('count', '2 true false none');
    assert.equal(await call(page, 'count'), 2);
    assert.equal(await global('changes'), 0);
  });

  test('a new name, description, schema or hint is registered', async () => {
    const probe = { id: 'count' };
    await mount(probe);
    await mount(Object.assign(probe, { name: 'tally', value: 1 }));
    await render(Object.assign(probe, { description: 'Reworded.' }));
    await until(page, async () => (await document.modelContext.getTools())[0]?.description === 'Reworded.');
    await render(Object.assign(probe, { schema: AMOUNT }));
    await until(page, async () => !!(await document.modelContext.getTools())[0]?.inputSchema.properties.amount);
    assert.deepEqual(await call(page, 'tally', { amount: 10 }), failure('invalid_input', 'amount: must be at most 9'));
    await render(Object.assign(probe, { asks: true }));
    await until(page, async () => (await document.modelContext.getTools())[0]?.annotations?.consequentialHint);
    assert.equal(await listed('description'), 'Reworded.');
  });

  test('a tool can be switched off and on', async () => {
    await mount({ id: 'count' });
    await render({ id: 'count', on: false });
    await shows('tools', '');
    await shows('count', '0 false false none');
    await mount({ id: 'count' });
  });

  test('a remount keeps the name', async () => {
    await mount({ id: 'old', name: 'count' });
    await mount({ id: 'new', name: 'count', value: 1 });
    assert.equal(await call(page, 'count'), 1);
  });

  test('a component takes over a name when its holder leaves, with its newest closure', async () => {
    const holder = { id: 'old', name: 'twin' };
    await mount(holder);
    await render(holder, { id: 'new', name: 'twin', value: 1 });
    await shows('new', '1 false false unavailable');
    await render(holder, { id: 'new', name: 'twin', value: 2 });
    await shows('new', '2 false false unavailable');
    assert.equal(await call(page, 'twin'), 0);
    await mount({ id: 'new', name: 'twin', value: 2 });
    assert.equal(await call(page, 'twin'), 2);
  });

  test('the state says why the last call failed, by the time that the agent knows', async () => {
    await mount({ id: 'count' });
    const found = await page.evaluate(async () => {
      globalThis.onWork = () => Promise.reject(Object.assign(Error('None left.'), { code: 'sold_out' }));
      const failed = [await globalThis.call('count'), text('count')];
      globalThis.reset();
      return [...failed, await globalThis.call('count'), text('count')];
    });
    assert.deepEqual(found, [failure('sold_out', 'None left.'), '0 true false sold_out', 0, '0 true false none']);
  });

  test('a tool is running until the last of its calls has ended', async () => {
    await mount({ id: 'count' });
    await page.evaluate(() => {
      globalThis.ends = [];
      globalThis.onWork = () => new Promise((resolve) => globalThis.ends.push(resolve));
    });
    const results = [call(page, 'count'), call(page, 'count')];
    await until(page, () => globalThis.ends.length === 2);
    await page.evaluate(() => globalThis.ends[0]());
    await Promise.race(results);
    assert.equal(await page.textContent('#count'), '0 true true none');
    await page.evaluate(() => globalThis.ends[1]());
    await Promise.all(results);
    assert.equal(await page.textContent('#count'), '0 true false none');
  });

  test('a result waits for the render that it caused, so the next call sees the new state', async () => {
    await mount({ id: 'count' });
    const found = await page.evaluate(async () => {
      globalThis.onWork = () => show({ id: 'count', value: globalThis.runs.at(-1) + 1 });
      return [await globalThis.call('count'), text('count'), await globalThis.call('count'), await globalThis.call('count')];
    });
    assert.deepEqual(found, [0, '1 true false none', 1, 2]);
  });

  for (const pauses of [false, true]) {
    test(`a tool that unmounts its component ${pauses ? 'in mid-run' : 'as it ends'} returns, with the tools of later effects listed`, async () => {
      await mount({ id: 'enter', value: 9 });
      const found = await page.evaluate(async (pauses) => {
        globalThis.onWork = async () => {
          show({ id: 'look', on: false, value: 1 });
          while (pauses && text('enter')) await new Promise((resolve) => setTimeout(resolve));
        };
        // The tool comes two renders later, and each is slow enough for a framework to yield to the browser.
        globalThis.onEffect = (value) => {
          for (const end = performance.now() + 20; performance.now() < end; );
          if (value < 3) show({ id: 'look', on: value === 2, value: value + 1 });
        };
        return [await globalThis.call('enter'), await names()];
      }, pauses);
      assert.deepEqual(found, [9, ['look']]);
    });
  }

  test('a consequential tool shows its input, and runs only after a yes', async () => {
    await mount({ id: 'spend', asks: true, schema: AMOUNT });
    assert.equal((await call(page, 'spend', { amount: 5, Total: '$0' })).code, 'invalid_input');
    const { result } = await ask('spend', { amount: 5 });
    await until(page, () => text('spend').startsWith('0 true true'));
    assert.ok((await dialogLines(page)).includes('5'));
    await press(page, 'no');
    assert.deepEqual(await result, DECLINED);
    assert.equal(await page.textContent('#spend'), '0 true false declined');
    assert.deepEqual(await global('runs'), []);
  });

  test('a yes runs the closure that asked, and a call that waited its turn gets the closure of that time', async () => {
    await mount({ id: 'spend', asks: true });
    const [first, second] = [await ask('spend'), await ask('spend')];
    await render({ id: 'spend', asks: true, value: 1 });
    await shows('spend', '1 true true none');
    await press(page, 'yes');
    assert.equal(await first.result, 0);
    await press(page, 'yes');
    assert.equal(await second.result, 1);
  });

  const endings = {
    unmounting: [],
    'a remount': [{ id: 'other', name: 'spend', asks: true }],
    'switching off': [{ id: 'spend', asks: true, on: false }],
    'a new description': [{ id: 'spend', asks: true, description: 'Reworded.' }],
  };
  for (const [ending, probes] of Object.entries(endings)) {
    test(`${ending} closes the question, and nothing runs`, async () => {
      await mount({ id: 'spend', asks: true });
      const { result } = await ask('spend');
      await render(...probes);
      assert.deepEqual(await result, WITHDRAWN);
      await dialog(page).waitFor({ state: 'hidden' });
      assert.deepEqual(await global('runs'), []);
    });
  }

  test('a cancelled call closes its question, and the tool stops running', async () => {
    await mount({ id: 'spend', asks: true });
    await page.evaluate(() => void globalThis.call('spend', {}, { signal: (globalThis.caller = new AbortController()).signal }).catch(() => {}));
    await dialog(page).waitFor();
    await page.evaluate(() => globalThis.caller.abort());
    await shows('spend', '0 true false cancelled');
    await dialog(page).waitFor({ state: 'hidden' });
    assert.deepEqual(await global('runs'), []);
  });

  test('the live list has anyone’s tools, by name, and drops those of a frame that is removed or navigates', async () => {
    await mount({ id: 'count' });
    const framed = env.site.page(`${SCRIPT_TAG}<script>document.modelContext.registerTool({ name: 'aside', description: 'In a frame.', execute() {} })</script>`);
    for (const leave of [(frame) => frame.remove(), (frame) => void (frame.src = 'about:blank')]) {
      const frame = await page.evaluateHandle((src) => document.body.appendChild(Object.assign(document.createElement('iframe'), { src })), framed);
      await shows('tools', 'aside count');
      await frame.evaluate(leave);
      await shows('tools', 'count');
    }
  });
}
