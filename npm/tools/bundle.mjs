// Writes npm/dist from npm/src and the parts in npm/build.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { bundle } from './minify.mjs';

const npm = join(import.meta.dirname, '..');
const [src, dist] = [join(npm, 'src'), join(npm, 'dist')];
const CALLING = join(npm, '../crates/polyfill/js/calling.js');
const FRONTS = ['sdk', 'storefront'];
/** The parts behind each module of src/parts, and the function that it exports. */
const LOADERS = {
  polyfill: { name: 'loadPolyfill', parts: ['engine', 'forms', 'calling'] },
  sdk: { name: 'loadSdk', parts: ['sdk'] },
  storefront: { name: 'loadStorefront', parts: ['storefront'] },
  inspector: { name: 'loadInspector', parts: ['inspector'] },
};

/** From a name such as `engine.wasm` to the built file. */
const parts = new Map(
  readdirSync(join(npm, 'parts'))
    .flatMap((name) => ['wasm', 'plain'].map((build) => /** @type {const} */ ([`${name}.${build}`, join(npm, 'build', name, `${build}.js`)])))
    .filter(([, path]) => existsSync(path)),
);

/** Gives modules of src/, by their path there, the contents that this build needs. @param {Record<string, string>} modules @returns {import('esbuild').Plugin} */
const supply = (modules) => ({
  name: 'supply',
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const module = Object.keys(modules).find((name) => join(src, name) === join(resolveDir, path));
      return module ? { path: module, namespace: 'supplied' } : undefined;
    });
    build.onLoad({ filter: /./, namespace: 'supplied' }, ({ path }) => ({ contents: modules[path], resolveDir: src }));
  },
});

/** The modules of src/parts. @param {(parts: string[]) => string} prelude @param {string} load an expression that loads the part `name` */
const loaders = (prelude, load) =>
  Object.fromEntries(
    Object.entries(LOADERS).map(([module, { name, parts }]) => [`parts/${module}.js`, `${prelude(parts)}\nexport const ${name} = (name = '${parts[0]}') => ${load};`]),
  );

/** An `importFile` of literal `import()` calls, which esbuild can inline. @param {[string, string][]} specifiers */
const table = (specifiers) => `(file) => ({ ${specifiers.map(([file, path]) => `'${file}': () => import(${JSON.stringify(path)})`)} })[file]()`;

/** What the script tag fetches. @type {Map<string, string | Uint8Array>} */
const fetched = new Map([...parts].map(([file, path]) => [file, readFileSync(path)]));
fetched.set('calling', await bundle({ entryPoints: [CALLING] }));
const throughTag = loaders(() => "import { currentPage } from '../../crates/polyfill/js/page.js';", 'currentPage().load(name)');
for (const front of FRONTS) {
  const fromTag = supply({ ...throughTag, 'install.js': 'export const install = () => true;' });
  fetched.set(`${front}.front`, await bundle({ entryPoints: [join(src, `${front}.ts`)], plugins: [fromTag] }));
}

// The shell counts too: its requests are the engine's interface.
const hash = createHash('sha256').update(readFileSync(join(npm, '../crates/polyfill/js/shell.js')));
for (const contents of fetched.values()) hash.update(contents);
const id = hash.digest('hex').slice(0, 8);
const nameOf = (/** @type {string} */ file) => `webmcp.${file}.${id}.js`;

/** @param {string} importFile the contents of src/import-file.js @returns {import('esbuild').BuildOptions} */
const script = (importFile) => ({
  entryPoints: [join(src, 'script.ts')],
  format: 'iife',
  define: { BUILD_ID: `'${id}'` },
  plugins: [supply({ ...throughTag, 'import-file.js': importFile })],
});
const inlined = [...parts].filter(([file]) => !file.startsWith('inspector.'));
const everything = table([...inlined, ['calling', CALLING], ...FRONTS.map((front) => /** @type {[string, string]} */ ([`${front}.front`, `./${front}.js`]))]);
// Only developers open the inspector, so even webmcp.full.js fetches it.
const allButInspector = `import { importFile as fetchFile } from './import-beside-script.js';
  export const importFile = (file) => (file.startsWith('inspector.') ? fetchFile : ${everything})(file);`;
const full = await build({ ...script(allButInspector), bundle: true, minify: true, target: 'es2022', write: false });

/** A literal `import()`, which an app's bundler can follow. A partial build lacks some files. @param {string} file */
const importOf = (file) => (fetched.has(file) ? `import('./${nameOf(file)}')` : `Promise.reject('${file} is not built')`);
/** @param {string} name */
const importPart = (name) => (name === 'calling' ? importOf(name) : `allowsWasm() ? ${importOf(`${name}.wasm`)} : ${importOf(`${name}.plain`)}`);
/** @param {string[]} names */
const importByName = ([first, ...others]) => `(name) => ${others.map((name) => `name === '${name}' ? ${importPart(name)} : `).join('')}${importPart(first)}`;
const modules = await build({
  // A front that is an entry gets a chunk of its own, which an app's bundler can leave out along with its part.
  entryPoints: ['index', 'auto', 'inspector', 'react', 'testing', ...FRONTS].map((name) => join(src, `${name}.ts`)),
  plugins: [supply(loaders((names) => `import { allowsWasm, load } from './load.js'; const importByName = ${importByName(names)};`, 'load(importByName, name)'))],
  external: [`*.${id}.js`, 'react'],
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  outdir: dist,
  write: false,
});

/** @type {Map<string, string | Uint8Array>} */
const files = new Map([...fetched].map(([file, contents]) => [nameOf(file), contents]));
for (const { path, text } of modules.outputFiles) {
  // esbuild also imports each chunk for its effects. None has any, and esbuild itself warns of that in an app's build.
  if (!FRONTS.includes(basename(path, '.js'))) files.set(basename(path), text.replace(/^import "\.\/chunk-\w+\.js";\n/gm, ''));
}
files.set('webmcp.js', await bundle(script("export * from './import-beside-script.js';")));
// The part's text may hold "<!--" or "</script", which would break a page that inlines this file.
files.set('webmcp.full.js', full.outputFiles[0].text.replaceAll('<!--', '\\x3c!--'));

mkdirSync(dist, { recursive: true });
for (const [name, contents] of files) writeFileSync(join(dist, name), contents);
for (const name of readdirSync(dist)) if (name !== 'types' && !files.has(name)) rmSync(join(dist, name));

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--project', join(src, 'tsconfig.types.json')], { stdio: ['ignore', 2, 2] });
