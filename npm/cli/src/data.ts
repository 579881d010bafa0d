// Lists that the Rust crates use too. The build copies them from crates/schema/data.
import { readFileSync } from 'node:fs';

const read = (file: string) => readFileSync(new URL(file, import.meta.url), 'utf8');

/** The most characters that Chrome recommends. */
export const ADVISED_LENGTHS: Record<'name' | 'description' | 'parameter' | 'result', number> = JSON.parse(read('advised-lengths.json'));
export const STANDARD_FORMATS = new Set(read('standard-formats.txt').trim().split(/\s+/));
