// Loads a part once: as wasm, or where that fails as the JavaScript build of the same Rust.
import { importPart } from './import-part.js';

export type PartName = 'engine' | 'forms' | 'sdk' | 'storefront';
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each caller states what its export takes and gives
export type PartExports = Record<string, (...args: any[]) => any>;

const parts: Partial<Record<PartName, Promise<PartExports>>> = {};

export const loadPart = (name: PartName): Promise<PartExports> => {
  const start = async (build: 'wasm' | 'plain') => (await importPart(`${name}.${build}`)).default();
  return (parts[name] ??= start('wasm')
    .catch(() => start('plain'))
    .catch((cause) => {
      delete parts[name];
      throw Error(`WebMCP could not load its ${name}: ${cause}`);
    }));
};
