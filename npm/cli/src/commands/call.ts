import { text as readAll } from 'node:stream/consumers';
import { withPage, type BrowserOptions } from '../browser/with-page.js';
import { Failure } from '../failure.js';
import { parseInput } from '../json.js';
import { pointToWindow, print, warn } from '../terminal.js';
import { pageText, resultText } from '../tool.js';
import { adviceOnResult } from './advice.js';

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
