// The inspector in the Yew quick start, under a strict Content Security Policy, beside tools that each test adds.
import { join } from 'node:path';
import { before } from 'node:test';
import { serveApp, STRICT } from '../sdk/support.mjs';
import { button, EXAMPLES, runScript, visit } from './support.mjs';

const APP = join(EXAMPLES, 'yew');
export const text = { type: 'string' };
export const EVERY_KIND = {
  type: 'object',
  properties: {
    text: { ...text, description: 'Any words' },
    count: { type: 'integer', minimum: 1, maximum: 9, default: 1 },
    price: { type: ['number', 'null'] },
    gift: { type: 'boolean' },
    size: { enum: ['S', '', 2] },
    speed: { oneOf: [{ const: 'x', title: 'Express' }, { const: 's' }] },
    day: { anyOf: [{ ...text, format: 'date' }, { type: 'null' }] },
    extras: { type: 'array', items: { enum: ['bow', 'card', 'box'] } },
    tags: { type: 'array', items: text },
    to: { type: 'object', properties: { city: text, ['__proto__']: text } },
    free: { type: 'object' },
  },
};

/** Registers a standard tool that answers with its input. The schema travels as text, which keeps `__proto__`. */
export const addEcho = (page, name, inputSchema, rest) =>
  page.evaluate(
    ([name, schema, rest]) =>
      document.modelContext.registerTool({ name, description: 'Echo.', inputSchema: JSON.parse(schema), execute: (input) => input, ...rest }),
    [name, JSON.stringify(inputSchema ?? { type: 'object' }), rest],
  );

before(() => runScript('build.sh', APP));

export async function app(t, env, options, head = '', headers = STRICT) {
  serveApp(env.site, join(APP, 'dist'));
  env.site.file('/start.js', "import start from '/app/app.js'; start();");
  const html = `<html lang="en"><title>App</title><meta name="viewport" content="width=device-width">${head}<script type="module" src="/start.js"></script><body>`;
  const page = await visit(t, env, env.site.page(html, headers), options);
  await button(page, 'Agent tools 1').waitFor();
  return page;
}

export async function opened(...args) {
  const page = await app(...args);
  await button(page, /^Agent tools/).click();
  return page;
}
