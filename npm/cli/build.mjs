// Writes dist: the compiled code, and what the package ships from elsewhere in the repository.
import { execSync } from 'node:child_process';
import { chmodSync, copyFileSync, cpSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { buildSync } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
execSync('tsc', { stdio: 'inherit' });
// A page gets the probe as one script.
buildSync({ entryPoints: ['dist/probe/install.js'], outfile: 'dist/probe.js', bundle: true });
rmSync('dist/probe', { recursive: true });
for (const file of ['../dist/webmcp.full.js', '../../LICENSE-MIT', '../../LICENSE-APACHE']) copyFileSync(file, `dist/${basename(file)}`);
cpSync('../../crates/schema/data', 'dist', { recursive: true });
chmodSync('dist/bin.js', 0o755);
