// A real window on a virtual display, and a person at it, played over the DevTools protocol.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, before, describe, test } from 'node:test';
import { SCRIPT_TAG, serve } from '../support/site.mjs';
import { assertOneLine, bridge, debuggable, registering, scratchFolder, sitDown, start, textOf, until, webmcp } from './support.mjs';

describe('a visible window', { skip: process.platform !== 'linux' && 'needs Xvfb' }, () => {
  let site, url, display, env, client, person;
  const profile = scratchFolder();

  before(async () => {
    display = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x900x24'], { stdio: ['ignore', 'pipe', 'ignore'] });
    env = { DISPLAY: `:${String(await once(display.stdout, 'data')).trim()}` };
    site = await serve();
    const thanks = site.page('<script type="application/ld+json">{"@type":"Order"}</script>' + registering(['hang', '() => new Promise(() => fetch("/hanging"))']));
    url = site.page(
      `${SCRIPT_TAG}<form toolname="send" tooldescription="Send." action="${thanks}"><input name="q"><button>Send</button></form><a onclick="this.text = confirm('Sure?')" href="#">Erase</a>
      <script>webmcp.register({ name: 'buy', description: 'Buy.', confirm: 'Buy it?', execute: () => 'bought' })</script>` +
        registering(['confirms', '() => confirm("Sure?")'], ['agent', '() => navigator.userAgent'], ['hang', '() => new Promise(() => fetch("/hanging"))']),
    );
    client = await bridge([url, '--fallback', ...debuggable(profile)], { env, isFull: true });
    await client.names();
    person = await sitDown(profile);
  });
  after(async () => {
    await client?.close();
    site.close();
    display.kill();
  });

  test('is what mcp shows by default', async () => {
    assert.doesNotMatch(textOf(await client.call('agent')), /Headless/);
  });

  test("the SDK's question waits for the person, and the client hears why", async () => {
    for (const [button, expected] of [['no', /declin/i], ['yes', /^bought$/]]) {
      let progress;
      const call = client.call('buy', {}, { onprogress: (report) => (progress = report) });
      assert.match((await until(() => progress)).message, /Waiting for the person/);
      for (const action of ['browser_snapshot', 'browser_press_key']) assert.match(textOf(await client.call(action, { key: 'Enter' })), /awaits the person/);
      await person.locator(`[data-webmcp-confirm] [part~=${button}]`).click();
      assert.match(textOf(await call), expected);
    }
  });

  test('confirm() stays open for the person, and the list can be read meanwhile', async () => {
    let progress;
    const [opened, call] = [person.waitForEvent('dialog'), client.call('confirms', {}, { onprogress: (report) => (progress = report) })];
    await until(() => progress);
    assert.ok((await client.names()).includes('confirms'));
    assert.match(textOf(await client.call('browser_screenshot')), /awaits the person/);
    await (await opened).accept();
    assert.equal(textOf(await call), 'true');
  });

  test("a confirm() that an action raises waits for the person", async () => {
    const [, ref] = textOf(await client.call('browser_snapshot')).match(/"Erase" \[ref=(\w+)/);
    const [opened, click] = [person.waitForEvent('dialog'), client.call('browser_click', { ref })];
    await (await opened).dismiss();
    assert.match(textOf(await click), /link "false"/);
  });

  test("a form waits for the person's edits and click", async () => {
    const call = client.call('send', { q: 'agent' });
    await person.waitForFunction(() => document.forms[0].q.value === 'agent');
    assert.match(textOf(await client.call('browser_press_key', { key: 'Enter' })), /awaits the person/);
    await person.fill('[name=q]', 'person');
    await person.click('button');
    assert.match(textOf(await call), /\?q=person","jsonLd":\[\{"@type":"Order"\}\]/);
  });

  test('a profile in use gets one line', async () => {
    assertOneLine(await webmcp(['tools', url, '--profile', profile], { isFull: true }), /Another browser is using the profile/);
  });

  test('closing it ends the call and the browser, and later calls say the same', async () => {
    const call = client.call('hang');
    await until(() => site.requests.includes('/hanging'));
    await person.close();
    for (const result of [await call, await client.call('hang')]) assert.deepEqual([result.isError, textOf(result)], [true, 'The browser window was closed.']);
    await assert.rejects(client.names(), /The browser window was closed\./);
    await until(() => !client.browser.isRunning());
  });

  test('closing it ends `call --headed` with one line', async () => {
    site.requests.length = 0;
    const own = scratchFolder();
    const { ended } = start(['call', url, 'hang', '--headed', ...debuggable(own)], { env, isFull: true });
    await until(() => site.requests.includes('/hanging'));
    await (await sitDown(own)).close();
    assertOneLine(await ended, /The browser window was closed\./);
  });
});
