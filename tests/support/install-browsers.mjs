// Installs each browser that cannot be found: Debian's package for root, else Playwright's build.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BROWSERS, findBinary, findHeadlessShell, onPath } from './binaries.mjs';

const run = (command, ...args) => execFileSync(command, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

// The command-line client's tests need a display, a terminal and a process list. The WordPress plugin's need PHP and unzip.
const TOOLS = { Xvfb: 'xvfb', script: 'bsdutils', ps: 'procps', php: 'php-cli', unzip: 'unzip' };

const missing = Object.keys(BROWSERS).filter((name) => !findBinary(name));
const packages = [
  ...missing.flatMap((name) => [...BROWSERS[name].debian, 'fonts-liberation']),
  ...Object.keys(TOOLS).flatMap((name) => (onPath(name).some((path) => existsSync(path)) ? [] : TOOLS[name])),
  ...(existsSync('/usr/lib/chromium') && !process.env.CHROMIUM && !findHeadlessShell() ? ['chromium-headless-shell'] : []),
];

if (process.getuid?.() === 0 && existsSync('/etc/debian_version') && packages.length) {
  console.error(`==> Installing ${packages.join(', ')} (this can take a few minutes)`);
  run('apt-get', 'update');
  run('apt-get', 'install', '--yes', ...packages);
} else if (missing.length) {
  console.error(`==> Downloading Playwright's ${missing.join(', ')} (this can take a few minutes)`);
  run(process.execPath, join(import.meta.dirname, '../node_modules/playwright-core/cli.js'), 'install', ...missing);
}
