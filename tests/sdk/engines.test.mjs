import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { open } from '../support/any-browser.mjs';
import { SCRIPT_TAG, serve } from '../support/site.mjs';
import { buildApp, serveApp, STRICT } from './support.mjs';

const fixture = buildApp('fixture', '--quick');

for (const browser of ['firefox', 'webkit']) {
  test(`checks, crashes and the dialog behave in ${browser}`, { timeout: 180_000 }, async (context) => {
    const site = await serve();
    context.after(() => site.close());
    serveApp(site, fixture);
    site.file('/self-check.js', readFileSync(join(import.meta.dirname, 'apps/self-check.js')));
    const report = new Promise((resolve) => site.routes.set('/report', (request, response) => resolve(json(request).finally(() => response.end()))));
    context.after(await open(browser, site.page(`${SCRIPT_TAG}<script type="module" src="/self-check.js"></script><body>`, STRICT)));
    const looks = ['button no', 'flex'];
    assert.deepEqual(await report, { invalid: 'invalid_input', crash: 'crashed', pay: 'declined', 'pay looks': looks, erase: 'declined', 'erase looks': looks });
  });
}
