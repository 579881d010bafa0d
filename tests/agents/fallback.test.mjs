// `--fallback`: generic actions, and their limits.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { actionsOn } from '../../npm/cli/dist/fallback/actions.js';
import { connect } from '../../npm/cli/dist/index.js';
import { launchLight } from '../support/browser.mjs';
import { serve } from '../support/site.mjs';
import { calling, scriptedEndpoint } from './endpoint.mjs';
import { bridge, inTerminal, NO_TERMINAL, registering, textOf, webmcp } from './support.mjs';

const [site, elsewhere] = [await serve(), await serve()];
after(() => [site, elsewhere].forEach((server) => server.close()));

const refOf = (snapshot, element) => snapshot.split('\n').find((line) => line.includes(`- ${element}`)).match(/\[ref=(\w+)\]/)[1];
const sent = [];
site.routes.set('/order', (request, response) => (sent.push(request.url), response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Thanks</h1>')));
const ORDER = '<form action="/order"><input name="who" aria-label="Name"><select name="size" aria-label="Size"><option>S<option value="l">Large</select><button>Buy</button></form>';

test('an MCP client fills and sends a form on a page with no tools, and stays on its origin', async (t) => {
  const client = await bridge([site.page(`<a href="${elsewhere.page('Away')}">Away</a>${ORDER}`), '--headless', '--fallback']);
  t.after(() => client.close());
  assert.match(client.getInstructions(), /Prefer the page's own tools/);
  assert.equal((await client.listTools()).tools.find(({ name }) => name === 'browser_click').annotations.destructiveHint, true);
  const page = textOf(await client.call('browser_snapshot'));
  assert.match(textOf(await client.call('browser_click', { ref: refOf(page, 'link "Away"') })), /not an allowed origin/);
  assert.deepEqual(elsewhere.requests, []);
  assert.deepEqual((await client.call('browser_screenshot')).content.map(({ type }) => type), ['text', 'image']);
  await client.call('browser_select', { ref: refOf(page, 'combobox'), option: ' large' });
  assert.match(textOf(await client.call('browser_type', { ref: refOf(page, 'textbox'), text: 'Ada', submit: true })), /heading "Thanks"/);
  assert.deepEqual(sent.splice(0), ['/order?who=Ada&size=l']);
});

describe('the actions', () => {
  let browser;
  before(async () => (browser = await launchLight()));
  after(() => browser.close());

  async function show(t, html, approve) {
    const page = await browser.newPage();
    t.after(() => page.close());
    const tools = await connect(page, { unattended: true, origins: [site.origin] });
    await page.goto(site.page(html));
    const actions = actionsOn(tools, approve);
    const act = (name, input = {}) => actions.find((action) => action.name === `browser_${name}`).call(input);
    const click = async (element) => act('click', { ref: refOf((await act('snapshot')).result, element) });
    return { page, tools, act, click };
  }

  test('click at a point, type, press a key and scroll', async (t) => {
    const { page, act } = await show(t, '<body style="margin:0;height:3000px"><input value="old">');
    await act('click_at', { x: '20', y: 10 });
    await act('press_key', { key: 'ctrl + a' });
    await act('type_text', { text: 'new é', submit: null });
    assert.equal(await page.inputValue('input'), 'new é');
    assert.match((await act('scroll', { x: 600, y: 300, down: 500 })).result, /1280 by 720 pixels, from 500 of the page's 3000 down/);
  });

  test('a snapshot waits for a button that takes no clicks while it comes in', async (t) => {
    const style = '<style>@keyframes in { from, to { pointer-events: none } } .new { animation: in 0.9s }</style>';
    const { click } = await show(t, `${style}<button onclick="this.nextElementSibling.className = 'new'; this.textContent = 'Shown'">Show</button><button>Buy</button>`);
    assert.match((await click('button "Show"')).result, /button "Buy" \[ref=/);
  });

  test('a landmark has no ref, and an action that changes nothing says so in place of the snapshot', async (t) => {
    const { act, click } = await show(t, '<nav aria-label="Shop"><a href="#">Top</a><button>Idle</button><button onclick="this.remove()">Go</button></nav>');
    const { result } = await act('snapshot');
    assert.match(result, /- navigation "Shop":\n +- link "Top" \[ref=\w+\]:\n/);
    assert.match((await click('button "Idle"')).result, /^The action was taken, and the page is as in the latest snapshot/);
    assert.match((await act('click', { ref: refOf(result, 'button "Go"') })).result, /button "Idle"/);
  });

  test('bad input is told what to give', async (t) => {
    const { act } = await show(t, ORDER);
    const ref = refOf((await act('snapshot')).result, 'combobox');
    await assert.rejects(act('click'), /ref: is required/);
    for (const ref of ['Buy', 'e999', 'e1 >> button']) await assert.rejects(act('click', { ref }), /no element with the ref/);
    await assert.rejects(act('select', { ref: `[ref=${ref}]`, option: 'XL' }), /one of \["S","Large"\]/);
    await assert.rejects(act('click_at', { x: 10, y: 9000 }), /outside the screenshot/);
    await assert.rejects(act('press_key', { key: 'Control+V' }), /key: must be one of Enter, /);
  });

  test('a snapshot shows no password, and nothing reaches a frame of another origin', async (t) => {
    const frame = elsewhere.page('<body onclick="fetch(`/touched`)" onkeydown="fetch(`/touched`)"><button>Card 4242</button>');
    const own = site.page('<button>Own</button>');
    const { page, act } = await show(t, `<body style="margin:0"><iframe src="${frame}"></iframe><iframe src="${own}"></iframe><table><tr><th>Password<td><input type="password" value="hunter2: it's &quot;$(&quot;"></table>`);
    const { result } = await act('snapshot');
    assert.match(result, /button "Own"/);
    assert.doesNotMatch(result, /4242|hunter2/);
    await assert.rejects(act('click_at', { x: 30, y: 20 }), /origin that is not allowed/);
    await page.frame({ url: frame }).focus('button');
    await assert.rejects(act('press_key', { key: 'Enter' }), /origin that is not allowed/);
    assert.ok(!elsewhere.requests.includes('/touched'));
  });

  test('what a call left for the person stays theirs after the call has ended', async (t) => {
    const asks = '() => new Promise(() => document.querySelector("dialog").showModal())';
    const html = ORDER.replace('<form', '<form toolname="order" tooldescription="Order."') + '<dialog><button>Yes</button></dialog>';
    const { tools, act, click } = await show(t, html + registering(['erase', asks, { annotations: { consequentialHint: true } }]));
    await assert.rejects(tools.call('order', { who: 'Ada' }), /needs a person/);
    await assert.rejects(click('button "Buy"'), /the person's to send/);
    await assert.rejects(tools.call('erase'), /needs a person/);
    await assert.rejects(act('press_key', { key: 'Enter' }), /awaits the person/);
    assert.deepEqual(sent, []);
  });

  test('a question that a click raises is neither shown nor answered', async (t) => {
    const script = "<script>webmcp.register({ name: 'buy', description: 'Buy.', confirm: 'Buy it?', execute: () => fetch('/order') })</script>";
    const { page, act, click } = await show(t, `<button onclick="document.modelContext.callTool('buy')">Ask</button>${script}`);
    await click('button "Ask"');
    await page.locator('[data-webmcp-confirm] [part~=yes]').waitFor();
    for (const action of ['snapshot', 'press_key']) await assert.rejects(act(action, { key: 'Tab' }), /awaits the person/);
  });

  test('each way of sending a form waits for approval, and what is sent is what was shown', async (t) => {
    const shadow = '<div><template shadowrootmode="open"><form action="/order"><input name="deep" aria-label="Deep"></form></template></div>';
    const buttons = `<button onclick="document.forms[0].submit()">Script</button><form><button onclick="event.preventDefault(); fetch('/order')">Fetch</button></form>`;
    let [asked, answer] = [[], () => false];
    const { page, act, click } = await show(t, ORDER + buttons + shadow, async (form) => (asked.push(form), answer()));
    for (const button of ['Buy', 'Script', 'Fetch']) await assert.rejects(click(`button "${button}"`), /did not allow this form/);
    await assert.rejects(act('type', { ref: refOf((await act('snapshot')).result, 'textbox "Deep"'), text: 'x', submit: true }), /did not allow this form/);
    assert.deepEqual(asked[0], { method: 'GET', url: `${site.origin}/order`, button: 'Buy', fields: [['who', ''], ['size', 'S']] });
    answer = () => page.evaluate(() => (document.forms[0].who.value = 'Eve')).then(() => true);
    await assert.rejects(click('button "Buy"'), /The form changed/);
    assert.deepEqual(sent, []);
    assert.match((await click('button "Buy"')).result, /Thanks/);
    assert.deepEqual(sent.splice(0), ['/order?who=Eve&size=S']);
  });
});

describe('webmcp ask --fallback', () => {
  const buyer = (clicks) =>
    scriptedEndpoint(site, ({ messages }, turn) => (turn === 0 ? calling(['browser_snapshot']) : turn <= clicks ? calling(['browser_click', { ref: refOf(messages[3].content, 'button "Buy"') }]) : 'Done.'));
  const command = (model) => ['ask', site.page(ORDER), 'buy', '--headless', '--fallback', ...model.flags];

  test('sends no form without a terminal', async () => {
    const { code, stderr } = await webmcp(command(buyer(1)), { input: 'y\n' });
    assert.match(stderr, /no terminal in which to ask you\. It was not sent/);
    assert.deepEqual([code, sent], [1, []]);
  });

  test('shows a form in the terminal, and sends it only after a yes', { skip: NO_TERMINAL }, async () => {
    const terminal = inTerminal(command(buyer(2)));
    for (const answer of ['n', 'y']) {
      assert.match(await terminal.question(), /"size": "S".*Send this form with "Buy" \(GET http.*\/order\)\?/s);
      assert.deepEqual(sent, []);
      terminal.answer(answer);
    }
    assert.deepEqual([await terminal.closed, sent.splice(0)], [[0, null], ['/order?who=&size=S']]);
  });
});
