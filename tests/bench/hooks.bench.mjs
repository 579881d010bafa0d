// What one tool adds to a counter in each framework, and how long a call of it takes, beside the peers' hooks.
// The argument `rust` adds the Rust frameworks, whose release builds take minutes.
import { serveApp } from '../sdk/support.mjs';
import { launch, open } from '../support/browser.mjs';
import { serve } from '../support/site.mjs';
import { REACT_APPS } from './hooks/react.mjs';
import { brotliSize, median, printTable } from './report.mjs';

const [ROUNDS, CALLS] = [5, 40];
// An isolated page gets a finer clock.
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

async function rustApps() {
  const { RUST_APPS } = await import('./hooks/rust.mjs');
  return RUST_APPS.map(({ build, ...app }) => ({
    ...app,
    serve: (site) => (serveApp(site, build()), `<div id="main"></div><script type="module">import init from '/app/app.js'; init();</script>`),
  }));
}

/** Runs in the page. Gives each call's time, and whether the page showed its effect when the result came. */
async function callOften(calls) {
  const context = document.modelContext;
  let tool;
  while (!(tool = (await context.getTools())[0])) await new Promise((resolve) => setTimeout(resolve, 10));
  // A host that requires the argument takes it as text.
  const input = context.executeTool.length > 1 ? '{"amount":1}' : { amount: 1 };
  const shown = () => document.querySelector('button').textContent;
  const samples = [];
  while (samples.length < calls) {
    const [before, start] = [shown(), performance.now()];
    await context.executeTool(tool, input);
    samples.push({ time: performance.now() - start, isShown: shown() !== before });
    for (const end = start + 5000; shown() === before; await new Promise((resolve) => setTimeout(resolve))) {
      if (performance.now() > end) throw new Error('The call did not change the counter');
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  return samples;
}

/** Opens an app, and counts the bytes of code that it fetches with no agent and by the end of a first call. */
async function visit(browser, { url, library }) {
  const page = await open(browser, 'about:blank');
  const bodies = [];
  page.on('response', (response) => /\.(js|wasm)$/.test(response.url()) && bodies.push(response.body().then(brotliSize)));
  const fetched = async () => (await Promise.all(bodies)).reduce((sum, size) => sum + size, 0);
  await page.goto(url, { waitUntil: 'networkidle' });
  const alone = await fetched();
  const canCall = library !== 'none' && (await page.evaluate(() => !!document.modelContext));
  if (canCall) await page.evaluate(callOften, CALLS);
  return { page, canCall, alone, called: await fetched(), samples: [] };
}

/** The apps take turns, so that they meet the same load. */
async function measure(mode, apps) {
  const browser = await launch(mode);
  try {
    const visits = [];
    for (const app of apps) visits.push(await visit(browser, app));
    for (let round = 0; round < ROUNDS; round++) {
      for (const { page, canCall, samples } of visits) if (canCall) samples.push(...(await page.evaluate(callOften, CALLS)));
    }
    return visits;
  } finally {
    await browser.close();
  }
}

export default async (args) => {
  const apps = [...REACT_APPS, ...(args.includes('rust') ? await rustApps() : [])];
  try {
    for (const app of apps) {
      app.site = await serve();
      app.url = app.site.page(`<body>${await app.serve(app.site)}`, ISOLATED);
    }
    const [polyfilled, native] = [await measure('polyfill', apps), await measure('native', apps)];
    const time = ({ samples }) => median(samples.map((sample) => sample.time));
    const rows = apps.map(({ framework, library }, index) => {
      const bare = polyfilled[apps.findIndex((app) => app.framework === framework && app.library === 'none')].alone;
      const [own, browsers] = [polyfilled[index], native[index]];
      const shown = `${browsers.samples.filter((sample) => sample.isShown).length} of ${browsers.samples.length}`;
      return [framework, library, own.alone - bare, own.called - bare, time(own), time(browsers), shown];
    });
    const header = ['Framework', 'Hook', 'Bytes added with no agent', 'After a call', 'A call on the polyfill (ms)', 'On native (ms)', 'Rendered when the result came'];
    printTable('One tool in a counter (bytes are brotli)', header, rows.filter(([, library]) => library !== 'none'));
  } finally {
    for (const { site } of apps) site?.close();
  }
};
