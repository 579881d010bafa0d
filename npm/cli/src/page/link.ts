// The two-way link between Node and the probe in a page.
import { readFile } from 'node:fs/promises';
import type { Frame, Page } from 'playwright-core';
import { BINDING, KEY, type Probe, type ProbeSettings, type Report } from './probe.js';

const built = (file: string) => readFile(new URL(`../${file}`, import.meta.url), 'utf8');

/** Puts the probe in the present documents and all later ones, after the polyfill if that is to be injected. */
export async function link(page: Page, inject: boolean, settings: ProbeSettings, onReport: (report: Report, frame: Frame) => unknown): Promise<void> {
  const probe = `((settings) => {\n${await built('probe.js')}})(${JSON.stringify(settings)})`;
  // Where the browser has the API, the polyfill leaves it in charge.
  const script = inject ? `if (isSecureContext) {\n${await built('webmcp.full.js')}\n}\n${probe}` : probe;
  await page.exposeBinding(BINDING, ({ frame }, report: Report) => onReport(report, frame));
  await page.addInitScript(script);
  if (page.url() !== 'about:blank') await Promise.allSettled(page.frames().map((frame) => frame.evaluate(script)));
}

export function askProbe<Method extends keyof Probe>(page: Page, method: Method, ...args: Parameters<Probe[Method]>) {
  const reply = page.evaluate(([key, method, args]) => Reflect.get(globalThis, Symbol.for(key))[method](...args), [KEY, method as string, args as unknown[]] as const);
  return reply as Promise<Awaited<ReturnType<Probe[Method]>>>;
}
