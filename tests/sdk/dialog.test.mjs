import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterEach, beforeEach, test } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { SCRIPT_TAG } from '../support/site.mjs';
import { call, DECLINED, dialog, dialogLines, notes, openApp, press } from './support.mjs';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

inModes('the dialog', ['polyfill'], (env) => {
  let page;
  beforeEach(async () => (page = await openApp(env, 'javascript')));
  afterEach(() => page.close());

  /** Resolves, with the pending result, once the dialog is open. */
  async function ask(input = { amount: 1 }) {
    const result = call(page, 'pay', input);
    await dialog(page).waitFor();
    return { result };
  }

  test('its host names the tool, only while it is open', async () => {
    const { result } = await ask();
    assert.equal(await page.getAttribute('[data-webmcp-confirm]', 'data-webmcp-confirm'), 'pay');
    await press(page, 'no');
    await result;
    assert.equal(await page.locator('[data-webmcp-confirm]').count(), 0);
  });

  for (const key of ['Enter', 'Space', 'Escape']) {
    test(`${key} at once declines, and the focus goes back`, async () => {
      await page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
      const { result } = await ask();
      assert.equal(await dialog(page).evaluate((it) => it.matches(':modal')), true);
      await page.keyboard.press(key);
      assert.deepEqual(await result, DECLINED);
      assert.equal(await page.evaluate(() => document.activeElement.localName), 'input');
    });
  }

  test('a script cannot say yes', async () => {
    const { result } = await ask();
    await page.locator('[part~=yes]:not([aria-disabled])').evaluate((yes) => {
      yes.click();
      yes.dispatchEvent(new MouseEvent('click', { detail: 1 }));
      yes.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
      const label = yes.parentNode.appendChild(document.createElement('label'));
      label.append(yes);
      label.click();
      yes.closest('dialog').close('yes');
    });
    assert.deepEqual([await result, await notes(page)], [DECLINED, []]);
  });

  test('a click that lands as it opens is not a yes', async () => {
    await page.evaluate(() => (globalThis.setTimeout = () => {}));
    const { result } = await ask();
    await page.locator('[part~=yes]').click({ force: true });
    await press(page, 'no');
    assert.deepEqual(await result, DECLINED);
  });

  test('removing it declines', async () => {
    const { result } = await ask();
    await page.evaluate(() => document.querySelector('[data-webmcp-confirm]').remove());
    assert.deepEqual(await result, DECLINED);
  });

  test('where it cannot be shown, nothing runs', async () => {
    await page.evaluate(() => delete HTMLDialogElement.prototype.showModal);
    const { code, content } = await call(page, 'pay', { amount: 1 });
    assert.deepEqual([code, await notes(page)], ['declined', []]);
    assert.match(content[0].text, /could not be asked/);
    assert.equal(await page.locator('[data-webmcp-confirm]').count(), 0);
  });

  test('a hidden frame cannot ask', async () => {
    const host = await env.show(`<iframe hidden src="${env.site.page(SCRIPT_TAG)}"></iframe>`);
    const result = await host.frames()[1].evaluate(async () => {
      await webmcp.register({ name: 'pay', description: 'Pay.', confirm: true, execute: () => 'paid' });
      return document.modelContext.callTool('pay');
    });
    assert.equal(result.code, 'declined');
    await host.close();
  });

  test('shows all of a long input, in the order it is written', async () => {
    const to = `\u202Eevil${' and more'.repeat(2000)} end`;
    const { result } = await ask({ amount: 1, to, nested: { list: [true, {}] } });
    assert.deepEqual((await dialogLines(page)).slice(5, -2), ['to', to.replace('\u202E', '\uFFFD'), 'nested.list[0]', 'true', 'nested.list[1]', '{}']);
    const button = await page.locator('[part~=no]').boundingBox();
    assert.ok(button.y + button.height <= page.viewportSize().height);
    await press(page, 'no');
    await result;
    const many = { amount: 1, list: Array.from({ length: 300 }, (_, index) => index) };
    const second = await ask(many);
    assert.ok((await dialogLines(page)).includes(JSON.stringify(many)));
    await press(page, 'no');
    await second.result;
  });

  for (const colorScheme of ['light', 'dark']) {
    test(`axe finds nothing in ${colorScheme}`, async () => {
      await page.emulateMedia({ colorScheme });
      const { result } = await ask({ amount: 1, to: 'Ada' });
      await page.locator('[part~=yes]:not([aria-disabled])').waitFor();
      await page.evaluate(AXE);
      const { violations } = await page.evaluate(() => globalThis.axe.run('[data-webmcp-confirm]'));
      assert.deepEqual(violations, []);
      await press(page, 'no');
      await result;
    });
  }

  test('a site can word and theme it, and cannot hide it by accident', async () => {
    await page.evaluate(async () => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync('div { display: none } :root { --webmcp-accent: rgb(1, 2, 3) } [data-webmcp-confirm]::part(title) { font-size: 30px }');
      document.adoptedStyleSheets = [sheet];
      await webmcp.configure({ dialog: { title: '{tool} ?', note: 'Un agent demande', yes: 'Oui', no: 'Non' } });
    });
    const { result } = await ask();
    assert.deepEqual(await dialogLines(page), ['Un agent demande', 'Pay ?', 'Send money.', 'amount', '1', 'Non', 'Oui']);
    const style = (part, name) => page.locator(`[part~=${part}]`).evaluate((it, name) => getComputedStyle(it)[name], name);
    assert.deepEqual([await style('yes', 'backgroundColor'), await style('title', 'fontSize')], ['rgb(1, 2, 3)', '30px']);
    await press(page, 'yes');
    assert.equal(await result, 1);
  });

  test('a replacement approves only with true', async () => {
    const { outcomes, question } = await page.evaluate(async () => {
      const found = { outcomes: [] };
      for (const answer of [() => true, async () => true, () => 'no', () => false, () => {}, () => null.broken]) {
        await webmcp.configure({ dialog: { ask: (question) => ((found.question = question), answer()) } });
        const result = await globalThis.call('pay', { amount: 1 });
        found.outcomes.push(result.code ?? result);
      }
      return found;
    });
    assert.deepEqual(outcomes, [1, 1, 'declined', 'declined', 'declined', 'declined']);
    assert.deepEqual(question, { tool: 'pay', title: 'Allow “Pay”?', message: 'Send money.', details: [['amount', '1']], yes: 'Allow', no: 'Don’t allow' });
  });

  test('a replacement’s yes after the call was cancelled runs nothing', async () => {
    const outcome = await page.evaluate(async () => {
      const controller = new AbortController();
      const ask = (_, { signal }) => new Promise((resolve) => (signal.addEventListener('abort', () => resolve(true)), controller.abort()));
      await webmcp.configure({ dialog: { ask } });
      const logged = new Promise((resolve) => webmcp.onCall(resolve));
      await globalThis.call('pay', { amount: 1 }, { signal: controller.signal }).catch(() => {});
      return (await logged).outcome;
    });
    assert.deepEqual([outcome, await notes(page)], ['cancelled', []]);
  });
});
