// What the tests of the site and the inspector share.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after, before } from 'node:test';
import axe from 'axe-core';
import { ROOT, serve } from '../support/site.mjs';

export const SITE = join(ROOT, 'www/dist');
export const EXAMPLES = join(ROOT, 'examples/quick-start');
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

/** Runs a quick start's script in `folder`, as its reader would. */
export const runScript = (script, folder, env) =>
  execFileSync('sh', ['-e', script], { cwd: folder, env: { ...process.env, ...env }, stdio: 'pipe' });

/** A plain file server for this suite. The result gives the URL of a path on it. */
export function host(folders) {
  let server;
  before(async () => (server = await serve(folders)));
  after(() => server.close());
  return (path) => server.origin + path;
}

/** Opens `url`. The test fails on any console error. */
export async function visit(test, env, url, options) {
  const page = await env.open(url, options);
  test.after(async () => {
    await page.close();
    assert.deepEqual(page.problems, []);
  });
  return page;
}

/** No finding of any weight from axe-core, in any frame, and no sideways scrolling. */
export async function audit(page) {
  for (const frame of page.frames()) await frame.evaluate(axe.source);
  const findings = await page.evaluate(async () =>
    (await globalThis.axe.run()).violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
  );
  assert.deepEqual(findings, []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

export const inspector = (page) => page.getByRole('complementary', { name: 'WebMCP inspector' });
export const button = (parent, name) => parent.getByRole('button', { name, exact: typeof name === 'string' });
export const field = (card, name) => card.getByLabel(name, { exact: true });
export const hasFocus = (locator) => locator.and(locator.page().locator(':focus')).waitFor();

/** A tool's card, opened. */
export async function card(page, name) {
  const card = inspector(page).locator(`[data-tool="${name}"]`);
  const row = card.getByRole('heading').getByRole('button');
  if ((await row.getAttribute('aria-expanded')) === 'false') await row.click();
  return card;
}

/** The text of the card's result, once its call has ended in `outcome`. */
export async function answer(card, outcome = 'ok') {
  await card.getByRole('status').getByText(outcome, { exact: true }).waitFor();
  return card.locator('.answer pre').first().textContent();
}

/** Presses Run, and waits until the log has the call, so that an earlier result is not taken for its own. */
export async function start(card) {
  const calls = button(inspector(card.page()), /^Calls/);
  const count = Number(await calls.locator('.count').textContent());
  await button(card, 'Run').click();
  await calls.getByText(String(count + 1), { exact: true }).waitFor();
}

export async function run(card, outcome) {
  await start(card);
  return answer(card, outcome);
}

/** The log's rows, newest first, once it has `count` and none is running. */
export async function log(page, count) {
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
