// A first visit on a slow phone: a 4× slower CPU, 150 ms round trips and 1.6 Mbit/s, with brotli on the wire.
/* global began, context, definition, registerAll, until */
import { serve } from '../support/site.mjs';
import { FOLDERS, floorRunner, inChromium, RUNNERS } from './polyfill/runners.mjs';
import { forms } from './polyfill/workloads.mjs';
import { median, printTable } from './report.mjs';

const ROUNDS = 5;
const PRODUCT = { '@context': 'https://schema.org', '@type': 'Product', name: 'Mug', offers: { '@type': 'Offer', price: 12, priceCurrency: 'EUR' } };

/** Resolves the first paint, the end of `offerTools`, the longest task and what `offerTools` gave. */
async function timeVisit(offerTools) {
  const observe = (type, entries = []) => (new PerformanceObserver((list) => entries.push(...list.getEntries())).observe({ type, buffered: true }), entries);
  const [paints, longTasks] = [observe('paint'), observe('longtask')];
  const given = await offerTools();
  const listed = performance.now() - began;
  await until(() => paints.length);
  await new Promise((resolve) => setTimeout(resolve, 100));
  const sinceScript = longTasks.filter(({ startTime, duration }) => startTime + duration > began);
  return [paints[0].startTime - began, listed, Math.max(0, ...sinceScript.map(({ duration }) => duration)), typeof given === 'number' ? given : 0];
}

const visit = (offerTools, body) => ({ body, run: `() => (${timeVisit})(${offerTools})` });
const scriptTools = visit(() => registerAll(12).then(() => context().getTools()));
const formTools = visit(() => until(async () => (await context().getTools()).length === 12), forms(12));
const sdkTools = visit(() => Promise.all(Array.from({ length: 12 }, (_, index) => webmcp.register(definition(index)))).then(() => context().getTools()));
const storefrontTools = visit(() => webmcp.storefront().then(() => context().getTools()), `<script type="application/ld+json">${JSON.stringify(PRODUCT)}</script>`);

/** Times the call alone. A model takes seconds over its first step. */
const callAfter = (pauseMs) =>
  visit(
    `async () => {
      await webmcp.storefront();
      await context().getTools();
      await new Promise((resolve) => setTimeout(resolve, ${pauseMs}));
      const start = performance.now();
      await context().callTool('get_product');
      return performance.now() - start;
    }`,
    storefrontTools.body,
  );

const named = (name) => RUNNERS.find((runner) => runner.name === name);
const VISITS = [
  ...[...RUNNERS, floorRunner('start.js')].map((runner) => [runner.name, runner, scriptTools]),
  ['Ours, 12 forms', named('Ours'), formTools],
  ['MCP-B, 12 forms', named('MCP-B'), formTools],
  ['Ours, 12 SDK tools', named('Ours'), sdkTools],
  ['Ours, the storefront', named('Ours'), storefrontTools],
];
const CALLS = [0, 1000, 2000].map((pauseMs) => [`Called ${pauseMs / 1000} s after the listing`, named('Ours'), callAfter(pauseMs)]);

async function throttle(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 90_000 });
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
}

export default async function ([only = '']) {
  const site = await serve(FOLDERS, { compress: true });
  const browser = await inChromium(site);
  // The server compresses a file when it is first asked for, which takes seconds for the largest.
  await browser.run(named('Ours'), callAfter(0));
  async function measure(visits) {
    const rows = [];
    for (const [name, runner, workload] of visits.filter(([name]) => new RegExp(only, 'i').test(name))) {
      const samples = [];
      for (let round = 0; round < ROUNDS; round += 1) samples.push(await browser.run(runner, workload, throttle));
      const failure = samples.find((sample) => typeof sample === 'string');
      if (failure) throw new Error(`${name}: ${failure}`);
      const [paint, listed, longest, call] = samples[0].map((_, column) => median(samples.map((sample) => sample[column])));
      rows.push({ name, paint, listed, longest: longest || 'under 50', call });
    }
    return rows;
  }
  const visits = (await measure(VISITS)).map(({ name, paint, listed, longest }) => [name, paint, listed, longest]);
  printTable('Milliseconds from the script tag, on a slow phone', ['', 'First paint', 'Tools listed', 'Longest task'], visits);
  const calls = (await measure(CALLS)).map(({ name, call, longest }) => [name, call, longest]);
  printTable("A storefront's first call on that phone, in milliseconds (target: 1,000)", ['', 'The call', 'Longest task'], calls);
  await browser.close();
  site.close();
}
