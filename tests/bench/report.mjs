// Statistics and tables for every benchmark.
import { brotliCompressSync } from 'node:zlib';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const brotliSize = (bytes) => brotliCompressSync(bytes).length;

function cell(value) {
  if (typeof value !== 'number') return value ?? '–';
  return value.toLocaleString('en', value >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

/** Prints a Markdown table, ready for docs/performance.md. */
export function printTable(title, header, rows) {
  const lines = [header, header.map(() => '---'), ...rows].map((row) => `| ${header.map((_, column) => cell(row[column])).join(' | ')} |`);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}
