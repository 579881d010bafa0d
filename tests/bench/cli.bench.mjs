// The command-line client beside bare Playwright: whole commands, which start a browser, and calls through a running MCP server.
import { join } from 'node:path';
import { bridge, registering, webmcp } from '../agents/support.mjs';
import { launch, open, skipReason } from '../support/browser.mjs';
import { serve } from '../support/site.mjs';
import { median, printTable } from './report.mjs';

const BARE_COMMAND = join(import.meta.dirname, 'cli/bare-command.mjs');

/** The median time of each kind of work. They take turns, so that a busy moment weighs on all alike. */
async function time(rounds, ...kinds) {
  const times = kinds.map(() => []);
  for (let round = 0; round < rounds; round += 1) {
    for (const [index, work] of kinds.entries()) {
      const start = performance.now();
      const outcome = await work();
      times[index].push(performance.now() - start);
      if (outcome.code || outcome.isError) throw new Error(JSON.stringify(outcome));
    }
  }
  return times.map(median);
}

async function measure(url, mode) {
  const command = (args, script) => () => webmcp(args, { mode, script });
  const [tools, call, bare] = await time(3, command(['tools', url]), command(['call', url, 'echo', '{"n":1}']), command(['call', url], BARE_COMMAND));

  const [client, browser] = [await bridge([url, '--headless'], { mode }), await launch(mode)];
  const page = await open(browser, url);
  await client.names();
  const echo = (rounds, input) => time(rounds, () => client.call('echo', input), () => page.evaluate((input) => input, input));
  const rows = [
    ['`webmcp tools`', tools, bare],
    ['`webmcp call`', call, bare],
    ['A call over MCP', ...(await echo(21, { n: 1 }))],
    ['With 1 MB', ...(await echo(5, { text: 'x'.repeat(1_000_000) }))],
  ];
  await Promise.all([client.close(), browser.close()]);
  return rows.map(([work, ...times]) => [work, mode, ...times]);
}

export default async function () {
  const site = await serve();
  const url = site.page(registering(['echo', '(input) => input']));
  const rows = [];
  for (const mode of ['polyfill', 'native'].filter((mode) => !skipReason(mode))) rows.push(...(await measure(url, mode)));
  printTable('The command-line client, in milliseconds', ['Work', 'API', 'Ours', 'Bare Playwright, with one `page.evaluate`'], rows);
  site.close();
}
