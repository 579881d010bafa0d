// The inspector by keyboard, on a phone and under axe-core.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { addEcho, app, EVERY_KIND } from './inspector-app.mjs';
import { answer, audit, button, card, field, hasFocus, inspector, log, PHONE, run } from './support.mjs';

inModes("the inspector's accessibility", ['polyfill', 'native'], (env) => {
  it('works by keyboard alone', async (t) => {
    const page = await app(t, env);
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
      const page = await app(t, env, options);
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
