// Writes npm/dist from npm/src and the parts in npm/build.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bundle } from './minify.mjs';

const npm = join(import.meta.dirname, '..');
const [src, dist] = [join(npm, 'src'), join(npm, 'dist')];

const parts = readdirSync(join(npm, 'parts'))
  .flatMap((name) => ['wasm', 'plain'].map((build) => ({ key: `${name}.${build}`, path: join(npm, 'build', name, `${build}.js`) })))
  .filter(({ path }) => existsSync(path));

// The shell's files count too: its requests are the engine's interface.
const hash = createHash('sha256');
for (const { path } of parts) hash.update(readFileSync(path));
hash.update(readFileSync(join(npm, '../crates/polyfill/js/shell.js')));
const id = hash.digest('hex').slice(0, 8);
const fileOf = (/** @type {{ key: string }} */ { key }) => `webmcp.${key}.${id}.js`;

/** Supplies src/import-part. @param {string} contents @returns {import('esbuild').Plugin} */
const importPart = (contents) => ({
  name: 'import-part',
  setup(build) {
    build.onResolve({ filter: /\/import-part\.js$/ }, () => ({ path: 'import-part', namespace: 'generated' }));
    build.onLoad({ filter: /./, namespace: 'generated' }, () => ({ contents, resolveDir: src }));
  },
});

/** @param {(part: (typeof parts)[number]) => string} specifier */
const table = (specifier) =>
  importPart(`const parts = {${parts.map((part) => `'${part.key}': () => import(${JSON.stringify(specifier(part))})`)}};
    export const importPart = (key) => parts[key]();`);

/** @type {import('esbuild').BuildOptions} */
const script = { entryPoints: [join(src, 'script.ts')], format: 'iife', define: { BUILD_ID: `'${id}'` } };
const full = await build({ ...script, plugins: [table((part) => part.path)], bundle: true, minify: true, target: 'es2022', write: false });
const modules = await build({
  entryPoints: [join(src, 'index.ts'), join(src, 'auto.ts')],
  plugins: [table((part) => `./${fileOf(part)}`)],
  external: [`*.${id}.js`],
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  outdir: dist,
  chunkNames: 'install-[hash]',
  write: false,
});

/** @type {Map<string, string | Uint8Array>} */
const files = new Map();
for (const part of parts) files.set(join(dist, fileOf(part)), readFileSync(part.path));
for (const { path, contents } of modules.outputFiles) files.set(path, contents);
files.set(join(dist, 'webmcp.js'), await bundle({ ...script, plugins: [importPart("export * from './import-beside-script.ts';")] }));
// The part's text may hold "<!--" or "</script", which would break a page that inlines this file.
files.set(join(dist, 'webmcp.full.js'), full.outputFiles[0].text.replaceAll('<!--', '\\x3c!--'));

mkdirSync(dist, { recursive: true });
for (const [path, contents] of files) writeFileSync(path, contents);
for (const name of readdirSync(dist)) if (name !== 'types' && !files.has(join(dist, name))) rmSync(join(dist, name));

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--project', join(src, 'tsconfig.types.json')], { stdio: ['ignore', 2, 2] });
