import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliSize } from '../bench/report.mjs';
import { DIST } from './site.mjs';

const sizes = {};

/** The size with brotli of the built file whose name starts with `webmcp.${kind}`: `js`, `full`, `engine.wasm`… */
export const distSize = (kind) => (sizes[kind] ??= brotliSize(readFileSync(join(DIST, readdirSync(DIST).find((file) => file.startsWith(`webmcp.${kind}`))))));

/** The size with brotli of the app that `cargo xtask wasm` has built into `folder`. */
export const appSize = (folder) => brotliSize(readFileSync(join(folder, 'app.js'))) + brotliSize(readFileSync(join(folder, 'app_bg.wasm')));
