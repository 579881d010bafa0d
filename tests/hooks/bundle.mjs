// Bundles an app in JavaScript against the built package.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { DIST } from '../support/site.mjs';
import { SHOWN } from './docs.mjs';

const alias = { 'webmcp-wasm': join(DIST, 'index.js'), 'webmcp-wasm/auto': join(DIST, 'auto.js'), 'webmcp-wasm/react': join(DIST, 'react.js') };

const nodePaths = [join(import.meta.dirname, '../node_modules')];

async function compileSvelte(text, filename) {
  const { compile, compileModule } = await import('svelte/compiler');
  return (filename.endsWith('.js') ? compileModule : compile)(text, { filename }).js.code;
}

/** `docs:NAME` imports a file of docs/react.md. */
const sources = {
  name: 'sources',
  setup(build) {
    build.onResolve({ filter: /^docs:/ }, ({ path }) => ({ path: path.slice('docs:'.length), namespace: 'docs' }));
    build.onLoad({ filter: /./, namespace: 'docs' }, async ({ path }) => ({
      contents: path.includes('.svelte') ? await compileSvelte(SHOWN[path], path) : SHOWN[path],
      resolveDir: import.meta.dirname,
    }));
    build.onLoad({ filter: /\.svelte$/ }, async ({ path }) => ({ contents: await compileSvelte(readFileSync(path, 'utf8'), path) }));
  },
};

/** Serves an app on `site` from the text of a module in this folder, and gives the markup that starts it. Unless it is minified, it is a development build. */
export async function serveBundle(site, contents, options) {
  const { outputFiles } = await build({ stdin: { contents, loader: 'jsx', resolveDir: import.meta.dirname }, alias, nodePaths, plugins: [sources], jsx: 'automatic', bundle: true, splitting: true, format: 'esm', outdir: '/', write: false, ...options });
  for (const { path, text } of outputFiles) site.file(`/app/${basename(path)}`, text);
  return '<div id="root"></div><script type="module" src="/app/stdin.js"></script>';
}
