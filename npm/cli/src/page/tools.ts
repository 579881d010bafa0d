// Lists and calls the tools of a Playwright page. Every command is built on this.
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dialog, Frame, Page } from 'playwright-core';
import { Failure, lineOf, NeedsPerson, unlessAborted } from '../failure.js';
import type { JsonObject } from '../json.js';
import { isSecure, originOf, parseUrl } from '../origins.js';
import type { Outcome, Tool } from '../tool.js';
import { askProbe, link } from './link.js';
import type { Report } from './probe.js';
import { Readiness } from './readiness.js';
import { run, type Call } from './run.js';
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

export interface CallOptions {
  /** Cancels the call, in the page too. */
  signal?: AbortSignal;
  /** Milliseconds that the call may take, not counting the wait for a person. */
  timeout?: number;
  /** Called, perhaps many times, while the call waits for a person. */
  onAsking?: (why: string) => void;
}

export const CLOSED = 'The browser window was closed.';
const DEFAULT_TIMEOUT_MS = 30_000;
const LISTING_MS = 30_000;
const NAMES_SHOWN = 30;

/** Emits `change` when the list may have changed: on `toolchange`, on navigation, and when the page closes. */
export class PageTools extends EventEmitter<{ change: [] }> {
  #page: Page;
  #options: ConnectOptions;
  #traffic: Traffic;
  #readiness: Readiness;
  #listed: Tool[] = [];
  #dialogs = new Set<Dialog>();
  #gone = new AbortController();
  #calls = new Map<number, Call & { onAsking(why: string): void }>();
  #lastId = 0;

