// One call, from the page's answer to the end of any navigation that it starts.
import type { Page } from 'playwright-core';
import { Failure, lineOf } from '../failure.js';
import { isObject, type JsonObject } from '../json.js';
import { originOf } from '../origins.js';
import { withNote, type Outcome, type Tool } from '../tool.js';
import type { Departure } from './departure.js';
import { askProbe } from './link.js';
import type { Reply } from './probe.js';
import type { Running, Supervisor } from './supervisor.js';
import type { Journey, Traffic } from './traffic.js';

export interface Tab {
  page: Page;
  traffic: Traffic;
  departure: Departure;
  supervisor: Supervisor;
  allows(url: string): boolean;
  /** Origins that the page or a popup was kept from, of which no outcome has told yet. */
  refusals: Set<string>;
  /** Lets generic actions get out of a call's way. */
  beforeCall?(): Promise<void>;
}

const UNSEEN = 'The form was submitted, but no request was seen to leave. Check before you repeat the call.';
const refusalOf = (origin: string) => `The page tried to open ${origin}, which is not an allowed origin.`;

/** A popup, or a navigation that came after its call had ended, is on no call's journey. */
export function withRefusals({ refusals }: Tab, outcome: Outcome): Outcome {
  const untold = [...refusals].map(refusalOf);
  refusals.clear();
  return untold.reduce(withNote, outcome);
}

/** Why the page did not get where it was going. A download, or a reply with no content, is no fault: the request was made. */
export function faultOf({ allows, refusals }: Tab, journey: Journey): string | undefined {
  if (journey.ended === 'arrived' && (journey.status ?? 0) >= 400) return `The page that the call led to answered with status ${journey.status}.`;
  if (journey.ended !== 'failed') return undefined;
  refusals.delete(originOf(journey.url));
  if (!allows(journey.url)) return refusalOf(originOf(journey.url));
  return journey.reason.includes('ABORTED') ? undefined : `The page could not load ${journey.url} (${journey.reason}).`;
}

export async function run(tab: Tab, call: Running, tool: Tool, input: JsonObject): Promise<Outcome> {
  const [{ page, traffic, departure, allows }, { id, signal, takesQuestions }] = [tab, call];
  const [before, follow] = [page.url(), traffic.mark()];
  // These two fail when the document goes.
  const answer = await departure.holdFor(askProbe(page, 'call', id, tool.name, JSON.stringify(input), { takesQuestions, isRelayed: !!call.onQuestion })).catch(() => undefined);
  const after = await askProbe(page, 'flush').catch(() => undefined);
  const submitted = !!answer && 'text' in answer && answer.text === null;
  const journey = await follow(submitted ? 'form' : !answer || !after ? 'perhaps' : 'no', signal);
  const reply = answer ?? call.rescued;
  const [outcome, fault] = [outcomeOf(tool, reply), faultOf(tab, journey)];

  if (journey.ended === 'failed') {
    if (fault && !('result' in outcome)) throw new Failure(`${fault} The call may have done part of its work.`);
    return fault ? withNote(outcome, fault) : outcome;
  }
  if (journey.ended === 'stayed') {
    if (after && after !== before) return { ...outcome, url: after };
    return submitted && journey.isUnseen ? { isError: true, note: UNSEEN } : outcome;
  }
  await page.waitForLoadState('domcontentloaded', { timeout: 0, signal });
  // A script tool may send a form too, and answer before the server has.
  const sentForm = submitted || tool.isForm || journey.posted;
  if (fault) {
    outcome.note = fault;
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
  const isBareString = isObject(tool.outputSchema) && tool.outputSchema.type === 'string' && typeof result !== 'string' && !isObject(result);
  return { isError: isObject(result) && result.isError === true, result: isBareString ? reply.text : result };
}

/** Chromium gives a string bare, and "undefined" for no result; the draft gives JSON for everything. */
function parseResult(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text === 'undefined' ? null : text;
  }
}
