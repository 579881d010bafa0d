// The floor under a command: Playwright alone starts the browser, opens the page, evaluates once and ends.
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { DISABLED_FEATURES } from '../../../npm/cli/dist/browser/features.js';

const options = { browser: { type: 'string' }, 'browser-arg': { type: 'string', multiple: true } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
// Like the client, it spares itself the address bar's pop-ups.
const args = [DISABLED_FEATURES, ...values['browser-arg']];
const context = await chromium.launchPersistentContext('', { executablePath: values.browser, args, chromiumSandbox: process.getuid?.() !== 0 });
const [page] = context.pages();
await page.goto(positionals[1]);
await page.evaluate(() => document.title);
await context.close();
