// What stays in memory after half of many rounds, and after all of them. Arguments: a scale for the rounds, and a pattern for the names.
import { buildApp, serveApp } from '../sdk/support.mjs';
import { launch, open } from '../support/browser.mjs';
import { CHURN, FRAME_SCRIPT } from '../support/churn.mjs';
import { memoryOf, WATCH_WASM } from '../support/memory.mjs';
import { SCRIPT_TAG, serve } from '../support/site.mjs';
import { printTable } from './report.mjs';

// Enough that one small object left behind by each round, 32 bytes, adds over 30 KiB.
const ROUNDS = {
  'register, call and abort': 20_000,
  'add, call and remove a form': 2000,
  'add, call and remove a frame': 2000,
  'register, call and abort with the SDK': 20_000,
  'mount, call and unmount a Yew component': 2000,
};

export default async function ([scale = 1, only = '']) {
  const [site, browser] = [await serve(), await launch()];
  const frameUrl = site.page(SCRIPT_TAG + FRAME_SCRIPT);
  serveApp(site, buildApp('workload'));
  const rows = [];
  for (const [name, churn] of Object.entries(CHURN).filter(([name]) => new RegExp(only, 'i').test(name))) {
    const page = await open(browser, site.page(`${WATCH_WASM}${SCRIPT_TAG}<body>`));
    const rounds = ROUNDS[name] * scale;
    const after = (rounds) => page.evaluate(churn, { rounds, frameUrl }).then(() => memoryOf(page));
    const [early, late] = [await after(rounds / 2), await after(rounds / 2)];
    const change = (key, unit) => [early, late].map((memory) => Math.round(memory[key] / unit).toLocaleString('en')).join(' → ');
    rows.push([name, rounds, change('heap', 1024), change('wasm', 1024), change('listeners', 1)]);
    await page.close();
  }
  printTable('Memory, after half of the rounds and after all', ['', 'Rounds', 'JavaScript and DOM, KiB', 'Wasm, KiB', 'Listeners'], rows);
  await browser.close();
  site.close();
}
