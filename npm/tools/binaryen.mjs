// Binaryen's tools, from its npm package.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const folder = join(dirname(createRequire(import.meta.url).resolve('binaryen/package.json')), 'bin');

/** What Rust's wasm target emits by default. */
export const FEATURES = ['bulk-memory', 'bulk-memory-opt', 'multivalue', 'mutable-globals', 'nontrapping-float-to-int', 'reference-types', 'sign-ext'].map(
  (feature) => `--enable-${feature}`,
);

/** @param {'wasm-opt' | 'wasm2js'} tool @param {string[]} args */
export const binaryen = (tool, ...args) => execFileSync(process.execPath, [join(folder, tool), ...args], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
