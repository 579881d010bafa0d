// The standard API: ours beside both JavaScript polyfills and Chromium's own.
// With no argument: the workloads that have a target, in Chromium, beside the runners that bear on it.
// A pattern for the workloads' names times those with every runner, and a second one picks the browsers.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../support/site.mjs';
import { distSize } from '../support/sizes.mjs';
import { floorRunner, FOLDERS, inChromium, inFirefox, MCP_B, PEERS, W3C } from './polyfill/runners.mjs';
import { WORKLOADS } from './polyfill/workloads.mjs';
import { brotliSize, median, printTable } from './report.mjs';

const ROUNDS = 7;

function printSizes() {
  const [w3c, mcpB] = [W3C, MCP_B].map((file) => brotliSize(readFileSync(join(PEERS, file))));
  const loader = distSize('js');
  const row = (title, parts, base, ...peers) => {
    const total = (build) => parts.reduce((sum, part) => sum + distSize(`${part}.${build}`), 0);
    return [title, base + total('wasm'), peers[0], peers[1], base + total('plain')];
  };
  printTable('Bytes, with brotli', ['', 'Ours', 'W3C', 'MCP-B', 'Ours, no wasm'], [
    row('Blocking the page', [], loader, w3c, mcpB),
    row('With an agent: script tools and frames', ['engine'], loader, w3c, 'no frames'),
    row('With forms too', ['engine', 'forms'], loader, 'no forms', mcpB),
    row('The sdk part adds', ['sdk'], 0),
    row('The storefront part adds', ['storefront'], 0),
    ['`webmcp.full.js`', distSize('full'), null, null, distSize('full')],
  ]);
}

/** Resolves the median of each runner, by its name. */
async function timeAll(browser, workload, isWanted) {
  const runners = [...browser.runners, ...(workload.floor ? [floorRunner(workload.floor)] : [])].filter(isWanted);
  const samples = runners.map((runner) => (workload.needs && runner.lacks === workload.needs ? [`no ${workload.needs}`] : []));
  // Interleaved, and another goes first each round, so that a busy moment falls on all alike.
  for (let round = 0; round < (workload.rounds ?? ROUNDS); round += 1) {
    for (const turn of runners.keys()) {
      const index = (round + turn) % runners.length;
      if (typeof samples[index].at(-1) !== 'string') samples[index].push(await browser.run(runners[index], workload));
    }
  }
  return Object.fromEntries(samples.map((values, index) => [runners[index].name, values.find((value) => typeof value === 'string') ?? median(values)]));
}

export default async function ([pattern, browsers = pattern ? '' : 'chromium']) {
  if (!pattern) printSizes();
  const workloads = WORKLOADS.filter(({ name, against }) => (pattern ? new RegExp(pattern, 'i').test(name) : against));
  const site = await serve(FOLDERS);
  for (const [browserName, start] of Object.entries({ Chromium: inChromium, Firefox: inFirefox })) {
    if (!new RegExp(browsers, 'i').test(browserName)) continue;
    const browser = await start(site);
    const rows = [];
    for (const workload of workloads) {
      console.error(`${browserName}: ${workload.name}`);
      const times = await timeAll(browser, workload, ({ name }) => pattern || name === 'Ours' || workload.against.includes(name));
      const peer = workload.against?.[0];
      const ratio = times.Ours / times[peer];
      rows.push({ '': workload.name, ...times, 'Ours ÷ the peer': ratio ? `${ratio.toFixed(2)} of ${peer}` : null });
    }
    const columns = ['', ...browser.runners.map(({ name }) => name), 'Floor', 'Ours ÷ the peer'].filter((column) => rows.some((row) => row[column]));
    printTable(`Milliseconds in ${browserName}`, columns, rows.map((row) => columns.map((column) => row[column])));
    await browser.close();
  }
  site.close();
}
