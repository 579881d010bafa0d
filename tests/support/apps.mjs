// Rust apps for the browser, which are examples of the workspace's crates.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ROOT, TARGET } from './site.mjs';

/** Returns the app's folder. */
export function buildExample(crate, example, ...options) {
  const folder = join(TARGET, 'apps', example + options.join(''));
  execFileSync('cargo', ['--quiet', 'xtask', 'wasm', crate, folder, '--example', example, ...options], { cwd: ROOT, stdio: 'pipe' });
  return folder;
}

/** Serves a built app under `/app/`. */
export function serveApp(site, folder) {
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (/\.(js|wasm)$/.test(file)) site.file(`/app/${relative(folder, file)}`, readFileSync(file));
  }
}
