// The two members that WebMCP adds to `SubmitEvent`; wasm cannot define an accessor that sees its receiver.
import { extend } from './idl.js';

/**
 * @param {(event: SubmitEvent) => boolean} claim whether the event being dispatched is a call's submission
 * @param {(event: SubmitEvent, answer: Promise<string>) => boolean} respond whether the answer came in time
 * @returns {(event: SubmitEvent) => boolean} marks an event as the agent's, if it is
 */
export const extendSubmitEvent = (claim, respond) => {
  /** @type {WeakSet<SubmitEvent>} */
  const agents = new WeakSet();
  // Asked from the getter too, since the page's listeners may come before ours.
  /** @param {SubmitEvent} event */
  const isAgents = (event) => agents.has(event) || (claim(event) && Boolean(agents.add(event)));

  extend(SubmitEvent.prototype, {
    get agentInvoked() {
      return isAgents(this);
    },
    /** @param {unknown} answer */
    respondWith(answer) {
      const text = Promise.resolve(answer).then((value) => (Object(value) === value && JSON.stringify(value)) || String(value));
      text.catch(() => {});
      if (!(isAgents(this) && this.defaultPrevented && respond(this, text))) {
        throw new DOMException("respondWith needs an agent's submit event, during its dispatch and after preventDefault()", 'InvalidStateError');
      }
    },
  });
  return isAgents;
};