  private constructor(page: Page, options: ConnectOptions) {
    super();
    [this.#page, this.#options, this.#traffic] = [page, options, new Traffic(page)];
    this.#readiness = new Readiness(page, this.#traffic);
    const end = (message: string) => () => {
      this.#gone.abort(new Failure(message));
      this.emit('change');
    };
    page.on('close', end(CLOSED)).on('crash', end('The page crashed.'));
    // With no listener, Playwright would dismiss them.
    page.on('dialog', (dialog) => this.#onDialog(dialog));
    // A list given while it was open may have been an old one.
    page.on('dialogclosed', (dialog) => this.#dialogs.delete(dialog) && this.emit('change'));
    // A frame that goes takes its tools along without a `toolchange`.
    const onFrame = (frame: Frame) => frame !== page.mainFrame() && this.#listed.some((tool) => tool.inFrame) && this.emit('change');
    page.on('framenavigated', onFrame).on('framedetached', onFrame);
  }

  /** Connect before `page.goto`, so that the API is there for the page's first script. */
  static async connect(page: Page, options: ConnectOptions = {}): Promise<PageTools> {
    const { inject = true, unattended = false } = options;
    const origins = options.origins?.map(parseUrl).map(originOf);
    const tools = new PageTools(page, { ...options, origins });
    await link(page, inject, { unattended, fromOrigins: origins?.filter(isSecure) ?? [] }, (report, frame) => tools.#onReport(report, frame));
    return tools;
  }

  /** The page's tools, once a new page has had time to register them. */
  async list(): Promise<Tool[]> {
    // An open dialog stops the page's scripts, so the list can neither change nor be read.
    if (this.#dialogs.size) return this.#listed;
    return (this.#listed = await this.#read());
  }

  /** Runs a tool, and waits for any navigation that it starts. Rejects with a `Failure` if it gives no outcome. */
  async call(name: string, input: JsonObject = {}, options: CallOptions = {}): Promise<Outcome> {
    const { signal: cancelled, onAsking, timeout = this.#options.timeout ?? DEFAULT_TIMEOUT_MS } = options;
    if (this.#dialogs.size) throw new Failure('The page shows a dialog, which a person has to answer first.');
    const tool = await this.#find(name);
    cancelled?.throwIfAborted();

    const id = ++this.#lastId;
    const limit = this.#limit(timeout, `${name} did not finish within ${timeout / 1000} s and was cancelled. It may have done part of its work.`, cancelled);
    const noteQuestion = (why: string) => {
      if (this.#options.unattended) return limit.abort(new NeedsPerson(`${name} needs a person, but nobody can see the browser window (see --headed): ${why}.`));
      limit.restart();
      onAsking?.(why);
    };
    const call = { id, tool, input, signal: limit.signal, onAsking: noteQuestion };
    this.#calls.set(id, call);
    try {
      return await unlessAborted(run({ page: this.#page, traffic: this.#traffic, allows: (url) => this.#allows(url) }, call), limit.signal);
    } finally {
      if (limit.signal.aborted) askProbe(this.#page, 'cancel', id).catch(() => {});
      this.#calls.delete(id);
      limit.stop();
    }
  }

  /** Await this before closing the page: a tool may have answered before its own request had ended. */
  finish(): Promise<void> {
    return this.#traffic.writesHaveEnded();
  }

  async #find(name: string): Promise<Tool> {
    for (; ; await sleep(POLL_MS * 5)) {
      const [tool] = await this.#read(name);
      if (tool) return tool;
      if (this.#readiness.isOverdue || !this.#hasDocument()) break;
    }
    const names = (await this.list()).map((tool) => tool.name);
    const choices = names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ' and more' : '');
    throw new Failure(`The page has no tool named ${JSON.stringify(name)}. ${names.length ? `It has ${choices}.` : 'It has no tools.'}`);
  }

  async #read(only?: string): Promise<Tool[]> {
    const limit = this.#limit(LISTING_MS, `The page did not list its tools within ${LISTING_MS / 1000} s.`);
    try {
      for (;;) {
        const follow = this.#traffic.mark();
        try {
          return await unlessAborted(this.#readDocument(only), limit.signal);
        } catch (error) {
          if (error instanceof Failure) throw error;
          if ((await follow(true, limit.signal)).ended === 'stayed') throw new Failure(`The page's tools cannot be listed: ${lineOf(error)}`);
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
    if (!this.#allows(this.#page.url())) throw new Failure(`The page is at ${originOf(this.#page.url())}, which is not an allowed origin.`);
    return JSON.parse(text);
  }

  /** A time limit that stands still while a dialog is open, and ends early with the page or with `cancelled`. */
  #limit(ms: number, message: string, cancelled?: AbortSignal) {
    const own = new AbortController();
    const abort = (failure: Failure) => own.abort(failure);
    const timer = setTimeout(() => (this.#dialogs.size && !this.#options.unattended ? restart() : abort(new Failure(message))), ms);
    const restart = (): void => void timer.refresh();
    this.#page.on('dialogclosed', restart);
    const stop = () => {
      clearTimeout(timer);
      this.#page.off('dialogclosed', restart);
    };
    return { signal: AbortSignal.any([own.signal, this.#gone.signal, ...(cancelled ? [cancelled] : [])]), abort, restart, stop };
  }

  /** False for a blank tab, and for the browser's error page. */
  #hasDocument(): boolean {
    return /^(https?|file):/.test(this.#page.url());
  }

  #allows(url: string): boolean {
    return this.#options.origins?.includes(originOf(url)) ?? true;
  }

  #onReport(report: Report, frame: Frame): void {
    if (report.type === 'asking') {
      if (this.#allows(frame.url()) || frame.url().startsWith('about:')) this.#calls.get(report.id ?? Math.max(...this.#calls.keys()))?.onAsking(report.why);
      return;
    }
    if (frame !== this.#page.mainFrame()) return;
    if (report.type === 'result') return void Object.assign(this.#calls.get(report.id) ?? {}, { rescued: { text: report.text } });
    if (report.type === 'leaving') return this.#traffic.noteDeparture();
    if (report.type === 'document') {
      this.#readiness = new Readiness(this.#page, this.#traffic);
      this.#traffic.noteDocument();
    }
    this.#traffic.noteActivity();
    this.emit('change');
  }

  #onDialog(dialog: Dialog): void {
    const { unattended } = this.#options;
    // An alert asks nothing, and closing "Leave this page?" only keeps things as they are.
    if (unattended && ['alert', 'beforeunload'].includes(dialog.type())) dialog.dismiss().catch(() => {});
    else this.#dialogs.add(dialog);
    if (unattended && dialog.type() === 'alert') return;
    const why = dialog.type() === 'beforeunload' ? 'the page asks before it is left' : `the page asks ${JSON.stringify(dialog.message())}`;
    this.#onReport({ type: 'asking', why }, this.#page.mainFrame());
  }
}
