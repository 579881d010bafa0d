// What each command does. The MCP and OpenAI libraries load only for the command that needs them.
import { text as readAll } from 'node:stream/consumers';
import { adviceOn, adviceOnResult } from './advice.js';
import { runAgent } from './agent.js';
import { withPage, type BrowserOptions } from './browser.js';
import { Failure, NeedsPerson } from './failure.js';
import { parseInput, type JsonObject } from './json.js';
import { toolTable } from './table.js';
import { askYesOrNo, oneLine, pointToWindow, print, shorten, warn } from './terminal.js';
import { pageText, resultText, type Tool } from './tool.js';

const STEP_WIDTH = 200;

export async function tools(url: string, options: BrowserOptions & { json?: boolean }): Promise<void> {
  await withPage(url, options, async (page) => {
    const listed = await page.list();
    if (options.json) print(JSON.stringify(listed.map((tool) => ({ ...tool, advice: adviceOn(tool) })), null, 2));
    else print(listed.length ? toolTable(listed, process.stdout.columns || undefined) : 'The page has no WebMCP tools.');
  });
}

export async function call(url: string, name: string, json: string, options: BrowserOptions & { json?: boolean }): Promise<void> {
  const given = json === '-' ? await readAll(process.stdin) : json;
  // Most likely the command that should have written it failed.
  if (!given.trim()) throw new Failure('The input is empty. For no arguments, leave it out or give {}.');
  const input = parseInput(given);
  await withPage(url, options, async (page) => {
    const outcome = await page.call(name, input, { onAsking: pointToWindow() });
    await page.finish();
    const text = resultText(outcome.result);
    if (options.json) print(JSON.stringify(outcome, null, 2));
    if (outcome.isError) throw new Failure(`${name} failed: ${[text, outcome.note].filter(Boolean).join(' ')}`);
    if (options.json) return;
    if (!('result' in outcome)) return print(pageText(outcome));
    print(text);
    for (const line of [outcome.url && `Now at ${outcome.url}`, outcome.note, ...adviceOnResult(text)]) if (line) warn(line);
  });
}

export async function mcp(url: string, version: string, options: BrowserOptions): Promise<void> {
  const loading = import('./mcp.js');
  await withPage(url, options, async (page) => (await loading).serve(page, url, version));
}

function approve({ name, origin }: Tool, input: JsonObject): Promise<boolean> {
  if (!process.stdin.isTTY) throw new NeedsPerson(`${name} is consequential, and there is no terminal in which to ask you. It was not called.`);
  return askYesOrNo(`Allow ${name} ${JSON.stringify(input)} on ${origin}?`);
}

export async function ask(url: string, task: string, options: BrowserOptions & { model: string; baseUrl?: string; maxSteps: number }): Promise<void> {
  if (!task.trim()) throw new Failure('The task is empty. Say what to do, such as "find a wireless keyboard under 100 dollars".');
  const model = (await import('./model.js')).endpointModel(options.model, options.baseUrl);
  await withPage(url, options, async (page) => {
    let steps = 0;
    const answer = await runAgent({
      task,
      model,
      maxSteps: options.maxSteps,
      tools: { list: () => page.list(), call: (name, input) => page.call(name, input, { onAsking: pointToWindow() }) },
      approve,
      onStep(name, input, reply) {
        steps++;
        warn(shorten(oneLine(`> ${name} ${input}`), STEP_WIDTH));
        warn(shorten(oneLine(`< ${reply}`), STEP_WIDTH));
      },
    });
    await page.finish();
    if (!answer.trim()) throw new Failure('The model ended without an answer.');
    if (!steps) warn('The model called no tool, so this answer does not come from the page.');
    print(answer);
  });
}
