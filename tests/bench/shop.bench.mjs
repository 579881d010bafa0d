// Comet Goods: the app's size, the time until each front's tools are listed, and what they cost a model.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { definitions } from '../shop/support.mjs';
import { launch, skipReason } from '../support/browser.mjs';
import { startShop } from '../support/shop.mjs';
import { ROOT } from '../support/site.mjs';
import { brotliSize, median, printTable } from './report.mjs';

const RUNS = 7;
const FRONTS = [['Yew app', '/', 13], ['Classic', '/classic/', 5]];

/** In the page: notes when `count` tools are first listed, to within a timer's 4 ms. */
function watchTools(count) {
  globalThis.toolsListed = (async () => {
    while (!((await document.modelContext?.getTools())?.length >= count)) await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  })();
}

async function measure(browser, url, count) {
  const runs = [];
  let tools;
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.addInitScript(watchTools, count);
    await page.goto(url);
    const listed = await page.evaluate(() => globalThis.toolsListed);
    await page.waitForSelector('h1');
    const added = await page.evaluate(async () => {
      const start = performance.now();
      const result = await document.modelContext.callTool('add_to_cart', { productId: 'p1' });
      if (!result.ok) throw new Error(JSON.stringify(result));
      return performance.now() - start;
    });
    runs.push({ listed, added });
    tools = await definitions(page);
    await page.close();
  }
  return [median(runs.map(({ listed }) => listed)), median(runs.map(({ added }) => added)), tools.length, countTokens(JSON.stringify(tools))];
}

export default async function () {
  const folder = join(ROOT, 'demo-shop/app/dist');
  const files = readdirSync(folder, { recursive: true });
  const sizes = [['WebAssembly', '.wasm'], ['JavaScript', '.js']].map(([kind, ending]) => {
    const contents = files.filter((file) => file.endsWith(ending)).map((file) => readFileSync(join(folder, file)));
    return [kind, Buffer.concat(contents).length, contents.reduce((sum, bytes) => sum + brotliSize(bytes), 0)];
  });
  printTable('The Comet Goods app, with Yew, the SDK, the polyfill and the inspector', ['Part', 'Bytes', 'Brotli'], sizes);

  const shop = await startShop();
  const rows = [];
  for (const mode of ['polyfill', 'native'].filter((mode) => !skipReason(mode))) {
    const browser = await launch(mode);
    for (const [name, path, count] of FRONTS) rows.push([name, mode, ...(await measure(browser, shop.origin + path, count))]);
    await browser.close();
  }
  await shop.close();
  printTable(
    `Comet Goods on a first visit (median of ${RUNS})`,
    ['Front', 'API', 'Navigation to tools listed (ms)', 'First add_to_cart, shown on the page (ms)', 'Tools', 'Definition tokens (o200k)'],
    rows,
  );
}
