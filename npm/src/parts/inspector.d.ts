// npm/tools/bundle.mjs supplies this module.
import type { PartExports } from '../load.js';

export function loadInspector(): Promise<PartExports>;
