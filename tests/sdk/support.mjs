// Pages with the test tools on them, registered through Rust, Yew or JavaScript.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildExample, serveApp } from '../support/apps.mjs';
import { SCRIPT_TAG } from '../support/site.mjs';

export { serveApp };

/** Builds one of the apps in `apps/`, and returns its folder. */
export const buildApp = (name, ...options) => buildExample('webmcp-yew', `sdk_${name}`, ...options);

export const STRICT = {
  'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; require-trusted-types-for 'script'",
};

let fixture;

/** `app` is 'rust', 'yew' or 'javascript'. The Rust apps get no script tag unless `head` has one. */
export async function openApp(env, app, head = app === 'javascript' ? SCRIPT_TAG : '', headers = STRICT, options = {}) {
  if (app === 'javascript') env.site.file('/tools.js', readFileSync(join(import.meta.dirname, 'apps/tools.js')));
  else serveApp(env.site, (fixture ??= buildApp('fixture', '--quick')));
  const page = await env.open(env.site.page(`<html lang="en"><title>Test</title><meta name="viewport" content="width=device-width">${head}<body>`, headers), options);
  await page.evaluate(
    async ([app, otherOrigin]) => {
      Object.assign(globalThis, {
        notes: [],
        total: 0,
        note: (text) => globalThis.notes.push(text),
        cartTotal: () => globalThis.total,
        placeOrder: async () => void (await globalThis.server, (globalThis.total = 0)),
        otherOrigin: () => otherOrigin,
        names: async () => (await document.modelContext.getTools()).map((tool) => tool.name),
        // The standard's own way to call, which gives the result as text.
        async call(name, input, options) {
          const tool = (await document.modelContext.getTools()).find((it) => it.name === name);
          return JSON.parse(await document.modelContext.executeTool(tool, input, options));
        },
      });
      globalThis.app = await import(app === 'javascript' ? '/tools.js' : '/app/app.js');
      await globalThis.app.default?.();
      await globalThis.app.start(app);
    },
    [app, env.site.otherOrigin],
  );
  await until(page, async () => document.modelContext && (await globalThis.names()).length > 0);
  return page;
}

/** Waits for a condition in the page, which may be async. */
export async function until(page, condition, argument) {
  for (const deadline = Date.now() + 30_000; !(await page.evaluate(condition, argument)); ) {
    if (Date.now() > deadline) throw new Error(`Never became true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

export const call = (page, name, input) => page.evaluate(([name, input]) => globalThis.call(name, input), [name, input]);
export const notes = (page) => page.evaluate(() => globalThis.notes);
export const failure = (code, text) => ({ isError: true, code, content: [{ type: 'text', text }] });
export const DECLINED = failure('declined', 'The person declined. Do not try again unless they ask.');
export const WITHDRAWN = failure('unavailable', 'The tool was removed or changed before the person answered. Nothing ran.');

export const dialog = (page) => page.getByRole('alertdialog');
export const press = (page, part) => page.locator(`[data-webmcp-confirm] [part~=${part}]`).click();
export const dialogLines = async (page) => (await dialog(page).innerText()).split('\n').filter(Boolean);
