// Checking input beside @cfworker/json-schema, whole SDK calls, and what the SDK adds to a Yew app.
// Arguments choose among `chromium`, `firefox` and `size`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { buildApp, serveApp } from '../sdk/support.mjs';
import { launch, open } from '../support/browser.mjs';
import { SCRIPT_TAG, serve } from '../support/site.mjs';
import { appSize } from '../support/sizes.mjs';
import { inChromium, inFirefox } from './polyfill/runners.mjs';
import { median, printTable } from './report.mjs';

const CHECK_HEADER = ['Input', 'Ours (µs)', '@cfworker/json-schema (µs)', 'Times faster'];
const compared = ([name, [ours, theirs]]) => [name, median(ours), median(theirs), median(theirs) / median(ours)];

async function serveWorkloads() {
  const folder = buildApp('workload');
  const site = await serve();
  const stdin = { contents: "export { Validator } from '@cfworker/json-schema';", resolveDir: import.meta.dirname };
  site.file('/peer.js', buildSync({ stdin, bundle: true, format: 'esm', write: false }).outputFiles[0].text);
  site.file('/workloads.mjs', readFileSync(join(import.meta.dirname, 'sdk/workloads.mjs')));
  serveApp(site, folder);
  return site;
}

async function speed(name, driver) {
  const run = async (call, tag = SCRIPT_TAG) => {
    const rows = await driver.run({ tag }, { run: `async () => (await import('/workloads.mjs')).${call}` });
    if (typeof rows === 'string') throw new Error(`${call} in ${name}: ${rows}`);
    return rows;
  };
  const medians = (rows) => rows.map(([input, sides]) => [input, ...sides.map(median)]);
  const peer = 'registerTool with the peer checking';
  try {
    printTable(`Check an input again, in ${name} (target: 2×)`, CHECK_HEADER, (await run('repeated()')).map(compared));
    printTable(`Compile a schema and check its first input, in ${name} (target: 2×)`, CHECK_HEADER, (await run('first()')).map(compared));
    const floors = async (when, call) => (await run(call)).map(([input, sides]) => compared([`${input}, ${when}`, sides]));
    printTable(`The crossing alone, with no rules to apply, in ${name}`, CHECK_HEADER, [...(await floors('again', 'repeated(true)')), ...(await floors('first use', 'first(true)'))]);
    const calls = await run("calls(['rust', 'yew', 'javascript'])");
    printTable(`A whole call, in ${name} (µs)`, ['Input', 'Rust', 'Yew', 'JavaScript', peer], medians(calls));
    const plainCalls = await run("calls(['javascript'])", `<script>delete globalThis.WebAssembly</script>${SCRIPT_TAG}`);
    printTable(`A whole call without wasm, in ${name} (µs)`, ['Input', 'JavaScript', peer], medians(plainCalls));
  } finally {
    await driver.close();
  }
}

async function coldStart(site) {
  // An isolated page gets a finer clock.
  const url = site.page('', { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' });
  const browser = await launch();
  const rows = ['An order of 5 lines', 'The crossing alone'].map((name) => [name, [[], []]]);
  try {
    for (let round = 0; round < 10; round++) {
      const [page, [, samples]] = [await open(browser, url), rows[round % 2]];
      (await page.evaluate(`import('/workloads.mjs').then(({ cold }) => cold(${round % 2 === 1}))`)).forEach((sample, side) => samples[side].push(sample));
      await page.close();
    }
  } finally {
    await browser.close();
  }
  printTable('The first check on a page, with cold code, in Chromium', CHECK_HEADER, rows.map(compared));
}

function size() {
  const [plain, withTool] = ['plain', 'one_tool'].map((app) => appSize(buildApp(app)));
  printTable('The SDK’s size', ['What', 'Bytes (brotli)', 'Target'], [
    ['A small Yew app', plain, null],
    ['Added by the SDK, the polyfill and one tool', withTool - plain, 80_000],
  ]);
}

export default async (args) => {
  const wants = (part) => args.length === 0 || args.includes(part);
  if (wants('chromium') || wants('firefox')) {
    const site = await serveWorkloads();
    try {
      if (wants('chromium')) await speed('Chromium', await inChromium(site)).then(() => coldStart(site));
      if (wants('firefox')) await speed('Firefox', await inFirefox(site));
    } finally {
      site.close();
    }
  }
  if (wants('size')) size();
};
