// The standard API: our script tag beside both JavaScript polyfills and Chromium's own.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, open, skipReason } from '../support/browser.mjs';
import { DIST, ROOT, serve } from '../support/site.mjs';
import { brotliSize, median, printTable } from './report.mjs';
import { PRELUDE, WORKLOADS } from './polyfill/workloads.mjs';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const PATIENCE_MS = 20_000;
const PEERS = join(ROOT, 'tests/node_modules');
const W3C = '@w3c/webmcp-polyfill/dist/polyfill.js';
const MCP_B = '@mcp-b/webmcp-polyfill/dist/index.iife.js';

const RUNNERS = [
  { name: 'Ours', mode: 'polyfill', script: '/dist/webmcp.js' },
  { name: 'W3C', mode: 'polyfill', script: `/peers/${W3C}`, lacks: 'forms' },
  { name: 'MCP-B', mode: 'polyfill', script: `/peers/${MCP_B}`, lacks: 'frames', takesText: true },
  { name: 'Native', mode: 'native' },
  { name: 'Ours, no wasm', mode: 'no-wasm', script: '/dist/webmcp.js' },
  { name: 'Ours on native', mode: 'native', script: '/dist/webmcp.js' },
].filter(({ mode }) => !skipReason(mode));

function printSizes() {
  const size = (folder, file) => brotliSize(readFileSync(join(folder, file)));
  const ours = (prefix) => size(DIST, readdirSync(DIST).find((file) => file.startsWith(`webmcp.${prefix}`)));
  const [loader, w3c, mcpB] = [ours('js'), size(PEERS, W3C), size(PEERS, MCP_B)];
  const [engine, forms] = ['engine', 'forms'].map((part) => ['wasm', 'plain'].map((build) => ours(`${part}.${build}`)));
  printTable('Bytes, with brotli', ['', 'Ours', 'W3C', 'MCP-B', 'Ours, no wasm'], [
    ['Blocking the page', loader, w3c, mcpB, loader],
    ['With script tools and frames', loader + engine[0], w3c, 'no frames', loader + engine[0] + engine[1]],
    ['With forms too', loader + engine[0] + forms[0], 'no forms', mcpB, loader + engine[0] + engine[1] + forms[0] + forms[1]],
    ...['sdk', 'storefront'].map((part) => [`The ${part} part`, ours(`${part}.wasm`), null, null, ours(`${part}.wasm`) + ours(`${part}.plain`)]),
    ['webmcp.full.js', ours('full')],
  ]);
}

async function time(browser, site, runner, { run, body = '', frame = '' }) {
  const head = `<script>began = performance.now()</script>${runner.script ? `<script src="${runner.script}"></script>` : ''}
    <script>takesText = ${Boolean(runner.takesText)}; otherOrigin = '${site.otherOrigin}'; ${PRELUDE}</script>`;
  const headers = { 'origin-agent-cluster': '?1' };
  const framePath = new URL(site.page(`${head}<script>(${frame || '() => {}'})('${site.origin}')</script>`, headers)).pathname;
  const barePath = new URL(site.page('<p>An advertisement')).pathname;
  const start = `<script>result = (${run})({ frameUrl: otherOrigin + '${framePath}', bareUrl: otherOrigin + '${barePath}' })</script>`;
  const page = await open(browser, site.page(`${head}<body>${body}${start}`, headers), { mode: runner.mode });
  try {
    return await page.evaluate(`Promise.race([result, new Promise((resolve) => setTimeout(resolve, ${PATIENCE_MS}, Infinity))])`);
  } finally {
    await page.close();
  }
}

/** An argument keeps only the workloads whose name matches it. */
export default async function ([only = '']) {
  if (!only) printSizes();
  const site = await serve({ peers: PEERS });
  const browsers = { polyfill: await launch('polyfill'), native: await launch('native') };
  const rows = [];
  for (const workload of WORKLOADS.filter(({ name }) => new RegExp(only, 'i').test(name))) {
    console.error(`Timing: ${workload.name}`);
    const times = RUNNERS.map(() => []);
    // Interleaved, so that a busy moment falls on all alike.
    for (let round = 0; round < ROUNDS * (workload.weight ?? 1); round += 1) {
      for (const [index, runner] of RUNNERS.entries()) {
        if (!workload.needs || runner.lacks !== workload.needs) times[index].push(await time(browsers[runner.mode] ?? browsers.polyfill, site, runner, workload));
      }
    }
    rows.push([workload.name, ...times.map((samples) => (samples.length ? median(samples) : `no ${workload.needs}`))]);
  }
  printTable('Milliseconds, median of fresh pages', ['', ...RUNNERS.map(({ name }) => name)], rows);
  await Promise.all(Object.values(browsers).map((browser) => browser.close()));
  site.close();
}
