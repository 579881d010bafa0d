import { install as installShell } from '../../crates/polyfill/js/shell.js';
import { loadPart } from './load.js';

let installed: boolean | undefined;

/**
 * Makes `document.modelContext` available: the polyfill where the browser has none, and our additions either way.
 * Returns false, having done nothing, on a server or an insecure page. Safe to call again.
 */
export const install = (): boolean =>
  !!globalThis.document && (installed ??= installShell(async (part) => (await loadPart(part)).start));
