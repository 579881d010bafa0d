// The page that `webmcp mcp` serves: what it offers now, what the client's model has been told of that, and a new tab after a crash.
import { EventEmitter } from 'node:events';
import { Crashed, Failure, messageOf, NoSuchTool, someOf } from '../failure.js';
import { actionsOn } from '../fallback/actions.js';
import { offersOf, type Offer, type OfferOptions } from '../offer/offer.js';
import { CLOSED } from '../page/supervisor.js';
import type { PageTools } from '../page/tools.js';
import { warn } from '../terminal.js';
import { CALL_TOOL, LIST_TOOLS } from './shapes.js';

const definitionsOf = (offers: Offer[]) => new Map(offers.map(({ name, description, inputSchema }) => [name, JSON.stringify([description, inputSchema])]));

export class Bridge extends EventEmitter<{ change: [] }> {
  #page!: PageTools;
  #actions: Offer[] = [];
  #offers?: Promise<Offer[]>;
  #told?: Offer[];
  #reopening?: Promise<unknown>;
  #hasUntoldCrash = false;

  constructor(
    page: PageTools,
    private readonly reopen: () => Promise<PageTools>,
    private readonly options: OfferOptions,
  ) {
    super();
    this.#adopt(page);
  }

  get origin(): string {
    return new URL(this.#page.tab.page.url()).origin;
  }

  /** For the client. Some ask only once, so a page that cannot list its tools just now still leaves them the rest. */
  async listForClient(): Promise<Offer[]> {
    const offers = await this.#afresh().catch((error) => {
      if (messageOf(error) === CLOSED) throw error;
      warn(messageOf(error));
      return this.#actions;
    });
    // Some show their model only the first list.
    this.#told ??= offers;
    return offers;
  }

  /** The page's own tools, for the model. */
  async listForModel(): Promise<Offer[]> {
    const offers = await this.#afresh();
    this.#told = offers;
    return offers.filter(({ tool }) => tool);
  }

  /** By the name offered, or by the page's own. */
  async find(name: string): Promise<Offer> {
    const lookUp = (offers: Offer[]) => offers.find((offer) => offer.name === name) ?? offers.find((offer) => offer.tool?.name === name);
    let offers = await this.#current();
    // The call was meant for a page that is gone.
    if (this.#hasUntoldCrash) throw this.explain(new Crashed(), 'Nothing ran.');
    if (!lookUp(offers) && (await this.#page.find(name).catch(() => undefined))) offers = await this.#afresh();
    const offer = lookUp(offers);
    if (!offer) throw new NoSuchTool(name, offers);
    return offer;
  }

  /** Words a crash for the model, which is told of each one once. */
  explain(error: unknown, effect: string): unknown {
    if (!(error instanceof Crashed)) return error;
    this.#hasUntoldCrash = false;
    return new Failure(`The page crashed. ${effect} The next call finds the page opened again at its first address.`);
  }

  /** How the list differs from what the model was last told, if it does. */
  async news(): Promise<string | undefined> {
    const [told, offers] = [this.#told, await this.#current().catch(() => undefined)];
    if (!told || !offers || told === offers) return undefined;
    this.#told = offers;
    const [before, now] = [told, offers].map(definitionsOf);
    const groups = {
      New: [...now.keys()].filter((name) => !before.has(name)),
      Changed: [...now.keys()].filter((name) => before.has(name) && before.get(name) !== now.get(name)),
      Gone: [...before.keys()].filter((name) => !now.has(name)),
    };
    const changes = Object.entries(groups).flatMap(([label, names]) => (names.length ? `${label}: ${someOf(names)}.` : []));
    return changes.length ? `The page's tools have changed. ${changes.join(' ')} ${LIST_TOOLS} describes them, and ${CALL_TOOL} calls any.` : undefined;
  }

  #adopt(page: PageTools): void {
    [this.#page, this.#actions] = [page, this.options.fallback ? actionsOn(page) : []];
    page.tab.page.once('crash', () => (this.#hasUntoldCrash = true));
    page.on('change', () => {
      this.#offers = undefined;
      this.emit('change');
    });
  }

  #afresh(): Promise<Offer[]> {
    this.#offers = undefined;
    return this.#current();
  }

  #current(): Promise<Offer[]> {
    const offers = (this.#offers ??= this.#read());
    offers.catch(() => this.#offers === offers && (this.#offers = undefined));
    return offers;
  }

  async #read(): Promise<Offer[]> {
    if (this.#page.tab.supervisor.gone.reason instanceof Crashed) {
      await (this.#reopening ??= this.reopen().then((page) => this.#adopt(page)).finally(() => (this.#reopening = undefined)));
    }
    const actions = this.#actions;
    return [...(await offersOf(this.#page, this.options, [LIST_TOOLS, CALL_TOOL, ...actions.map(({ name }) => name)])), ...actions];
  }
}
