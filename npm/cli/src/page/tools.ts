// Lists and calls the tools of a Playwright page. Every command is built on this.
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Page } from 'playwright-core';
import { Failure, lineOf, NoSuchTool, unlessAborted } from '../failure.js';
import type { JsonObject } from '../json.js';
import { isSecure, originOf, parseUrl } from '../origins.js';
import type { Outcome, Tool } from '../tool.js';
import { Departure } from './departure.js';
import { askProbe, link } from './link.js';
import type { Report } from './probe.js';
import { Readiness } from './readiness.js';
import { run, withRefusals, type Tab } from './run.js';
import { Supervisor, type CallOptions } from './supervisor.js';
import { POLL_MS, Traffic } from './traffic.js';

export interface ConnectOptions {
  /** Give the API to pages that have none. Default true; with false, a page must bring its own polyfill. */
  inject?: boolean;
  /** Nobody will answer a confirmation, so a call that needs one fails. Default false: it waits. */
  unattended?: boolean;
  /** Use tools on these origins only, and in their frames. Default: whichever page is open, and its same-origin frames. */
  origins?: string[];
  /** The default of each call's `timeout`. Default 30,000. */
  timeout?: number;
}

const LISTING_MS = 30_000;

/** Emits `change` when the list may have changed: on `toolchange`, on navigation, and when the page closes. */
export class PageTools extends EventEmitter<{ change: [] }> {
  /** @internal */
  readonly tab: Tab;
  #page: Page;
  #readiness: Readiness;
  #listed: Tool[] = [];

  private constructor(page: Page, options: ConnectOptions) {
    super();
    const allows = (url: string) => options.origins?.includes(originOf(url)) ?? true;
    this.tab = { page, allows, traffic: new Traffic(page), departure: new Departure(), supervisor: new Supervisor(page, options), refusals: new Set() };
    [this.#page, this.#readiness] = [page, new Readiness(page, this.tab.traffic)];
    const onChange = () => this.emit('change');
    // A list given while a dialog was open may have been an old one.
    page.on('close', onChange).on('crash', onChange).on('dialogclosed', onChange);
    // A frame that goes takes its tools along without a `toolchange`.
    const onFrame = (frame: Frame) => frame !== page.mainFrame() && this.#listed.some((tool) => tool.inFrame) && onChange();
    page.on('framenavigated', onFrame).on('framedetached', onFrame);
  }

  /** Connect before `page.goto`, so that the API is there for the page's first script. */
  static async connect(page: Page, options: ConnectOptions = {}): Promise<PageTools> {
    const { inject = true, unattended = false } = options;
    const origins = options.origins?.map(parseUrl).map(originOf);
    const tools = new PageTools(page, { ...options, origins });
    await tools.tab.departure.watch(page);
    await link(page, inject, { unattended, fromOrigins: origins?.filter(isSecure) ?? [] }, (report, frame) => tools.#onReport(report, frame));
    return tools;
  }

  /** The page's tools, once a new page has had time to register them. */
  async list(): Promise<Tool[]> {
    // An open dialog stops the page's scripts, so the list can neither change nor be read.
    if (this.tab.supervisor.dialogs.size) return this.#listed;
    return (this.#listed = await this.#read());
  }

  /** Runs a tool, and waits for any navigation that it starts. Rejects with a `Failure` if it gives no outcome. */
  async call(name: string, input: JsonObject = {}, options: CallOptions = {}): Promise<Outcome> {
    if (this.tab.supervisor.dialogs.size) throw new Failure('The page shows a dialog, which a person has to answer first.');
    const tool = await this.find(name);
    await this.tab.beforeCall?.();
    return withRefusals(this.tab, await this.tab.supervisor.run(name, options, (running) => run(this.tab, running, tool, input)));
  }

  /** Await this before closing the page: a tool may have answered before its own request had ended. */
  finish(): Promise<void> {
    return this.tab.traffic.writesHaveEnded();
  }

  /** @internal Why the SDK cannot enforce a tool's input schema, by the tool's name. It would say so only at a call. */
  async schemaFaults(): Promise<Map<string, string>> {
    return new Map(this.#hasDocument() ? await this.tab.supervisor.run('Checking the schemas', {}, () => askProbe(this.#page, 'schemaFaults')) : []);
  }

  /** @internal Gives a new page time to register it. */
  async find(name: string): Promise<Tool> {
    for (; ; await sleep(POLL_MS * 5)) {
      const [tool] = await this.#read(name);
      if (tool) return tool;
      if (this.#readiness.isOverdue || !this.#hasDocument()) break;
    }
    throw new NoSuchTool(name, await this.list());
  }

  async #read(only?: string): Promise<Tool[]> {
    const limit = this.tab.supervisor.limit(LISTING_MS, `The page did not list its tools within ${LISTING_MS / 1000} s.`);
    try {
      for (;;) {
        const follow = this.tab.traffic.mark();
        try {
          return await unlessAborted(this.#readDocument(only), limit.signal);
        } catch (error) {
          if (error instanceof Failure) throw error;
          if ((await follow('perhaps', limit.signal)).ended === 'stayed') throw new Failure(`The page's tools cannot be listed: ${lineOf(error)}`);
        }
      }
    } finally {
      limit.stop();
    }
  }

  async #readDocument(only?: string): Promise<Tool[]> {
    if (!this.#hasDocument()) return [];
    // A page may hand over to another while it loads.
    for (let awaited; awaited !== this.#readiness; ) await (awaited = this.#readiness).wait(only);
    const text = this.#hasDocument() ? await askProbe(this.#page, 'list', only) : '[]';
    if (!this.tab.allows(this.#page.url())) throw new Failure(`The page is at ${originOf(this.#page.url())}, which is not an allowed origin.`);
    return JSON.parse(text);
  }

  /** False for a blank tab, and for the browser's error page. */
  #hasDocument(): boolean {
    return /^(https?|file):/.test(this.#page.url());
  }

  #onReport(report: Report, frame: Frame): unknown {
    const { supervisor, traffic, departure, allows } = this.tab;
    if (report.type === 'asking') return (allows(frame.url()) || frame.url().startsWith('about:')) && supervisor.onAsking(report);
    if (frame !== this.#page.mainFrame()) return;
    if (report.type === 'question') return supervisor.onQuestion(report.id, report.question, report.isBeforeRun);
    if (report.type === 'result') return void Object.assign(supervisor.running.get(report.id) ?? {}, { rescued: { text: report.text } });
    if (report.type === 'leaving' || report.type === 'staying') return traffic.noteIntent(report.type);
    if (report.type === 'last word') return departure.noteLastWord();
    if (report.type === 'document') {
      this.#readiness = new Readiness(this.#page, traffic);
      traffic.noteDocument();
    }
    traffic.noteActivity();
    this.emit('change');
  }
}
