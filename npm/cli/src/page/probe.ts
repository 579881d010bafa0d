// The client's side inside the page. `installProbe` is sent as source text, so it can use nothing outside itself.
import type { Tool } from '../tool.js';

export type Report =
  | { type: 'document' | 'toolchange' | 'leaving' }
  /** A result that might not get through `executeTool` before the document goes. */
  | { type: 'result'; id: number; text: string | null }
  /** Repeated for as long as it lasts. Without an `id`, it concerns the newest call. */
  | { type: 'asking'; why: string; id?: number };

export type Reply = { text: string | null } | { error: string };

export interface ProbeSettings {
  key: string;
  binding: string;
  unattended: boolean;
  /** Other origins whose frames' tools are wanted. */
  fromOrigins: string[];
}

export interface Probe {
  /** A `Tool[]` as JSON text, which crosses to Node much faster than objects do. */
  list(only?: string): Promise<string>;
  /** Whether there is any tool, and whether the page itself, not a frame, has one named `wanted`. */
  survey(wanted?: string): Promise<{ hasTools: boolean; hasWanted: boolean }>;
  /** Waits for what the page gave to `waitForToolsUntil`, and says whether it gave anything. */
  announced(): Promise<boolean>;
  call(id: number, name: string, input: string): Promise<Reply>;
  cancel(id: number): void;
  /** Lets the tasks that a call queued run, so that their reports come first. Gives the page's URL. */
  flush(): Promise<string>;
  jsonLd(): Promise<unknown[] | undefined>;
}

