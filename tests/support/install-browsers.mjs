// Installs each browser that cannot be found: Debian's package for root, else Playwright's build.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BROWSERS, findBinary } from './binaries.mjs';

const run = (command, ...args) => execFileSync(command, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

const missing = Object.keys(BROWSERS).filter((name) => !findBinary(name));
if (missing.length) {
  console.error(`==> Installing ${missing.join(', ')} (this can take a few minutes)`);
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    run('apt-get', 'update');
    run('apt-get', 'install', '--yes', 'fonts-liberation', ...missing.flatMap((name) => BROWSERS[name].debian));
  } else {
    run(process.execPath, join(import.meta.dirname, '../node_modules/playwright-core/cli.js'), 'install', ...missing);
  }
}
