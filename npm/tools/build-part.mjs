// Turns wasm-bindgen's output for a part into two modules with the same default export, `async () => exports`:
// wasm.js holds the wasm, and plain.js its translation to JavaScript.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { binaryen, FEATURES } from './binaryen.mjs';
import { bundle } from './minify.mjs';

const folder = process.argv[2];
const [input, optimised, lowered, translated] = ['part_bg.wasm', 'optimised.wasm', 'lowered.wasm', 'translated.js'].map((file) => join(folder, file));

/** @param {string} text @param {string | RegExp} from @param {string} to */
function replaceOrFail(text, from, to) {
  const replaced = text.replace(from, to);
  if (replaced === text) throw new Error(`The generated code no longer contains ${from}`);
  return replaced;
}

const isQuick = !!process.env.WEBMCP_QUICK;
// Only developers fetch the inspector, so its build is kept short: -O1 would save it 1% with brotli.
const isForDevelopers = basename(folder) === 'inspector';
const passes = isForDevelopers ? ['--remove-unused-module-elements'] : ['-Oz', '--zero-filled-memory'];
if (isQuick) copyFileSync(input, optimised);
else binaryen('wasm-opt', input, ...FEATURES, ...passes, '--strip-debug', '--strip-producers', '-o', optimised);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(optimised)));
const modules = [...new Set(imports.map(({ module }) => module))];

const exported = readFileSync(join(folder, 'part.js'), 'utf8').match(/export \{([^}]*)\}/)?.[1] ?? '';
const members = (/** @type {string} */ from) =>
  imports.filter(({ module }) => module === from).map(({ name }) => `${name}: m${modules.indexOf(from)}.${name}`);

/** @param {string} prelude @param {string} instantiate an expression that makes the wasm's exports from `imports` */
const entry = (prelude, instantiate) => `
  import { __wbg_set_wasm, ${exported} } from './part_bg.js';
  ${modules.map((module, index) => `import * as m${index} from ${JSON.stringify(module)};`).join('\n')}
  ${prelude}
  const imports = { ${modules.map((module) => `${JSON.stringify(module)}: { ${members(module)} }`)} };
  const startPart = async () => {
    const wasm = ${instantiate};
    __wbg_set_wasm(wasm);
    wasm.__wbindgen_start?.();
    return { ${exported} };
  };
  // The glue serves one instance, and two loaders on a page get the same module.
  let started;
  export default () => (started ??= startPart().catch((error) => { started = undefined; throw error; }));`;

const inject = [join(import.meta.dirname, '../src/finalizers.ts')];
/** @param {string} file @param {string} contents */
const write = async (file, contents) =>
  writeFileSync(join(folder, file), await bundle({ stdin: { contents, resolveDir: folder }, inject, charset: 'utf8', logLevel: 'error', minify: isForDevelopers }));

// One character per byte compresses far better than base64.
const withWasm = entry(
  `const text = ${JSON.stringify(readFileSync(optimised, 'latin1'))};
  const decode = () => {
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return bytes;
  };`,
  '(await WebAssembly.instantiate(decode(), imports)).instance.exports',
);
await write('wasm.js', withWasm);
if (isQuick) process.exit();

binaryen('wasm-opt', optimised, ...FEATURES, '--llvm-nontrapping-fptoint-lowering', '-o', lowered);
binaryen('wasm2js', lowered, ...FEATURES, '-O1', '--emscripten', '-o', translated);
let translation = readFileSync(translated, 'utf8');
// The glue notices that memory has grown by the old buffer being detached, as wasm would leave it.
translation = replaceOrFail(translation, /\bbuffer = newBuffer;/, 'structuredClone(buffer, { transfer: [buffer] }); $&');
// Growing copies all of memory and the allocator asks for a page at a time, so take spare pages.
translation = replaceOrFail(
  translation,
  'var newPages = oldPages + pagesToAdd | 0;',
  `oldPages = pagesInUse ?? oldPages;
  pagesInUse = oldPages + pagesToAdd;
  if (pagesInUse <= __wasm_memory_size()) return oldPages;
  var newPages = pagesInUse + (pagesInUse >> 1);`,
);
const withoutWasm = entry(`let pagesInUse; const abort = () => { throw new Error('unreachable'); };\n${translation}`, 'instantiate(imports)');
await write('plain.js', withoutWasm);
