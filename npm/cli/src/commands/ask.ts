import { runAgent } from '../agent/loop.js';
import { endpointModel } from '../agent/model.js';
import { withPage, type BrowserOptions } from '../browser/with-page.js';
import { Failure, NeedsPerson } from '../failure.js';
import type { JsonObject } from '../json.js';
import { askYesOrNo, oneLine, pointToWindow, print, shorten, warn } from '../terminal.js';
import type { Tool } from '../tool.js';

const STEP_WIDTH = 200;

function approve({ name, origin }: Tool, input: JsonObject): Promise<boolean> {
  if (!process.stdin.isTTY) throw new NeedsPerson(`${name} is consequential, and there is no terminal in which to ask you. It was not called.`);
  return askYesOrNo(`Allow ${name} ${JSON.stringify(input)} on ${origin}?`);
}

export async function ask(url: string, task: string, options: BrowserOptions & { model: string; baseUrl?: string; maxSteps: number }): Promise<void> {
  if (!task.trim()) throw new Failure('The task is empty. Say what to do, such as "find a wireless keyboard under 100 dollars".');
  const model = endpointModel(options.model, options.baseUrl);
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
