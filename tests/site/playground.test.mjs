// The playground, on a host that only serves files.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { startShop } from '../support/shop.mjs';
import { answer, audit, button, card, field, host, inspector, PHONE, run, SITE, start, visit } from './support.mjs';

const preview = (page) => page.frameLocator('iframe');
const editor = (page) => page.getByRole('textbox', { name: 'The page’s code' });
const codeIn = (page) => page.locator('#code').evaluate(({ code }) => code);

async function type(page, code) {
  await editor(page).press('ControlOrMeta+A');
  await page.keyboard.insertText(code);
}

async function edit(page, from, to) {
  const code = await codeIn(page);
  assert.ok(code.includes(from));
  await type(page, code.replace(from, to));
}

const onScreen = (page) => page.waitForFunction(() => {
  const { top, bottom } = document.querySelector('iframe').getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight + 1;
});

inModes('the playground', ['polyfill', 'native'], (env) => {
  const url = host({ anywhere: SITE });
  async function playground(t, sample, options) {
    const page = await visit(t, env, url('/anywhere/playground/'), options);
    await card(page, 'add_book');
    if (sample) await button(page, sample).click();
    return page;
  }

  it('runs a script tool, and checks its input', async (t) => {
    const page = await playground(t);
    await inspector(page).getByText(env.mode === 'native' ? 'Native' : 'Polyfilled', { exact: true }).waitFor();
    const tool = await card(page, 'add_book');
    await field(tool, 'title').fill('Emma');
    await field(tool, 'copies').fill('99');
    assert.equal(await run(tool, 'invalid_input'), 'copies: must be at most 10');
    await field(tool, 'copies').fill('2');
    assert.deepEqual(JSON.parse(await run(tool)), { books: 2 });
    await preview(page).getByText('2 × Emma (paperback)').waitFor();
  });

  it('swaps the tools for edited ones, and keeps the edit through a switch, a reload and a reset', async (t) => {
    const page = await playground(t);
    await edit(page, 'add_book', 'shelve');
    await editor(page).press('Control+Enter');
    const tool = await card(page, 'shelve');
    await button(page, 'Tools 1').waitFor();
    await field(tool, 'title').fill('Emma');
    assert.deepEqual(JSON.parse(await run(tool)), { books: 2 });

    await button(page, 'Ask first').click();
    await card(page, 'send_money');
    await button(page, 'Script tool').click();
    assert.equal(await (await card(page, 'shelve')).locator('.answer pre').count(), 0, 'the new page has no result yet');
    await page.getByText('The page runs this code.').waitFor();

    await page.reload();
    await card(page, 'add_book');
    await page.getByText('Edited.').waitFor();
    await button(page, 'Apply').click();
    await card(page, 'shelve');
    await button(page, 'Reset').dblclick();
    await card(page, 'add_book');
    assert.doesNotMatch(await codeIn(page), /shelve/);
    await button(page, 'Undo reset').click();
    assert.match(await codeIn(page), /shelve/);
  });

  it('makes a tool of an edited form', async (t) => {
    const page = await playground(t, 'Tool form');
    await card(page, 'book_table');
    await edit(page, '<button>', '<label>Cake <input type="checkbox" name="cake"></label><button>');
    await button(page, 'Apply').click();
    await field(inspector(page), 'cake').selectOption('true');
    const tool = await card(page, 'book_table');
    await field(tool, 'name').fill('Ada');
    await field(tool, 'seating').selectOption({ label: 'On the terrace (terrace)' });
    assert.deepEqual(JSON.parse(await run(tool)), { booked: { name: 'Ada', guests: '2', seating: 'terrace', cake: 'on' } });
    await preview(page).getByText('Booked for Ada.').waitFor();

    await preview(page).locator('form:invalid').waitFor();
    await field(tool, 'name').clear();
    await run(tool, 'rejected');
    await field(tool, 'name').fill('Bo');
    for (const name of ['seating', 'cake']) await field(tool, name).selectOption('');
    assert.deepEqual(JSON.parse(await run(tool)), { booked: { name: 'Bo', guests: '2', seating: 'inside' } });
  });

  it('waits for the person to submit a form without toolautosubmit', async (t) => {
    const page = await playground(t, 'Tool form');
    await card(page, 'book_table');
    await edit(page, '"Book a table." toolautosubmit', '"Ask to book."');
    await button(page, 'Apply').click();
    await inspector(page).locator('.description', { hasText: 'Ask to book.' }).waitFor();
    const tool = await card(page, 'book_table');
    await field(tool, 'name').fill('Ada');
    await start(tool);
    await preview(page).locator('form:has(:focus):valid').getByRole('button', { name: 'Book' }).click();
    assert.equal(JSON.parse(await answer(tool)).booked.name, 'Ada');
  });

  it('asks before a consequential tool', async (t) => {
    const page = await playground(t, 'Ask first', PHONE);
    const tool = await card(page, 'send_money');
    await field(tool, 'to').fill('Ada');
    await field(tool, 'dollars').fill('20');
    for (const [part, outcome, balance] of [['no', 'declined', '50'], ['yes', 'ok', '30']]) {
      await start(tool);
      await preview(page).getByText('Send $20 to Ada?').waitFor();
      await onScreen(page);
      await preview(page).locator(`[part~=${part}]`).click();
      await answer(tool, outcome);
      assert.equal(await preview(page).locator('output').textContent(), balance);
    }
  });

  it('runs tools of the standard API', async (t) => {
    const page = await playground(t, 'Standard API');
    const post = await card(page, 'post_notice');
    await field(post, 'text').fill('Open late');
    await run(post);
    assert.deepEqual(JSON.parse(await run(await card(page, 'read_notice'))), { text: 'Open late' });
  });

  it("shows the mistakes in a visitor's code, on screen", async (t) => {
    const page = await playground(t, undefined, PHONE);
    const mistake = (hasText) => preview(page).getByRole('alert').filter({ hasText }).waitFor();
    const apply = (code) => type(page, code).then(() => button(page, 'Apply').click());
    for (const [code, message] of [
      ['<p>\n<script>\nconst = 1;</script>', /^Line 3: SyntaxError/],
      ['<script>webmcp.register({ name: "a b", description: "x", execute() {} })</script>', /name/i],
      ['<form></form><script>document.forms[0].requestSubmit()</script>', /nowhere to go/],
      ['<p>\n<script>\nlet open;', /ends inside a <script>/],
    ]) {
      await apply(code);
      await mistake(message);
      await page.getByText('Something went wrong.').waitFor();
      await onScreen(page);
    }
    assert.deepEqual(await page.locator('.cm-lineNumbers .cm-gutterElement:visible').allTextContents(), ['1', '2', '3']);
    await inspector(page).getByText('This page offers no tools.').waitFor();

    await apply('<form toolname="book a table" tooldescription="Book."></form><form toolname="book"></form>');
    for (const reason of [/“book a table” is no tool: the API says .*name/i, /“book” is no tool: it needs a tooldescription/]) await inspector(page).getByText(reason).waitFor();

    await apply('<a href="">Home</a> <a href="#end">End</a><script>\ndocument.modelContext.registerTool({ name: "fail", description: "Fail.", execute: () => nothing });</script>');
    await page.getByText('The page runs this code.').waitFor();
    const fail = await card(page, 'fail');
    await run(fail, 'rejected');
    assert.match(await fail.locator('.cause').textContent(), /^ReferenceError: nothing is not defined/);
    await mistake(/^Line 2: ReferenceError/);
    if (env.mode === 'native') assert.match(page.problems.shift(), /^WebMCP tool execution failed/);
    for (const name of ['End', 'Home']) await preview(page).getByRole('link', { name }).click();
    await mistake(/link .* has nowhere to go/);
  });

  for (const [where, options] of [['on a desktop in the dark', { colorScheme: 'dark' }], ['on a phone', PHONE]]) {
    it(`passes axe-core ${where}`, async (t) => {
      const page = await playground(t, undefined, options);
      await run(await card(page, 'add_book'), 'invalid_input');
      await audit(page);
      await button(page, 'Tool form').click();
      await card(page, 'book_table');
      await audit(page);
    });
  }

  it("is linked from the shop, and works under its server's policy", async (t) => {
    const shop = await startShop();
    t.after(() => shop.close());
    const page = await visit(t, env, shop.origin);
    await page.getByRole('link', { name: 'About webmcp-wasm' }).click();
    await page.getByRole('link', { name: 'Try the playground' }).click();
    const tool = await card(page, 'add_book');
    await field(tool, 'title').fill('Emma');
    assert.deepEqual(JSON.parse(await run(tool)), { books: 2 });
  });
});
