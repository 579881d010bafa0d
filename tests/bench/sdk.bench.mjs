// Checking input beside @cfworker/json-schema, whole SDK calls, and what the SDK adds to a Yew app.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { buildApp, serveApp } from '../sdk/support.mjs';
import { launch, open } from '../support/browser.mjs';
import { DIST, SCRIPT_TAG, serve } from '../support/site.mjs';
import { brotliSize, median, printTable } from './report.mjs';

const closed = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required, additionalProperties: false });
const item = closed(
  {
    sku: { type: 'string', description: 'A product code.', maxLength: 40 },
    quantity: { type: 'integer', minimum: 1, maximum: 99 },
    size: { type: 'string', enum: ['S', 'M', 'L'] },
  },
  ['sku'],
);
const order = closed({
  lines: { type: 'array', items: item, minItems: 1 },
  address: closed({ name: { type: 'string' }, street: { type: 'string' }, postcode: { type: 'string', pattern: '^[0-9]{5}$' } }),
  payment: { oneOf: [closed({ kind: { const: 'card' }, token: { type: 'string' } }), closed({ kind: { const: 'invoice' } })] },
});
const line = (index) => ({ sku: `MUG-${index}`, quantity: (index % 99) + 1, size: 'M' });
const orderOf = (length) => ({
  lines: Array.from({ length }, (_, index) => line(index)),
  address: { name: 'Ada Lovelace', street: '12 Comet Way', postcode: '12345' },
  payment: { kind: 'invoice' },
});
const CASES = [
  ['3 fields', item, line(1)],
  ['3 fields, 2 of them wrong', item, { sku: 'MUG-1', quantity: 100, size: 'XL' }, false],
  ['An order of 5 lines', order, orderOf(5)],
  ['An order of 1,000 lines', order, orderOf(1000)],
  ['1 MB of text with a length limit', closed({ text: { type: 'string', maxLength: 2e6 } }), { text: 'lorem ipsum '.repeat(87_382) }],
  ['1 MB of text with no rule', closed({ text: { type: 'string' } }), { text: 'lorem ipsum '.repeat(87_382) }],
];

/** Runs in the page. Microseconds per use, in turns so that noise hits each side alike. */
async function time([schemaText, inputText, isValid, kind]) {
  const { Ours, Theirs } = globalThis;
  const [schema, input] = [JSON.parse(schemaText), JSON.parse(inputText)];
  const theirs = (schema) => new Theirs(schema, '2020-12', false);
  const [ourChecker, theirChecker] = [new Ours(schema), theirs(schema)];
  const context = document.modelContext;
  const controller = new AbortController();
  let sides, copies;
  if (kind === 'repeated') sides = [() => !ourChecker.check(input), () => theirChecker.validate(input).valid];
  if (kind === 'first') {
    const ours = () => {
      const checker = new Ours(copies.pop());
      const problems = checker.check(input);
      checker.free();
      return !problems;
    };
    sides = [ours, () => theirs(copies.pop()).validate(input).valid];
  }
  if (kind === 'call') {
    const tool = { description: 'Timed.', inputSchema: schema };
    await webmcp.register({ ...tool, name: 'a', execute: () => true }, controller);
    await context.registerTool({ ...tool, name: 'b', execute: (input) => theirChecker.validate(input).valid }, controller);
    sides = (await context.getTools()).map((listed) => async () => (await context.executeTool(listed, input)) === 'true');
  }
  const samples = sides.map(() => []);
  const counts = sides.map(() => 1);
  for (let round = 0; round < 9; round++) {
    for (const [side, use] of sides.entries()) {
      // The peer marks a schema that it has seen, so a first use needs a new copy.
      if (kind === 'first') copies = Array.from({ length: counts[side] }, () => JSON.parse(schemaText));
      const start = performance.now();
      for (let count = counts[side]; count > 0; count--) {
        if ((kind === 'call' ? await use() : use()) !== isValid) throw new Error('A verdict was wrong');
      }
      const elapsed = performance.now() - start;
      if (round > 3) samples[side].push((elapsed * 1000) / counts[side]);
      counts[side] = Math.ceil(counts[side] * Math.min(30, 40 / elapsed));
    }
  }
  controller.abort();
  return samples;
}

/** Runs in a new page: the very first check, with no code warm on either side. */
function timeCold([schema, input]) {
  const { Ours, Theirs } = globalThis;
  return [() => new Ours(schema).check(input), () => new Theirs(schema, '2020-12', false).validate(input)].map((use) => {
    const start = performance.now();
    use();
    return (performance.now() - start) * 1000;
  });
}

async function speed() {
  const contents = "import { Validator } from '@cfworker/json-schema'; globalThis.Theirs = Validator;";
  const peer = buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, write: false }).outputFiles[0].text;
  const folder = buildApp('checker');
  const [browser, site] = await Promise.all([launch(), serve()]);
  try {
    serveApp(site, folder);
    // An isolated page gets a finer clock.
    const url = site.page(SCRIPT_TAG, { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' });
    const load = async () => {
      const page = await open(browser, url);
      await page.evaluate(peer);
      await page.evaluate(async () => {
        const app = await import('/app/app.js');
        await app.default();
        globalThis.Ours = app.Validator;
      });
      return page;
    };
    const row = (name, [ours, theirs]) => [name, median(ours), median(theirs), median(theirs) / median(ours)];
    const header = ['Input', 'Ours (µs)', '@cfworker/json-schema (µs)', 'Times faster'];
    const page = await load();
    for (const [kind, title] of [
      ['repeated', 'Check an input again (target: 2×)'],
      ['first', 'Compile a schema and check its first input (target: 2×)'],
      ['call', 'A whole call: webmcp.register, beside registerTool with the peer checking'],
    ]) {
      const rows = [];
      for (const [name, schema, input, isValid = true] of CASES) {
        rows.push(row(name, await page.evaluate(time, [JSON.stringify(schema), JSON.stringify(input), isValid, kind])));
      }
      printTable(title, header, rows);
    }
    const cold = [[], []];
    for (let round = 0; round < 5; round++) {
      const fresh = await load();
      (await fresh.evaluate(timeCold, [order, orderOf(5)])).forEach((sample, side) => cold[side].push(sample));
      await fresh.close();
    }
    printTable('The first check on a page, with cold code', header, [row('An order of 5 lines', cold)]);
  } finally {
    site.close();
    await browser.close();
  }
}

function size() {
  const bytes = (folder, wanted) => readdirSync(folder).filter((file) => wanted.test(file)).reduce((sum, file) => sum + brotliSize(readFileSync(join(folder, file))), 0);
  const [plain, withTool] = ['plain', 'one_tool'].map((app) => bytes(buildApp(app), /\.(js|wasm)$/));
  printTable('The SDK’s size', ['What', 'Bytes (brotli)', 'Target'], [
    ['A small Yew app', plain, null],
    ['Added by the SDK, the polyfill and one tool', withTool - plain, 80_000],
    ['Fetched by the first webmcp.register', bytes(DIST, /\.sdk\.wasm\./), null],
  ]);
}

export default async (args) => {
  if (args[0] !== 'size') await speed();
  if (args[0] !== 'speed') size();
};
