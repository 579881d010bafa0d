// Where the browsers are: a setting, else PATH, else Playwright's own build.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox, webkit } from 'playwright-core';

export const onPath = (...names) => names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
const debianWebKit = ['x86_64', 'aarch64'].map((arch) => `/usr/lib/${arch}-linux-gnu/webkit2gtk-4.1/MiniBrowser`);

export const BROWSERS = {
  chromium: { setting: 'CHROMIUM', installed: onPath('chromium', 'chromium-browser', 'google-chrome'), playwright: chromium, debian: ['chromium', 'chromium-headless-shell'] },
  firefox: { setting: 'FIREFOX', installed: onPath('firefox-esr', 'firefox'), playwright: firefox, debian: ['firefox-esr'] },
  webkit: { setting: 'MINIBROWSER', installed: debianWebKit, playwright: webkit, debian: ['webkit2gtk-driver', 'xvfb', 'xauth'] },
};

export function findBinary(name) {
  const { setting, installed, playwright } = BROWSERS[name];
  return process.env[setting] ?? [...installed, playwright.executablePath()].find((path) => existsSync(path));
}

/** Debian's build of the same Chromium without the browser's own interface, unless a setting names another. */
export const findHeadlessShell = () => (process.env.CHROMIUM ? undefined : onPath('chromium-headless-shell').find((path) => existsSync(path)));

export function binary(name) {
  const path = findBinary(name);
  if (!path) throw new Error(`${name} is not installed: run \`cargo xtask test\`, or set ${BROWSERS[name].setting}`);
  return path;
}
