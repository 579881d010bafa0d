// The ways in which a call may come to wait for a person.
import { BINDING, KEY, type Asking, type Question, type Unanswered } from '../page/probe.js';
import { running, type Call } from './running.js';
import { attribute, clearInterval, report, scope, setInterval, TICK_MS, type Untyped } from './scope.js';
import { documentOf, formFinder, windowOf } from './tools.js';

// How long each sign must last. A listener may yet submit the form, and a tool may only be preparing its question.
const FORM_GRACE_MS = 500;
const QUESTION_GRACE_MS = 2000;
const RELAYED_GRACE_MS = 10_000;

export const UNANSWERED = Symbol.for(`${KEY}.unanswered`);
export const unanswered: Unanswered = { interactions: 0, dialogs: new Set(), forms: new WeakSet() };
let openQuestions = 0;

/** Reports on each tick once `holds` has been true for `graceMs`. Returns the way to stop. */
function watch(asking: Asking, graceMs: number, holds: () => unknown, onHeld?: () => void): () => void {
  let heldMs = 0;
  const timer = setInterval(() => {
    heldMs = holds() ? heldMs + TICK_MS : 0;
    if (heldMs <= graceMs) return;
    onHeld?.();
    report({ type: 'asking', ...asking });
  }, TICK_MS);
  return () => clearInterval(timer);
}

/** While a call in `home` wants it, the SDK finds our `ask` among the page's dialog settings. */
export function takeQuestions(home: Untyped): void {
  const SETTINGS = Symbol.for('webmcp.dialog');
  if (Object.getOwnPropertyDescriptor(home, SETTINGS)?.get) return;
  let dialog = home[SETTINGS];
  const takers = () => [...running].filter(([, call]) => call.askedIn === home);
  async function ask(question: Question, { hasStarted }: { hasStarted?: boolean }) {
    // One tool may have called another.
    const own = takers().find(([, call]) => call.name === question.tool);
    const [id] = own ?? takers().at(-1)!;
    openQuestions++;
    const answer = await scope[BINDING]({ type: 'question', id, question, isBeforeRun: !!own && hasStarted === false }).finally(() => openQuestions--);
    // With no answer, the call is about to be cancelled. A "no" would be one that the person never gave.
    return answer ?? new Promise(() => {});
  }
  Object.defineProperty(home, SETTINGS, { configurable: true, get: () => (takers().length ? { ...dialog, ask } : dialog), set: (given) => (dialog = given) });
}

/** Returns the ways to stop. */
export function watchForQuestions(id: number, call: Call, tool: Untyped): (() => void)[] {
  const home = documentOf(tool);
  if (!home) return [];
  const form = formFinder()(tool);
  let waiting = form && attribute(form, 'toolautosubmit') === null;
  const onSubmit = (submission: Event) => {
    waiting = false;
    call.submission = submission;
  };
  if (form) EventTarget.prototype.addEventListener.call(form, 'submit', onSubmit, { capture: true, once: true });
  const dialogs = `[role=alertdialog]${tool.annotations?.consequentialHint ? ', dialog:modal, [aria-modal=true]' : ''}`;
  const shown = () => [...home.querySelectorAll(dialogs)].filter((dialog) => dialog.getClientRects().length);
  const earlier = new Set(shown());
  const raised = () => shown().filter((dialog) => !earlier.has(dialog));
  const left: Unanswered = Reflect.get(windowOf(tool), UNANSWERED) ?? unanswered;
  if (waiting) left.forms.add(form!);
  return [
    watch({ id, why: 'the form waits for a person to submit it', isBeforeRun: true }, FORM_GRACE_MS, () => waiting),
    watch({ id, why: 'the page asks for confirmation' }, 0, () => home.querySelector(`[data-webmcp-confirm="${CSS.escape(tool.name)}"]`)),
    watch({ id, why: 'the page shows a dialog' }, QUESTION_GRACE_MS, () => raised().length, () => raised().forEach((dialog) => left.dialogs.add(dialog))),
  ];
}

/** `request` is a `requestUserInteraction`, of a call or of the context. */
export const watchInteractions =
  (request: (callback: unknown) => Promise<unknown>, id?: number) =>
  (callback: (...args: unknown[]) => unknown): Promise<unknown> => {
    const graceMs = [...running.values()].some((call) => call.isRelayed) ? RELAYED_GRACE_MS : QUESTION_GRACE_MS;
    const stop = watch({ id, why: 'the tool asks for the person' }, graceMs, () => !openQuestions);
    // A cancelled call rejects at once, while what its callback showed may still be there.
    async function counted(...args: unknown[]) {
      unanswered.interactions++;
      try {
        return await callback(...args);
      } finally {
        unanswered.interactions--;
      }
    }
    return Promise.resolve(request(counted)).finally(stop);
  };

/** Dismissing would be an answer too, and the page would act on it. An exception runs neither branch. */
export function refuseBrowserDialogs(): void {
  for (const name of ['confirm', 'prompt']) {
    scope[name] = (message = '') => {
      report({ type: 'asking', why: `the page asks ${JSON.stringify(String(message))}` });
      throw new DOMException(`Nobody is there to answer ${name}()`, 'NotAllowedError');
    };
  }
}
