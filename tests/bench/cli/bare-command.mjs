// The floor under a command: Playwright alone starts the browser, opens the page, evaluates once and ends.
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';

const options = { browser: { type: 'string' }, 'browser-arg': { type: 'string', multiple: true } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const context = await chromium.launchPersistentContext('', { executablePath: values.browser, args: values['browser-arg'], chromiumSandbox: process.getuid?.() !== 0 });
const [page] = context.pages();
await page.goto(positionals[1]);
await page.evaluate(() => document.title);
await context.close();
