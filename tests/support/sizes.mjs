import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliSize } from '../bench/report.mjs';
import { DIST } from './site.mjs';

const sizes = {};

/** The size with brotli of the built file whose name starts with `webmcp.${kind}`: `js`, `full`, `engine.wasm`… */
export const distSize = (kind) => (sizes[kind] ??= brotliSize(readFileSync(join(DIST, readdirSync(DIST).find((file) => file.startsWith(`webmcp.${kind}`))))));
