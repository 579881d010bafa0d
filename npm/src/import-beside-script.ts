import type { PartModule } from './import-part.js';

/** A hash of all parts, so that a loader never runs a part of another release. */
declare const BUILD_ID: string;

const base = (document.currentScript as HTMLScriptElement | null)?.src;
let failures = 0;

// Browsers remember a failed import, so the next try needs another URL.
export const importPart = (file: string): Promise<PartModule> =>
  import(`${new URL(`webmcp.${file}.${BUILD_ID}.js${failures ? '?' + failures : ''}`, base)}`).catch((error) => {
    failures++;
    throw error;
  });
