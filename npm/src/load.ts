// Loads a file once. For a part, that is its wasm, or where wasm is forbidden the JavaScript build of the same Rust.

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each caller states what its export takes and gives
export type PartExports = Record<string, (...args: any[]) => any>;
/** A part's default export starts it, and gives its exports. */
export type ImportFile = (name: string) => Promise<PartExports>;

const loaded: Partial<Record<string, Promise<PartExports>>> = {};
let isWasmAllowed: boolean | undefined;

/** Tries an empty module, once: where a policy forbids it, each try is a violation report. */
export const allowsWasm = (): boolean => {
  try {
    return (isWasmAllowed ??= !!new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)));
  } catch {
    return (isWasmAllowed = false);
  }
};

/** `name` is a part's, such as `engine`, or that of plain JavaScript, such as `sdk.front` or `calling`. */
export const load = (importByName: ImportFile, name: string): Promise<PartExports> =>
  (loaded[name] ??= importByName(name)
    .then((module) => module.default?.() ?? module)
    .catch((cause) => {
      delete loaded[name];
      throw Error(`WebMCP could not load its ${name}: ${cause}`);
    }));
