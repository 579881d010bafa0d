// The inspector as a lazy part: `webmcp.inspect()` and `webmcp-wasm/inspector`, on pages that know nothing of it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { build } from 'esbuild';
import { STRICT } from '../sdk/support.mjs';
import { inModes } from '../support/browser.mjs';
import { DIST, ROOT, SCRIPT_TAG } from '../support/site.mjs';
import { audit, button, card, field, inspector, log, run, visit } from './support.mjs';

const HEAD = '<html lang="en"><title>Page</title><meta name="viewport" content="width=device-width">';

const addDouble = (page) =>
  page.evaluate(() =>
    document.modelContext.registerTool({ name: 'double', description: 'Double.', inputSchema: { type: 'object', properties: { n: { type: 'number' } } }, execute: ({ n }) => ({ n: n * 2 }) }),
  );

async function assertDoubles(page) {
  const double = await card(page, 'double');
  await field(double, 'n').fill('21');
  assert.deepEqual(JSON.parse(await run(double)), { n: 42 });
}

inModes('the inspector on any page', ['polyfill', 'native', 'no-wasm'], (env) => {
  const show = (t, body, headers) => visit(t, env, env.site.page(`${HEAD}${SCRIPT_TAG}<body>${body}`, headers));
  const inspect = (page, options) => page.evaluate(async (options) => void (globalThis.removeInspector = await webmcp.inspect(options)), options);

  it('is fetched only when asked for, runs a tool under a strict policy, and goes away', async (t) => {
    const page = await show(t, '<main><h1>Page</h1></main>', STRICT);
    const fetched = () => env.site.requests.filter((path) => path.includes('inspector')).map((path) => path.split('.')[2]);
    await addDouble(page);
    await page.evaluate(() => document.modelContext.callTool('double', { n: 1 }));
    assert.deepEqual(fetched(), []);
    const before = await page.content();

    await inspect(page);
    await assertDoubles(page);
    assert.deepEqual(fetched(), [env.mode === 'no-wasm' ? 'plain' : 'wasm']);
    await inspect(page, { open: false });
    await button(page, 'Agent tools 1').waitFor();
    assert.equal(await page.locator('webmcp-inspector').count(), 1);

    await page.evaluate('removeInspector(), removeInspector()');
    assert.equal(await page.content(), before);
    assert.deepEqual(await page.evaluate(() => document.modelContext.callTool('double', { n: 2 })), { n: 4 });
  });

  if (env.mode === 'no-wasm') return;

  it("shows why a tool failed, to the person and not to the caller, and an agent's calls", async (t) => {
    const frame = env.site.page(`${SCRIPT_TAG}<script>document.modelContext.registerTool({ name: 'framed', description: 'd', execute() { throw { status: 503 } } })</script>`);
    const page = await show(t, `<form toolname="send" tooldescription="d" toolautosubmit onsubmit="event.preventDefault(); event.respondWith(Promise.reject(Error('No post today')))"></form><iframe src="${frame}"></iframe>`);
    await page.evaluate(async () => {
      const add = (name, execute) => document.modelContext.registerTool({ name, description: 'd', execute });
      await add('throws', ({ id = 0 }) => { throw RangeError(`No order ${id}`) });
      await add('circular', async () => ((it) => (it.self = it))({}));
      await add('lazy', () => ({ then: (resolve) => resolve({ runs: (globalThis.runs = (globalThis.runs ?? 0) + 1) }) }));
    });
    await inspect(page);
    const causes = { throws: /^RangeError: No order 0\n +at (?![^]*\/webmcp\.)/, circular: /^Its result is not JSON.*circular/, send: /^Error: No post today/, framed: /^{\s+"status": 503\s+}$/ };
    for (const [name, cause] of Object.entries(causes)) {
      const tool = await card(page, name);
      await run(tool, 'rejected');
      assert.match(await tool.locator('.cause').textContent(), cause);
    }

    const call = (name, input) => page.evaluate(([name, input]) => document.modelContext.callTool(name, input).catch(String), [name, input]);
    assert.doesNotMatch(await call('throws', { id: 7 }), /No order/);
    await call('send', {});
    assert.deepEqual(await call('lazy', {}), { runs: 1 });
    const [lazy, send, throws] = await log(page, 7);
    assert.deepEqual(lazy, ['lazy', 'an agent', 'ok', '{}', '{"runs": 1}']);
    assert.match(send.join('|'), /^send\|an agent\|rejected\|.*\|Error: No post today/);
    assert.match(throws.join('|'), /^throws\|an agent\|rejected\|{"id": 7}\|.*\|RangeError: No order 7/);
    // Chromium itself writes each of the six failures to the console.
    if (env.mode === 'native') assert.equal(page.problems.splice(0).length, 6);
  });

  it('says why each form is not listed, until it is', async (t) => {
    const page = await show(t, `<form toolname="good" tooldescription=""><input name="matches"><input name="shadowRoot"></form><form toolname="good" tooldescription=""></form>
      <form id="late" toolname="late"><input name="getAttribute"></form><form tooldescription="d"></form><form></form>
      <p><template shadowrootmode="open"><form toolname="two words" tooldescription="d"></form></template></p>`);
    await inspect(page);
    // The fields shadow members that Playwright's locators by role need.
    const reasons = page.locator('.unlisted .advice');
    await reasons.getByText('took that name').waitFor();
    const [taken, undescribed, nameless, invalid, ...rest] = await reasons.allTextContents();
    assert.deepEqual([taken, undescribed, nameless, rest], [
      'The form “good” is no tool: another tool or form took that name first.',
      'The form “late” is no tool: it needs a tooldescription.',
      'A form with a tooldescription is no tool: it needs a toolname.',
      [],
    ]);
    assert.match(invalid, /^The form “two words” is no tool: the API says “.*name/);

    await page.evaluate(() => document.querySelector('#late').setAttribute('tooldescription', 'd'));
    await reasons.getByText('“late”').waitFor({ state: 'detached' });
    await page.locator('[data-tool=late]').waitFor();
  });

  if (env.mode === 'native') return;

  it("leaves the page's layout, focus and keys alone, and takes none of its styles", async (t) => {
    const style = `<style>html, body { display: grid; gap: 40px; text-transform: uppercase; letter-spacing: 4px; direction: rtl } * { margin: 9px; min-height: 20px }
      :not(:defined) { visibility: hidden } body > :last-child { padding: 30px } main { position: relative; z-index: 99999; background: #fff; height: 150vh }</style>`;
    const page = await show(t, `${style}<main><h1>Page</h1><input aria-label="Search"></main><script>heard = []; onkeydown = onclick = ({ type }) => heard.push(type)</script>`);
    await addDouble(page);
    await page.getByLabel('Search').focus();
    const state = () => page.evaluate(() => JSON.stringify([scrollY, document.activeElement.localName, ...[...document.querySelectorAll('html, body, body *')].map((it) => it.getBoundingClientRect())]));
    const before = await state();
    await inspect(page);
    await inspector(page).locator('[data-tool]').waitFor();
    assert.equal(await state(), before);

    await assertDoubles(page);
    await page.keyboard.press('/');
    assert.deepEqual(await page.evaluate('heard'), []);
    const looks = await inspector(page).locator('h2').evaluate((title) => ['text-transform', 'letter-spacing', 'direction'].map((name) => getComputedStyle(title).getPropertyValue(name)));
    assert.deepEqual(looks, ['none', 'normal', 'ltr']);
  });

  it('comes from npm, into an element', async (t) => {
    const contents = "import { inspect } from 'webmcp-wasm/inspector'; globalThis.inspect = inspect;";
    const { outputFiles } = await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, write: false });
    const page = await visit(t, env, env.site.page(`${HEAD}<script src="${env.site.file('/bundle.js', outputFiles[0].text)}"></script><main><h1>Page</h1></main>`));
    assert.equal(await page.evaluate('inspect({ into: null }).catch(String)'), 'TypeError: into must be an element');
    await page.evaluate('inspect({ into: document.querySelector("main") }).then(() => {})');
    await addDouble(page);
    await assertDoubles(page);
    assert.equal(await page.locator('main webmcp-inspector .inline').count(), 1);
    await audit(page);
    assert.equal((await (await import(join(DIST, 'inspector.js'))).inspect())(), undefined, 'on a server it does nothing');
  });

  it('is not in webmcp.full.js, which fetches it', async (t) => {
    assert.ok(!readFileSync(join(DIST, 'webmcp.full.js'), 'utf8').includes('WebMCP inspector'));
    const page = await visit(t, env, env.site.page(`${HEAD}<script src="/dist/webmcp.full.js"></script><body>`));
    await addDouble(page);
    await inspect(page);
    await assertDoubles(page);
  });
});
