// Runs each *.bench.mjs beside this file in turn, or only the one that the first argument names.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const SUFFIX = '.bench.mjs';
const suites = readdirSync(import.meta.dirname).filter((file) => file.endsWith(SUFFIX)).map((file) => file.slice(0, -SUFFIX.length));
const [name, ...args] = process.argv.slice(2);
if (name && !suites.includes(name)) {
  console.error(`There is no benchmark "${name}". Choose from: ${suites.join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const suite of name ? [name] : suites) await (await import(`./${suite}${SUFFIX}`)).default(args);