/* eslint-disable @typescript-eslint/no-explicit-any -- the page's API may be any version, or anyone's polyfill */
export function installProbe({ key, binding, unattended, fromOrigins }: ProbeSettings): void {
  const scope = globalThis as any;
  if (scope[Symbol.for(key)]) return;

  const TICK_MS = 100;
  // How long each sign must last. A listener may yet submit the form, and a tool may only be preparing its question.
  const [FORM_GRACE_MS, QUESTION_GRACE_MS] = [500, 2000];
  const { setTimeout, setInterval, clearInterval, webmcp } = scope;
  const report = (message: Report) => void scope[binding]?.(message).catch(() => {});
  const context = () => (document as any).modelContext;
  const announcements: unknown[] = [];
  const running = new Map<number, { name: string; controller: AbortController; started?: boolean; result?: { value: unknown }; submission?: Event }>();
  let isLeaving = false;

  let changed = false;
  function reportChange() {
    if (changed) report({ type: 'toolchange' });
    changed = false;
  }
  function onToolChange() {
    if (!changed) setTimeout(reportChange, 20);
    changed = true;
  }

  function findAll(root: Document | ShadowRoot, selector: string): Element[] {
    const shadows = [...root.querySelectorAll('*')].flatMap((element) => (element.shadowRoot?.host ? findAll(element.shadowRoot, selector) : []));
    return [...root.querySelectorAll(selector), ...shadows];
  }
  // A control's name can hide a member of its form.
  const attribute = (element: Element, name: string) => Element.prototype.getAttribute.call(element, name);
  const windowOf = (tool: any): Window => tool.source ?? tool.window ?? window;
  const documentOf = (tool: any) => ((tool.origin ?? origin) === origin ? windowOf(tool).document : undefined);

  async function namedTools(): Promise<Map<string, any>> {
    const others = fromOrigins.filter((other) => other !== origin);
    const tools: any[] = (await context()?.getTools(others.length ? { fromOrigins: others } : undefined)) ?? [];
    const taken = new Set(tools.map((tool) => tool.name));
    const named = new Map<string, any>();
    for (const tool of tools.toSorted((a, b) => Number(windowOf(b) === window) - Number(windowOf(a) === window))) {
      let { name } = tool;
      for (let n = 2; named.has(name) || (name !== tool.name && taken.has(name)); n++) name = `${tool.name}_${n}`;
      named.set(name, tool);
    }
    return named;
  }

  /** Searches each document once. */
  function formFinder() {
    const forms = new Map<Document, Element[]>();
    return (tool: any) => {
      const home = documentOf(tool);
      if (home && !forms.has(home)) forms.set(home, findAll(home, 'form[toolname][tooldescription]'));
      return home && forms.get(home)?.find((form) => attribute(form, 'toolname') === tool.name && attribute(form, 'tooldescription') === tool.description);
    };
  }

  /** Reports `why` on each tick once `holds` has been true for `graceMs`. Returns the way to stop. */
  function watch(why: string, id: number | undefined, graceMs: number, holds: () => unknown): () => void {
    let heldMs = 0;
    const timer = setInterval(() => {
      heldMs = holds() ? heldMs + TICK_MS : 0;
      if (heldMs > graceMs) report({ type: 'asking', why, id });
    }, TICK_MS);
    return () => clearInterval(timer);
  }

  function watchForQuestions(id: number, tool: any): (() => void)[] {
    const home = documentOf(tool);
    if (!home) return [];
    const form = formFinder()(tool);
    let waiting = form && attribute(form, 'toolautosubmit') === null;
    const onSubmit = (submission: Event) => {
      waiting = false;
      Object.assign(running.get(id) ?? {}, { submission });
    };
    if (form) EventTarget.prototype.addEventListener.call(form, 'submit', onSubmit, { capture: true, once: true });
    const dialogs = `[role=alertdialog]${tool.annotations?.consequentialHint ? ', dialog:modal, [aria-modal=true]' : ''}`;
    const shown = () => [...home.querySelectorAll(dialogs)].filter((dialog) => dialog.getClientRects().length);
    const earlier = new Set(shown());
    return [
      watch('the form waits for a person to submit it', id, FORM_GRACE_MS, () => waiting),
      watch('the page asks for confirmation', id, 0, () => home.querySelector(`[data-webmcp-confirm="${CSS.escape(tool.name)}"]`)),
      watch('the page shows a dialog', id, QUESTION_GRACE_MS, () => shown().some((dialog) => !earlier.has(dialog))),
    ];
  }

  /** `request` is a `requestUserInteraction`, of a call or of the context. */
  const watchInteractions =
    (request: (callback: unknown) => Promise<unknown>, id?: number) =>
    (callback: unknown): Promise<unknown> => {
      const stop = watch('the tool asks for the person', id, QUESTION_GRACE_MS, () => true);
      return Promise.resolve(request(callback)).finally(stop);
    };

  function rescueResults() {
    for (const [id, { result, submission }] of running) {
      if (result) report({ type: 'result', id, text: JSON.stringify(result.value) ?? 'null' });
      else if (submission && !submission.defaultPrevented) report({ type: 'result', id, text: null });
    }
  }

  function watchExecute(name: string, execute: (input: unknown, options: unknown) => unknown) {
    return (input: unknown, options: any) => {
      const [id, call] = [...running].find(([, call]) => call.name === name && !call.started) ?? [];
      if (call) call.started = true;
      const returned = execute(input, { ...options, requestUserInteraction: watchInteractions(options.requestUserInteraction, id) });
      const result = Promise.resolve(returned);
      result
        .then((value) => {
          if (call) call.result = { value };
          if (isLeaving) rescueResults();
        })
        .catch(() => {});
      return result;
    };
  }

  function adopt(api: any) {
    const owner = Object.hasOwn(api, 'registerTool') ? api : Object.getPrototypeOf(api);
    const { registerTool, requestUserInteraction, waitForToolsUntil } = api;
    if (window === top) api.addEventListener?.('toolchange', onToolChange);
    if (waitForToolsUntil) {
      owner.waitForToolsUntil = function (promise: unknown) {
        waitForToolsUntil.call(this, promise);
        announcements.push(promise);
      };
    }
    if (!requestUserInteraction) return;
    owner.requestUserInteraction = watchInteractions(requestUserInteraction.bind(api));
    owner.registerTool = function (tool: any, options: unknown = undefined) {
      const execute = tool?.execute ?? tool?.handler;
      if (typeof execute !== 'function') return registerTool.call(this, tool, options);
      const watched = watchExecute(tool.name, execute);
      return registerTool.call(this, new Proxy({}, { get: (_, member) => (member === 'execute' ? watched : tool[member]) }), options);
    };
  }

  if (context()) adopt(context());
  else if (window === top) {
    // The page may bring a polyfill of its own, at any time.
    const timer = setInterval(() => {
      if (!context()) return;
      clearInterval(timer);
      adopt(context());
      onToolChange();
    }, TICK_MS);
  }

  // Dismissing would be an answer too, and the page would act on it. An exception runs neither branch.
  for (const name of unattended ? ['confirm', 'prompt'] : []) {
    scope[name] = (message = '') => {
      report({ type: 'asking', why: `the page asks ${JSON.stringify(String(message))}` });
      throw new DOMException(`Nobody is there to answer ${name}()`, 'NotAllowedError');
    };
  }

  if (window !== top) return;
  report({ type: 'document' });
  addEventListener('beforeunload', () => {
    isLeaving = true;
    report({ type: 'leaving' });
    rescueResults();
  });

  const probe: Probe = {
    async list(only) {
      const formOf = formFinder();
      const parsed = (schema: unknown) => (typeof schema === 'string' ? JSON.parse(schema) : (schema ?? undefined));
      const tools = [...(await namedTools())].filter(([name]) => name === (only ?? name));
      const describe = ([name, tool]: [string, any]): Tool => ({
        name,
        title: tool.title || undefined,
        description: tool.description,
        inputSchema: parsed(tool.inputSchema),
        outputSchema: parsed(tool.outputSchema),
        annotations: Object.fromEntries(Object.entries(tool.annotations ?? {}).filter(([, hint]) => hint === true)),
        origin: tool.origin ?? origin,
        isForm: !!formOf(tool),
        inFrame: windowOf(tool) !== window,
      });
      return JSON.stringify(tools.map(describe));
    },
    async survey(wanted) {
      const tools = await namedTools();
      const tool = wanted && tools.get(wanted);
      return { hasTools: tools.size > 0, hasWanted: !!tool && windowOf(tool) === window };
    },
    announced: async () => (await Promise.allSettled(announcements)).length > 0,
    async call(id, name, input) {
      const controller = new AbortController();
      running.set(id, { name, controller });
      let stops: (() => void)[] = [];
      try {
        const tool = (await namedTools()).get(name);
        if (!tool) return { error: 'The page has just withdrawn it.' };
        stops = watchForQuestions(id, tool);
        const { signal } = controller;
        // Where input is a required argument, as up to Chrome 153, it is text.
        return { text: await context().executeTool(tool, context().executeTool.length > 1 ? input : JSON.parse(input), { signal }) };
      } catch (error: any) {
        return { error: String(error?.message || error) };
      } finally {
        running.delete(id);
        for (const stop of stops) stop();
      }
    },
    cancel: (id) => running.get(id)?.controller.abort(),
    async flush() {
      for (let turn = 0; turn < 2; turn++) await new Promise((resolve) => setTimeout(resolve));
      reportChange();
      return location.href;
    },
    jsonLd: async () => (webmcp ?? scope.webmcp)?.jsonLd?.(),
  };
  Object.defineProperty(scope, Symbol.for(key), { value: probe });
}
