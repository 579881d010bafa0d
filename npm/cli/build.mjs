// Writes dist: the compiled code, and what the package ships from elsewhere in the repository.
import { execSync } from 'node:child_process';
import { chmodSync, copyFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';

rmSync('dist', { recursive: true, force: true });
execSync('tsc', { stdio: 'inherit' });
for (const file of ['../dist/webmcp.full.js', '../../LICENSE-MIT', '../../LICENSE-APACHE']) copyFileSync(file, `dist/${basename(file)}`);
chmodSync('dist/bin.js', 0o755);
