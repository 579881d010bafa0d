// Puts beside the compiled code what the package ships from elsewhere in the repository.
import { chmodSync, copyFileSync } from 'node:fs';
import { basename } from 'node:path';

for (const file of ['../dist/webmcp.full.js', '../../LICENSE-MIT', '../../LICENSE-APACHE']) copyFileSync(file, `dist/${basename(file)}`);
chmodSync('dist/bin.js', 0o755);
