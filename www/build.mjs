// Writes www/dist, around the playground's app that xtask has put in dist/playground.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeDownloads } from './tools/downloads.js';
import { listing, transcript } from './tools/listings.js';

const www = import.meta.dirname;
const dist = join(www, 'dist');
const read = (/** @type {string} */ path) => readFileSync(join(www, path), 'utf8');
const example = (/** @type {string} */ path) => read(`../examples/quick-start/${path}`);

const PAGES = [
  { name: 'home', path: 'index.html', root: './', title: 'webmcp-wasm: WebMCP tools in every browser' },
  { name: 'playground', path: 'playground/index.html', root: '../', title: 'Playground · webmcp-wasm' },
];

/**
 * Replaces each `{{name}}` or `{{name argument}}`.
 * @param {string} template
 * @param {Record<string, string | ((argument: string) => string)>} values
 */
const fill = (template, values) =>
  template.replace(/\{\{(\w+) ?(.*?)\}\}/g, (slot, name, argument) => {
    const value = values[name];
    if (value === undefined) throw new Error(`The site has nothing to put in ${slot}`);
    return typeof value === 'function' ? value(argument) : value;
  });

for (const folder of ['static', 'download']) rmSync(join(dist, folder), { recursive: true, force: true });
cpSync(join(www, 'static'), join(dist, 'static'), { recursive: true });

const values = {
  ...writeDownloads(join(www, '..'), join(dist, 'download')),
  example: (/** @type {string} */ path) => listing(path, example(path)),
  transcript: transcript(JSON.parse(example('calls.json'))),
};
for (const page of PAGES) {
  const content = fill(read(`pages/${page.name}.html`), values);
  mkdirSync(dirname(join(dist, page.path)), { recursive: true });
  writeFileSync(join(dist, page.path), fill(read('pages/layout.html'), { ...page, content }));
}
