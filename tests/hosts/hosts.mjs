// Each kind of host, and an agent that sees nothing but that host's own list.
// ChatGPT's browser and the extensions cannot be run here, so theirs are stand-ins with the traits that are reported of them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch, open, skipReason } from '../support/browser.mjs';
import { ROOT, serve } from '../support/site.mjs';
import { addToken, launchForTrial } from './origin-trial.mjs';

/* global standIn */

/** Runs before the page, in every frame. `standIn.changes` has the names that came or went, for each task that changed the list. */
function installStandIn({ on, isFixed, byName, throws }) {
  const [tools, changes] = [new Map(), []];
  let batch;
  const note = (change) => {
    if (!batch) {
      changes.push((batch = []));
      queueMicrotask(() => (batch = undefined));
    }
    batch.push(change);
  };
  const remove = (name) => tools.delete(name) && note(`-${name}`);
  const api = {
    registerTool(tool, options) {
      if (tools.has(tool.name) || throws?.includes(tool.name)) throw new Error(`Refused ${tool.name}`);
      tools.set(tool.name, tool);
      note(`+${tool.name}`);
      if (!byName) options?.signal?.addEventListener('abort', () => remove(tool.name));
    },
    privateCount: () => tools.size,
    ...(byName && { unregisterTool: remove }),
  };
  Object.defineProperty(globalThis[on], 'modelContext', { value: Object.freeze(api), configurable: !isFixed });
  const call = (name, input) => tools.get(name).execute(input, { requestUserInteraction: () => Promise.reject(new Error('Not supported')) });
  globalThis.standIn = { tools, changes, call };
}

export const standInHost = (traits) => ({
  launch,
  async agent(page) {
    await page.addInitScript(installStandIn, traits);
    return {
      names: () => page.evaluate(() => [...standIn.tools.keys()].sort()),
      call: (name, input) => page.evaluate(async ([name, input]) => JSON.parse(JSON.stringify(await standIn.call(name, input))), [name, input]),
      changes: () => page.evaluate(() => standIn.changes),
    };
  },
});

/** The browser's own agent, as the DevTools protocol shows it. */
async function browserAgent(page) {
  const session = await page.context().newCDPSession(page);
  const [tools, responses] = [new Map(), new Map()];
  session.on('WebMCP.toolsAdded', (event) => event.tools.forEach((tool) => tools.set(`${tool.frameId} ${tool.name}`, tool)));
  session.on('WebMCP.toolsRemoved', (event) => event.tools.forEach((tool) => tools.delete(`${tool.frameId} ${tool.name}`)));
  session.on('WebMCP.toolResponded', (response) => responses.set(response.invocationId, response));
  await session.send('WebMCP.enable');
  return {
    names: async () => [...tools.values()].map(({ name }) => name).sort(),
    async call(toolName, input = {}) {
      const { frameId } = [...tools.values()].find(({ name }) => name === toolName);
      const { invocationId } = await session.send('WebMCP.invokeTool', { frameId, toolName, input });
      await eventually(() => responses.get(invocationId)?.status, 'Completed');
      return responses.get(invocationId).output;
    },
  };
}

/** Code in the page that uses the standard's methods alone. */
const pageAgent = (page) => ({
  names: () => page.evaluate(async () => (await document.modelContext?.getTools())?.map(({ name }) => name)),
  call: (name, input) =>
    page.evaluate(async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
      return JSON.parse(await document.modelContext.executeTool(tool, input));
    }, [name, input]),
});

const W3C = join(ROOT, 'tests/node_modules/@w3c/webmcp-polyfill/dist/polyfill.js');

export const HOSTS = {
  'no API': { launch, agent: pageAgent },
  native: { needs: 'native', launch: () => launch('native'), agent: browserAgent },
  // From a tag, as a site has it. Injected, it loses a frame that is loading when the page registers, even with no script of ours.
  "W3C's polyfill": { launch, agent: pageAgent, head: (site) => `<script src="${site.file('/w3c.js', readFileSync(W3C))}"></script>` },
  'a frozen API that cannot be replaced': standInHost({ on: 'document', isFixed: true }),
  'a frozen API': standInHost({ on: 'document' }),
  'an older API on navigator': standInHost({ on: 'navigator', byName: true }),
  'native, by a late token': { needs: 'native', launch: launchForTrial, agent: browserAgent, arrive: addToken },
  'native that refuses the page': { needs: 'native', launch: () => launch('native'), agent: pageAgent, headers: { 'origin-agent-cluster': '?0' } },
};

/** Declares `suite` on a host. It receives `{ site, page(html), visit(html) }`; `visit` resolves `{ page, agent, warnings }`. */
export function onHost(title, host, suite) {
  describe(title, { skip: skipReason(host.needs) }, () => {
    let browser;
    const env = {
      page: (html) => env.site.page((host.head?.(env.site) ?? '') + html, host.headers),
      async visit(html, { arrive = host.arrive, start } = {}) {
        const page = await open(browser, 'about:blank');
        const warnings = [];
        page.on('console', (message) => message.type() === 'warning' && message.text().includes('WebMCP:') && warnings.push(message.text()));
        const agent = await host.agent(page);
        await page.goto(env.page(html));
        await start?.(page);
        await arrive?.(page);
        return { page, agent, warnings };
      },
    };
    before(async () => ([browser, env.site] = await Promise.all([host.launch(), serve()])));
    after(() => (env.site.close(), browser.close()));
    suite(env);
  });
}

/** Waits until `read` gives `expected`. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + 30_000; ; await sleep(25)) {
    const actual = await read();
    try {
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const toolForm = (name, fields = '') =>
  `<form toolname="${name}" tooldescription="d" toolautosubmit onsubmit="event.preventDefault(); event.respondWith({ q: q.value, agent: event.agentInvoked })"><input name="q">${fields}</form>`;
