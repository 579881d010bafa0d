// The task benchmark: its judges, its targets that do not depend on time, and its way to a real model.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { INTERFACES } from '../bench/tasks/interfaces.mjs';
import { TASKS } from '../bench/tasks/tasks.mjs';
import { binary, findHeadlessShell } from '../support/binaries.mjs';
import { ROOT, serve } from '../support/site.mjs';
import { calling, scriptedEndpoint } from './endpoint.mjs';
import { ENV } from './support.mjs';

const env = { ...ENV, CHROMIUM: findHeadlessShell() ?? binary('chromium') };
const bench = async (...args) => (await promisify(execFile)(process.execPath, [join(ROOT, 'tests/bench/run.mjs'), 'tasks', ...args], { env })).stdout;
const row = (table, title) => table.split('\n').find((line) => line.startsWith(`| ${title} |`)).split('|').slice(2, -1).map((cell) => cell.trim());

test('no judge passes the wrong page or the wrong cart', () => {
  for (const path of ['/', '/category/desk?brand=Quasar', '/search?q=mug', '/product/p3']) {
    const url = new URL(path, 'http://localhost');
    for (const cart of [{}, { p1: 1 }, { p34: 2 }, { p34: 1, p37: 1 }, { 'p16-l-black': 1 }]) {
      for (const { judge, title } of Object.values(TASKS)) assert.equal(judge({ url, visited: [url, url], cart }), false, title);
    }
  }
});

test("the scripts do all nine tasks on every interface, and the tools' meet the targets", async () => {
  const table = await bench();
  assert.match(table, /scripted/);
  for (const name of Object.keys(INTERFACES)) assert.equal(row(table, name)[0], '9 of 9', table);
  const [, calls, tokens] = row(table, 'tools');
  assert.ok(Number(calls) <= 2 && Number(tokens.replace(',', '')) <= 4700, table);
});

test('with --model, the endpoint drives the interfaces, and its word counts for nothing', async (t) => {
  const site = await serve();
  t.after(() => site.close());
  const model = scriptedEndpoint(site, ({ messages, tools }) =>
    messages.length === 2 && tools.some((tool) => tool.function.name === 'navigate') ? calling(['navigate', { to: 'Audio' }]) : 'I have opened it.',
  );
  const table = await bench(...model.flags, '--task', 'category');
  assert.match(table, /driven by scripted/);
  assert.deepEqual([row(table, 'tools')[0], row(table, 'snapshots')[0]], ['1 of 1', '0 of 1']);
  assert.ok(model.requests.some(({ messages }) => /link "Audio" \[ref=/.test(messages[1].content[0].text)));
  assert.doesNotMatch(JSON.stringify(model.requests), /run_code/);
});
