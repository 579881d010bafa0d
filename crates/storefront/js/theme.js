// What a theme does with no event to say so. Its functions are wrapped only while a call acts.

/** Returns the function that unwraps. @type {(owner: any, key: string, apply: ProxyHandler<any>['apply']) => () => void} */
const wrap = (owner, key, apply) => {
  const original = owner[key];
  /** @type {ProxyHandler<any>} */
  const handler = { apply };
  const wrapped = new Proxy(original, handler);
  Reflect.set(owner, key, wrapped);
  return () => {
    // The page may have kept or wrapped ours meanwhile.
    delete handler.apply;
    if (owner[key] === wrapped) owner[key] = original;
  };
};

/** Calls `onSubmit` in place of this form's `submit()`. @type {(form: unknown, onSubmit: () => void) => { end: () => void }} */
export const catchSubmit = (form, onSubmit) => ({
  end: wrap(HTMLFormElement.prototype, 'submit', (submit, self, args) => (self === form ? onSubmit() : Reflect.apply(submit, self, args))),
});

/** Counts the requests that start from now on and have not ended. */
export const countRequests = () => {
  const counter = { pending: 0, end: () => unwraps.forEach((unwrap) => unwrap()) };
  const count = (/** @type {number} */ step) => (counter.pending += step);
  /** @type {(() => void)[]} */
  const unwraps = [
    wrap(window, 'fetch', (fetch, self, args) => {
      const response = Reflect.apply(fetch, self, args);
      count(1);
      return Promise.resolve(response).finally(() => count(-1));
    }),
    wrap(XMLHttpRequest.prototype, 'send', (send, request, args) => {
      Reflect.apply(send, request, args);
      if (request.readyState === XMLHttpRequest.DONE) return;
      count(1);
      request.addEventListener('loadend', () => count(-1), { once: true });
    }),
  ];
  return counter;
};
