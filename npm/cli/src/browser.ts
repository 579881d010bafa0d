// Starts the installed browser on one page, and sees that it ends.
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium, type BrowserContext } from 'playwright-core';
import which from 'which';
import { Failure, lineOf } from './failure.js';
import { fence, isSecure, originOf } from './origins.js';
import { CLOSED, PageTools } from './page-tools.js';
import { warn } from './terminal.js';

export interface BrowserOptions {
  browser?: string;
  browserArg?: string[];
  headed: boolean;
  native?: boolean;
  inject: boolean;
  profile?: string;
  allowOrigin?: string[];
  /** In seconds. */
  timeout: number;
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

async function launch(executablePath: string, visible: boolean, { browserArg = [], native, profile }: BrowserOptions): Promise<BrowserContext> {
  // It will hold logins.
  if (profile) mkdirSync(profile, { recursive: true, mode: 0o700 });
  try {
    return await chromium.launchPersistentContext(profile ? resolve(profile) : '', {
      executablePath,
      headless: !visible,
      ...(visible && { viewport: null }),
      args: [...(native ? ['--enable-features=WebMCP'] : []), ...browserArg],
      // Playwright's defaults suit trusted pages. Chromium cannot sandbox itself as root.
      chromiumSandbox: process.getuid?.() !== 0,
      ignoreDefaultArgs: ['--disable-popup-blocking'],
    });
  } catch (error) {
    const log = String(error);
    if (/ProcessSingleton|already in use|existing browser session/.test(log)) throw new Failure(`Another browser is using the profile ${profile}.`);
    if (/X server|XServer/.test(log)) throw new Failure('The browser cannot open a window on this display. Try --headless.');
    if (/sandboxing failed|No usable sandbox/.test(log)) throw new Failure('The browser cannot start its sandbox here. For pages that you trust, add --browser-arg=--no-sandbox.');
    throw new Failure(`${executablePath} did not start as a browser: ${lineOf(error)}`);
  }
}

/** Opens `url`, hands its tools to `use`, and closes the browser however that ends. */
export async function withPage<T>(url: string, options: BrowserOptions, use: (tools: PageTools) => Promise<T>): Promise<T> {
  const executable = findBrowser(options.browser);
  const visible = options.headed && canShowWindow();
  const origins = [url, ...(options.allowOrigin ?? [])].map(originOf);
  const timeout = options.timeout * 1000;
  const context = await launch(executable, visible, options);
  // Playwright closes the browser on these, but would leave this process running.
  for (const signal of ['SIGTERM', 'SIGHUP']) process.once(signal, () => context.close().finally(() => process.exit(1)));
  try {
    const page = context.pages()[0] ?? (await context.newPage());
    // A popup's dialogs are not ours to dismiss either.
    context.on('dialog', () => {});
    page.on('close', () => context.close().catch(() => {}));
    let refusal: string | undefined;
    let isOpen = false;
    await fence(context.browser()!, origins, (origin) => {
      refusal = `${origin} is not an allowed origin. To go there, add --allow-origin ${origin}`;
      if (isOpen) warn(refusal);
    });
    const tools = await PageTools.connect(page, { inject: options.inject, unattended: !visible, origins, timeout });
    const response = await page.goto(url, { waitUntil: 'commit' }).catch((error) => {
      if (page.isClosed()) throw new Failure(CLOSED);
      throw new Failure(refusal ? `${url} redirects, and ${refusal}` : `Cannot open ${url}: ${lineOf(error).replace(/ at http\S+$/, '')}`);
    });
    isOpen = true;
    if (!isSecure(page.url())) throw new Failure(`${url} cannot have tools: WebMCP needs HTTPS or localhost.`);
    // Some sites serve a working app, or their login page, with an error status.
    if (response && response.status() >= 400 && !(await tools.list()).length) throw new Failure(`Cannot open ${url}: the server answered ${response.status()}.`);
    return await use(tools);
  } finally {
    await context.close();
  }
}
