// The build supplies this module: import-beside-script.ts for webmcp.js, and for the rest a table of
// literal `import()` calls, which bundlers can follow.
import type { PartExports } from './load.js';

export type PartModule = { default: () => Promise<PartExports> };

export function importPart(file: string): Promise<PartModule>;
