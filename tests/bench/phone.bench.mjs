// A first visit on a slow phone: a 4× slower CPU, 150 ms round trips and 1.6 Mbit/s, with brotli on the wire.
/* global began, context, registerAll */
import { serve } from '../support/site.mjs';
import { inChromium, PEERS } from './polyfill/runners.mjs';
import { median, printTable } from './report.mjs';

const ROUNDS = 5;

const visit = {
  run: async () => {
    const observe = (type, entries = []) => (new PerformanceObserver((list) => entries.push(...list.getEntries())).observe({ type, buffered: true }), entries);
    const [paints, longTasks] = [observe('paint'), observe('longtask')];
    await registerAll(12);
    await context().getTools();
    const listed = performance.now() - began;
    while (!paints.length) await new Promise((resolve) => setTimeout(resolve, 50));
    await new Promise((resolve) => setTimeout(resolve, 100));
    const sinceScript = longTasks.filter(({ startTime, duration }) => startTime + duration > began);
    return [paints[0].startTime - began, listed, Math.max(0, ...sinceScript.map(({ duration }) => duration))];
  },
};

async function throttle(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 90_000 });
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
}

export default async function () {
  const site = await serve({ peers: PEERS }, { compress: true });
  const browser = await inChromium(site);
  const rows = [];
  for (const runner of browser.runners) {
    const samples = [];
    for (let round = 0; round < ROUNDS; round += 1) samples.push(await browser.run(runner, visit, throttle));
    const [paint, listed, longest] = samples[0].map((_, column) => median(samples.map((sample) => sample[column])));
    rows.push([runner.name, paint, listed, longest || 'under 50']);
  }
  printTable('Milliseconds from the script tag, on a slow phone', ['', 'First paint', '12 tools listed', 'Longest task'], rows);
  await browser.close();
  site.close();
}
