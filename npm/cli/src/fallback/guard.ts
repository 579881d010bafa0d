// Keeps generic actions from answering for the person. `installGuard` is sent as source text, so it can use nothing outside itself.
import type { Frame } from 'playwright-core';
import { KEY, type Unanswered } from '../page/probe.js';

/** A form that an action would send. */
export interface Submission {
  method: string;
  url: string;
  /** Its label, if one was pressed. */
  button: string;
  fields: [string, string][];
}

interface Guard {
  awaitsPerson(): boolean;
  /** From now on, holds back the forms that a call left for the person to send, or all forms. */
  arm(holdsAll: boolean): void;
  /** The action has ended, so the next click or key is the person's. */
  rest(): void;
  disarm(): void;
  held(): Submission | undefined;
  /** Sends the held form if it still is as `approved`, and otherwise drops it. Says whether it was sent. */
  release(approved?: Submission): boolean;
}

function installGuard(key: string): Guard {
  const installed = Reflect.get(window, Symbol.for(`${key}.guard`));
  if (installed) return installed;
  const unanswered: Unanswered | undefined = Reflect.get(window, Symbol.for(`${key}.unanswered`));
  let armed: { holdsAll: boolean; isActing: boolean; approved?: HTMLFormElement } | undefined;
  let held: { form: HTMLFormElement; button: HTMLElement | null; send(): void } | undefined;

  // A control's name can hide a member of its form.
  const member = <Name extends keyof HTMLFormElement>(form: HTMLFormElement, name: Name): HTMLFormElement[Name] => Reflect.get(HTMLFormElement.prototype, name, form);

  function describe({ form, button }: NonNullable<typeof held>): Submission {
    const submitter = button as HTMLButtonElement | null;
    const secrets = [...member(form, 'elements')].filter((control) => control.matches('[type=password]')).map((control) => control.getAttribute('name'));
    return {
      method: (submitter?.formMethod || member(form, 'method')).toUpperCase(),
      url: submitter?.hasAttribute('formaction') ? submitter.formAction : member(form, 'action'),
      button: (submitter?.innerText || submitter?.value || '').trim(),
      fields: [...new FormData(form, submitter)].map(([name, value]) => [name, secrets.includes(name) ? '(a password)' : typeof value === 'string' ? value : value.name]),
    };
  }

  function hold(form: HTMLFormElement, button: HTMLElement | null, send: () => void, event?: Event): boolean {
    if (!armed || armed.approved === form || !(armed.holdsAll || unanswered?.forms.has(form))) return false;
    event?.preventDefault();
    event?.stopImmediatePropagation();
    held = { form, button, send };
    return true;
  }

  function onSubmit(event: Event) {
    const { target: form, submitter = null } = event as SubmitEvent;
    if (form instanceof HTMLFormElement) hold(form, submitter, () => member(form, 'requestSubmit').call(form, submitter), event);
  }

  function onInput(event: Event) {
    if (event.isTrusted && !armed?.isActing) armed = undefined;
    const path = event.composedPath();
    // A submit event does not leave its shadow root.
    for (const node of path) if (node instanceof ShadowRoot) node.addEventListener('submit', onSubmit, true);
    // Many pages send a form by script from its button's click, and no submit event comes.
    const button = path.find((node) => node instanceof HTMLButtonElement || node instanceof HTMLInputElement);
    if (event.type === 'click' && button?.form && ['submit', 'image'].includes(button.type)) hold(button.form, button, () => button.click(), event);
  }

  addEventListener('submit', onSubmit, true);
  for (const type of ['click', 'keydown']) addEventListener(type, onInput, true);
  const { submit } = HTMLFormElement.prototype;
  HTMLFormElement.prototype.submit = function () {
    if (!hold(this, null, () => submit.call(this))) submit.call(this);
  };

  const guard: Guard = {
    awaitsPerson: () =>
      // In `:is`, a browser passes over a pseudo-class that it does not know.
      !!document.querySelector('[data-webmcp-confirm], form:is([data-tool-form-active], :tool-form-active)') ||
      !!unanswered?.interactions ||
      [...(unanswered?.dialogs ?? [])].some((dialog) => dialog.getClientRects().length),
    arm: (holdsAll) => void (armed = { holdsAll, isActing: true }),
    rest: () => void (armed &&= { ...armed, isActing: false }),
    disarm: () => void (armed = held = undefined),
    held: () => held && describe(held),
    release(approved) {
      const form = held;
      held = undefined;
      if (!form || !armed || JSON.stringify(describe(form)) !== JSON.stringify(approved)) return false;
      armed.approved = form.form;
      form.send();
      return true;
    },
  };
  Object.defineProperty(window, Symbol.for(`${key}.guard`), { value: guard });
  return guard;
}

export function askGuard<Method extends keyof Guard>(frame: Frame, method: Method, ...args: Parameters<Guard[Method]>): Promise<ReturnType<Guard[Method]>> {
  return frame.evaluate(`(${installGuard})(${JSON.stringify(KEY)}).${method}(...${JSON.stringify(args)})`);
}
