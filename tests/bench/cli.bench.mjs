// The command-line client: whole commands, which start a browser, and calls through a running MCP server.
import { bridge, registering, webmcp } from '../agents/support.mjs';
import { skipReason } from '../support/browser.mjs';
import { serve } from '../support/site.mjs';
import { median, printTable } from './report.mjs';

async function time(rounds, work) {
  const times = [];
  for (let round = 0; round < rounds; round += 1) {
    const start = performance.now();
    const outcome = await work();
    times.push(performance.now() - start);
    if (outcome.code || outcome.isError) throw new Error(JSON.stringify(outcome));
  }
  return median(times);
}

export default async function () {
  const site = await serve();
  const url = site.page(registering(['echo', '(input) => input']));
  const large = { text: 'x'.repeat(1_000_000) };
  const rows = [];
  for (const mode of ['polyfill', 'native'].filter((mode) => !skipReason(mode))) {
    const commands = [await time(3, () => webmcp(['tools', url], { mode })), await time(3, () => webmcp(['call', url, 'echo', '{"n":1}'], { mode }))];
    const client = await bridge([url, '--headless'], { mode });
    await client.names();
    rows.push([mode, ...commands, await time(21, () => client.call('echo', { n: 1 })), await time(5, () => client.call('echo', large))]);
    await client.close();
  }
  printTable('The command-line client, in milliseconds', ['API', '`webmcp tools`', '`webmcp call`', 'A call over MCP', 'With 1 MB'], rows);
  site.close();
}
