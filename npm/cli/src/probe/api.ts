// Listens in on the page's API: for changes of the list, for tools that are announced, and for what a tool does.
import type { Probe } from '../page/probe.js';
import { watchInteractions } from './asking.js';
import { noteResult, running } from './running.js';
import { clearInterval, context, report, setInterval, setTimeout, TICK_MS, type Untyped } from './scope.js';

const announcements: unknown[] = [];
let hasChanged = false;

function reportChange(): void {
  if (hasChanged) report({ type: 'toolchange' });
  hasChanged = false;
}

function onToolChange(): void {
  if (!hasChanged) setTimeout(reportChange, 20);
  hasChanged = true;
}

function watchExecute(name: string, execute: (input: unknown, options: unknown) => unknown) {
  return (input: unknown, options: Untyped) => {
    const [id, call] = [...running].find(([, call]) => call.name === name && !call.started) ?? [];
    if (call) call.started = true;
    const result = Promise.resolve(execute(input, { ...options, requestUserInteraction: watchInteractions(options.requestUserInteraction, id) }));
    result.then((value) => noteResult(call, value)).catch(() => {});
    return result;
  };
}

function adopt(api: Untyped): void {
  const owner = Object.hasOwn(api, 'registerTool') ? api : Object.getPrototypeOf(api);
  // Unlike an assignment, this does not throw where a host has frozen its API.
  const replace = (name: string, method: unknown) => Reflect.set(owner, name, method);
  const { registerTool, requestUserInteraction, waitForToolsUntil } = api;
  if (window === top) api.addEventListener?.('toolchange', onToolChange);
  if (waitForToolsUntil) {
    replace('waitForToolsUntil', function (this: unknown, promise: unknown) {
      waitForToolsUntil.call(this, promise);
      announcements.push(promise);
    });
  }
  if (!requestUserInteraction) return;
  replace('requestUserInteraction', watchInteractions(requestUserInteraction.bind(api)));
  replace('registerTool', function (this: unknown, tool: Untyped, options: unknown = undefined) {
    const execute = tool?.execute ?? tool?.handler;
    if (typeof execute !== 'function') return registerTool.call(this, tool, options);
    const watched = watchExecute(tool.name, execute);
    return registerTool.call(this, new Proxy({}, { get: (_, member) => (member === 'execute' ? watched : tool[member]) }), options);
  });
}

export function adoptApi(): void {
  if (context()) return adopt(context());
  if (window !== top) return;
  // The page may bring a polyfill of its own, at any time.
  const timer = setInterval(() => {
    if (!context()) return;
    clearInterval(timer);
    adopt(context());
    onToolChange();
  }, TICK_MS);
}

export const announced: Probe['announced'] = async () => (await Promise.allSettled(announcements)).length > 0;

export const flush: Probe['flush'] = async () => {
  for (let turn = 0; turn < 2; turn++) await new Promise((resolve) => setTimeout(resolve));
  reportChange();
  return location.href;
};
