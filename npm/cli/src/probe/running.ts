// The calls under way, and their results when the document goes before they are out.
import { report } from './scope.js';

export interface Call {
  name: string;
  controller: AbortController;
  isRelayed: boolean;
  /** The document whose SDK questions this call takes. */
  askedIn?: Document;
  started?: boolean;
  result?: { value: unknown };
  submission?: Event;
}

export const running = new Map<number, Call>();
let isLeaving = false;

function rescueResults(): void {
  for (const [id, { result, submission }] of running) {
    if (result) report({ type: 'result', id, text: JSON.stringify(result.value) ?? 'null' });
    else if (submission && !submission.defaultPrevented) report({ type: 'result', id, text: null });
  }
}

export function noteLeaving(): void {
  isLeaving = true;
  rescueResults();
}

export function noteResult(call: Call | undefined, value: unknown): void {
  if (call) call.result = { value };
  if (isLeaving) rescueResults();
}
