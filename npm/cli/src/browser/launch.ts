// Finds the installed browser, and starts it.
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium, type BrowserContext } from 'playwright-core';
import which from 'which';
import { Failure, lineOf } from '../failure.js';
import { warn } from '../terminal.js';
import { DISABLED_FEATURES } from './features.js';

export interface LaunchOptions {
  browser?: string;
  browserArg?: string[];
  headed: boolean;
  native?: boolean;
  profile?: string;
}

function installedBrowsers(): string[] {
  const { LOCALAPPDATA, PROGRAMFILES, 'PROGRAMFILES(X86)': programFiles32 } = process.env;
  const windows = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe', 'Chromium/Application/chrome.exe'];
  const mac = ['Google Chrome', 'Microsoft Edge', 'Chromium'].map((name) => `Applications/${name}.app/Contents/MacOS/${name}`);
  const under = (roots: (string | undefined)[], paths: string[]) => paths.flatMap((path) => roots.flatMap((root) => (root ? join(root, path) : [])));
  return [
    ...['google-chrome', 'google-chrome-stable', 'microsoft-edge', 'chromium', 'chromium-browser'],
    ...under(['/', homedir()], mac),
    ...under([LOCALAPPDATA, PROGRAMFILES, programFiles32], windows),
    chromium.executablePath(),
  ];
}

function findBrowser(given?: string): string {
  for (const candidate of given ? [given] : installedBrowsers()) {
    const path = which.sync(candidate, { nothrow: true });
    if (path) return path;
  }
  throw new Failure(given ? `There is no browser at ${given}.` : 'No browser was found. Install Chrome, Edge or Chromium, or name one with --browser.');
}

function canShowWindow(): boolean {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return true;
  warn('There is no display, so the browser has no window and nobody can confirm a call.');
  return false;
}

export async function launch({ browser, browserArg = [], headed, native, profile }: LaunchOptions): Promise<{ context: BrowserContext; visible: boolean }> {
  const executablePath = findBrowser(browser);
  const visible = headed && canShowWindow();
  // It will hold logins.
  if (profile) mkdirSync(profile, { recursive: true, mode: 0o700 });
  try {
    const context = await chromium.launchPersistentContext(profile ? resolve(profile) : '', {
      executablePath,
      headless: !visible,
      ...(visible && { viewport: null }),
      args: [DISABLED_FEATURES, ...(native ? ['--enable-features=WebMCP'] : []), ...browserArg],
      // Playwright's defaults suit trusted pages. Chromium cannot sandbox itself as root.
      chromiumSandbox: process.getuid?.() !== 0,
      ignoreDefaultArgs: ['--disable-popup-blocking'],
    });
    return { context, visible };
  } catch (error) {
    const log = String(error);
    if (/ProcessSingleton|already in use|existing browser session/.test(log)) throw new Failure(`Another browser is using the profile ${profile}.`);
    if (/X server|XServer/.test(log)) throw new Failure('The browser cannot open a window on this display. Try --headless.');
    if (/sandboxing failed|No usable sandbox/.test(log)) throw new Failure('The browser cannot start its sandbox here. For pages that you trust, add --browser-arg=--no-sandbox.');
    throw new Failure(`${executablePath} did not start as a browser: ${lineOf(error)}`);
  }
}
