// One attempt at one task, through the loop of `webmcp ask`.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { runAgent } from '../../../npm/cli/dist/agent/loop.js';
import { connect, Failure } from '../../../npm/cli/dist/index.js';
import { WITH_SNAPSHOTS, WITH_TOOLS } from './scripts.mjs';
import { snapshotTools } from './snapshot-tools.mjs';

const MOST_ACTIONS = 15;
const ACTION_MS = 10_000;

/** Each `open` loads the home page, and gives the interface's tools and what a model is shown at the start. */
export const INTERFACES = {
  tools: {
    scripts: WITH_TOOLS,
    async open(page, url) {
      const tools = await connect(page, { inject: false, unattended: true });
      await page.goto(url);
      await tools.list();
      return { tools };
    },
  },
  snapshots: {
    scripts: WITH_SNAPSHOTS,
    async open(page, url) {
      const tools = snapshotTools(page);
      await page.goto(url);
      await page.locator('h1').waitFor();
      page.setDefaultTimeout(ACTION_MS);
      return { tools, shown: await tools.snapshot() };
    },
  },
};

/** Text is counted as it is, and definitions and calls as compact JSON. Providers add a little framing of their own. */
function tokensIn({ messages, tools = [] }) {
  const calls = messages.flatMap((message) => message.tool_calls ?? []).flatMap(({ function: call }) => [call.name, call.arguments]);
  const texts = [JSON.stringify(tools), ...messages.map((message) => message.content ?? ''), ...calls];
  return texts.reduce((sum, text) => sum + countTokens(text, { disallowedSpecial: new Set() }), 0);
}

/** Resolves `{ success, actions, ms, tokens, failure }`. The time runs from the loaded home page to the answer. */
export async function attempt({ browser, shop, task, via, model }) {
  shop.sql('DELETE FROM cart_lines');
  const page = await browser.newPage();
  try {
    const { tools, shown } = await via.open(page, shop.origin);
    const [requests, visited] = [[], []];
    page.on('framenavigated', () => visited.push(new URL(page.url())));
    let [actions, failure] = [0];
    const start = performance.now();
    await runAgent({
      task: shown ? `${task.prompt}\n\n${shown}` : task.prompt,
      model: (request) => (requests.push(request), model(request)),
      tools,
      maxSteps: MOST_ACTIONS,
      approve: async () => false,
      onStep: () => actions++,
    }).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      failure = error.message;
    });
    const ms = performance.now() - start;
    const success = task.judge({ url: new URL(page.url()), visited, cart: shop.cart() });
    return { success, actions, ms, tokens: requests.reduce((sum, request) => sum + tokensIn(request), 0), failure };
  } finally {
    await page.close();
  }
}
