// The command-line client beside bare Playwright: whole commands, which start a browser, and calls through a running MCP server.
import { join } from 'node:path';
import { bridge, registering, textOf, webmcp } from '../agents/support.mjs';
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
  const command = (args, script) => () => webmcp(args, { mode, script, isFull: true });
  const [tools, call, bare] = await time(3, command(['tools', url]), command(['call', url, 'echo', '{"n":1}']), command(['call', url], BARE_COMMAND));

  const [client, browser] = [await bridge([url, '--headless'], { mode, isFull: true }), await launch(mode)];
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

async function reportCommands(site) {
  const url = site.page(registering(['echo', '(input) => input']));
  const rows = [];
  for (const mode of ['polyfill', 'native'].filter((mode) => !skipReason(mode))) rows.push(...(await measure(url, mode)));
  printTable('The command-line client, in milliseconds', ['Work', 'API', 'Ours', 'Bare Playwright, with one `page.evaluate`'], rows);
}

/** A page with `count` tools, and as many cards of ten elements. */
const pageOf = (count) =>
  Array.from({ length: count }, (_, at) => `<article><h2><a href="#${at}">Mug ${at}</a></h2><p><b>$9</b> <i>In stock</i></p><label>Note <input></label><p><button>Add ${at}</button></p></article>`).join('') +
  `<script>for (let at = 0; at < ${count}; at++) document.modelContext?.registerTool({ name: 'tool_' + at, description: 'Test.', inputSchema: { type: 'object', properties: { n: { type: 'number' } } }, execute: (input) => input })</script>`;

/** The bare side does the least that each job needs, and waits for nothing. */
async function measureGrowth(url) {
  const [client, browser] = [await bridge([url, '--headless', '--fallback'], { isFull: true }), await launch()];
  const page = await open(browser, url);
  const snapshot = () => page.ariaSnapshot({ mode: 'ai' });
  const refIn = (tree) => tree.match(/button "Add 1" \[ref=(\w+)/)[1];
  const [ref, bareRef] = [refIn(textOf(await client.call('browser_snapshot'))), refIn(await snapshot())];
  const jobs = {
    'Listing over MCP': [() => client.listTools(), () => page.evaluate(() => 1)],
    'A call over MCP': [() => client.call('tool_1', { n: 1 }), () => page.evaluate((input) => input, { n: 1 })],
    '`browser_snapshot`': [() => client.call('browser_snapshot'), snapshot],
    '`browser_click`': [() => client.call('browser_click', { ref }), () => page.locator(`aria-ref=${bareRef}`).click().then(snapshot)],
    '`browser_screenshot`': [() => client.call('browser_screenshot'), () => page.screenshot({ type: 'jpeg' })],
  };
  const times = {};
  for (const [name, sides] of Object.entries(jobs)) times[name] = await time(5, ...sides);
  await Promise.all([client.close(), browser.close()]);
  return times;
}

async function reportGrowth(site) {
  const [small, large] = [await measureGrowth(site.page(pageOf(10))), await measureGrowth(site.page(pageOf(1000)))];
  const rows = Object.keys(small).map((name) => [name, ...small[name], ...large[name]]);
  printTable('`webmcp mcp --fallback` as a page grows, in milliseconds', ['Work', '10 tools and cards', 'Bare Playwright', '1,000 tools and cards', 'Bare Playwright'], rows);
}

/** `bench cli growth` prints the second table alone. */
export default async function ([only]) {
  const site = await serve();
  if (only !== 'growth') await reportCommands(site);
  await reportGrowth(site);
  site.close();
}
