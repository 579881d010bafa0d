// One call, from the page's answer to the end of any navigation that it starts.
import type { Page } from 'playwright-core';
import { Failure, lineOf } from '../failure.js';
import { isObject, type JsonObject } from '../json.js';
import { originOf } from '../origins.js';
import type { Outcome, Tool } from '../tool.js';
import { askProbe } from './link.js';
import type { Reply } from './probe.js';
import type { Traffic } from './traffic.js';

export interface Tab {
  page: Page;
  traffic: Traffic;
  allows(url: string): boolean;
}

export interface Call {
  id: number;
  tool: Tool;
  input: JsonObject;
  signal: AbortSignal;
  /** What the probe reported as the document went, in case its answer never comes. */
  rescued?: Reply;
}

export async function run({ page, traffic, allows }: Tab, call: Call): Promise<Outcome> {
  const { id, tool, input, signal } = call;
  const [before, follow] = [page.url(), traffic.mark()];
  // These two fail when the document goes.
  const answer = await askProbe(page, 'call', id, tool.name, JSON.stringify(input)).catch(() => undefined);
  const after = await askProbe(page, 'flush').catch(() => undefined);
  const submitted = !!answer && 'text' in answer && answer.text === null;
  const journey = await follow(submitted || !answer || !after, signal);
  const reply = answer ?? call.rescued;
  const outcome = outcomeOf(tool, reply);

  if (journey.ended === 'failed') return stranded(outcome, journey.url, journey.reason, allows(journey.url));
  if (journey.ended === 'stayed') return after && after !== before ? { ...outcome, url: after } : outcome;
  await page.waitForLoadState('domcontentloaded', { timeout: 0, signal });
  // A script tool may send a form too, and answer before the server has.
  const sentForm = submitted || tool.isForm || journey.posted;
  if ((journey.status ?? 0) >= 400) {
    outcome.note = `The page that the call led to answered with status ${journey.status}.`;
    outcome.isError ||= sentForm || !reply;
  }
  const jsonLd = sentForm && allows(page.url()) ? await askProbe(page, 'jsonLd').catch(() => undefined) : undefined;
  return { ...outcome, url: page.url(), ...(jsonLd && { jsonLd }) };
}

function outcomeOf(tool: Tool, reply?: Reply): Outcome {
  if (!reply) return { isError: false, note: 'The page left before the tool answered. Check before you repeat the call.' };
  if ('error' in reply) throw new Failure(`${tool.name} failed: ${lineOf(reply.error)}`);
  if (reply.text === null) return { isError: false, note: 'The form was submitted.' };
  const result = parseResult(reply.text);
  return { isError: isObject(result) && result.isError === true, result };
}

function stranded(outcome: Outcome, url: string, reason: string, isAllowed: boolean): Outcome {
  // A download, or a reply with no content: the request was made, and the page stays.
  if (isAllowed && reason.includes('ABORTED')) return outcome;
  const note = isAllowed ? `The page could not load ${url} (${reason}).` : `The page tried to open ${originOf(url)}, which is not an allowed origin.`;
  if (!('result' in outcome)) throw new Failure(`${note} The call may have done part of its work.`);
  return { ...outcome, note };
}

/** Chromium gives a string bare, and "undefined" for no result; the draft gives JSON for everything. */
function parseResult(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text === 'undefined' ? null : text;
  }
}
