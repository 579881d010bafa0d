// Chromium under Playwright, with its own WebMCP on ('native') or off ('polyfill', and 'no-wasm' without WebAssembly).
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { binary, findHeadlessShell } from './binaries.mjs';
import { serve } from './site.mjs';

const NATIVE_SINCE = 156;
const CLOSING_MS = 10_000;

export const chromiumArgs = (native) => [
  '--disable-gpu',
  '--disable-quic',
  '--host-resolver-rules=MAP insecure.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
  native ? '--enable-blink-features=WebMCP' : '--disable-blink-features=WebMCP',
  ...(native ? ['--enable-features=WebMCP,WebMCPTesting'] : []),
];

let major;

/** Why tests in `mode` cannot run here, or false. In CI that is an error. */
export function skipReason(mode) {
  if (mode !== 'native') return false;
  major ??= Number(execFileSync(binary('chromium'), ['--version'], { encoding: 'utf8', stdio: 'pipe' }).match(/\d+/));
  if (major >= NATIVE_SINCE) return false;
  const reason = `native WebMCP needs Chromium ${NATIVE_SINCE} or later, and this is ${major}`;
  if (process.env.CI) throw new Error(reason);
  return reason;
}

// Each new window would load the address bar's two pop-ups, for 0.8 s of CPU. This flag replaces Playwright's own,
// so it also has those of its features that bear on our tests.
const UNUSED_FEATURES =
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,AimEnabled,LensOverlay,MediaRouter,OptimizationHints,PreconnectToSearch,' +
  'AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning';

export const launchWith = (args, executablePath = binary('chromium')) => chromium.launch({ executablePath, args: [...args, UNUSED_FEATURES] });

export const launch = (mode = 'polyfill') => launchWith(chromiumArgs(mode === 'native'));

/** Where there is a headless shell: the same engine, and half the CPU time for each page. */
export const launchLight = (mode = 'polyfill') => launchWith(chromiumArgs(mode === 'native'), findHeadlessShell());

/** Opens `url` in a context of its own. `page.problems` collects uncaught errors and console errors. */
export async function open(browser, url, { mode, ...options } = {}) {
  const page = await browser.newPage(options);
  // Once in a long while Chromium never confirms that a context is gone, and Playwright would wait for ever.
  const close = page.close.bind(page);
  page.close = () => Promise.race([close(), sleep(CLOSING_MS, undefined, { ref: false })]);
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && page.problems.push(message.text()));
  if (mode === 'no-wasm') await page.addInitScript('delete globalThis.WebAssembly');
  await page.goto(url);
  return page;
}

/**
 * Declares `suite` once per mode. It receives `{ mode, browser, site, open(url), show(html, headers) }`;
 * `browser` and `site` are there once a test runs.
 */
export function inModes(title, modes, suite) {
  for (const mode of modes) {
    describe(`${title} (${mode})`, { skip: skipReason(mode) }, () => {
      const env = {
        mode,
        open: (url, options) => open(env.browser, url, { mode, ...options }),
        show: (html, headers) => env.open(env.site.page(html, headers)),
      };
      before(async () => {
        [env.browser, env.site] = await Promise.all([launchLight(mode), serve()]);
      });
      after(async () => {
        env.site.close();
        await env.browser.close();
      });
      suite(env);
    });
  }
}

/** Declares a test: on a page of `html`, the function `inPage` resolves `expected`, and nothing reaches the console. */
export const testInPage = (env, html, title, inPage, expected) =>
  test(title, async () => {
    const page = await env.show(html);
    assert.deepEqual(await page.evaluate(inPage), expected);
    assert.deepEqual(page.problems, []);
  });
