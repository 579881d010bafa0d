// `import { Agent } from 'webmcp-wasm/testing'`
import { pageContext } from './page.js';
import { loadSdk } from './parts/sdk.js';
import { define } from './sdk-definition.js';
import { key } from './sdk-listing.js';
import type { AnyTool, DialogSettings, ShownQuestion, ToolDefinition } from './sdk-types.js';

export type * from './additions.js';

interface Pending {
  tool: string;
  wasAsked?: boolean;
  answer(question: ShownQuestion): boolean;
}

/** The calls of all agents that are under way, oldest first. */
const pending = new Set<Pending>();
let ownDialog: DialogSettings | undefined;

/** A question does not say whose call it is. But a tool's calls ask in order, and each runs before the next one asks. */
const ask: DialogSettings['ask'] = (question, { hasStarted }) => {
  const calls = [...pending].filter(({ tool }) => tool === question.tool);
  const asker = hasStarted ? calls.findLast(({ wasAsked }) => wasAsked) : calls.find(({ wasAsked }) => !wasAsked);
  // One tool may call another.
  const call = asker ?? calls.at(-1) ?? [...pending][pending.size - 1];
  call.wasAsked = true;
  return call.answer(question);
};

/** Runs `call` with the agents' people in place of the dialog, whose wording stays. */
const withPerson = async (entry: Pending, call: () => Promise<unknown>): Promise<unknown> => {
  const page = (globalThis.document ?? globalThis) as unknown as Record<symbol, DialogSettings | undefined>;
  if (!pending.size) page[key('dialog')] = { ...(ownDialog = page[key('dialog')]), ask };
  pending.add(entry);
  try {
    return await call();
  } finally {
    pending.delete(entry);
    if (!pending.size) page[key('dialog')] = ownDialog;
  }
};

const failure = (code: string, message: string) => Object.assign(Error(message), { code });

const callListed = (name: string, input: object, signal: AbortSignal) => {
  const context = pageContext();
  if (!context) throw TypeError(`There is no page to find "${name}" on. Pass the tool itself, or test with jsdom or happy-dom`);
  return context.callTool(name, input, { signal }).catch((error) => {
    throw signal.aborted ? failure('cancelled', 'The call was cancelled.') : error;
  });
};

const callDefined = async (tool: AnyTool, input: object, signal: AbortSignal) => {
  const life = new AbortController();
  const execute = (await loadSdk()).compile(define(tool), life.signal);
  // Both cross as JSON in a browser.
  const sent = (value: unknown) => JSON.parse(JSON.stringify(value));
  return sent(await execute(sent(input), { signal }).finally(() => life.abort()));
};

/** A stand-in for an agent and the person that it works for. Calls pass the same checks and consent as in a browser. */
export class Agent {
  /** What the person has been asked so far. */
  readonly questions: ShownQuestion[] = [];
  readonly #approves: boolean;
  readonly #calls = new AbortController();

  private constructor(approves: boolean) {
    this.#approves = approves;
  }

  /** An agent whose person says yes to everything. */
  static approved(): Agent {
    return new Agent(true);
  }

  /** An agent whose person says no to everything. */
  static declined(): Agent {
    return new Agent(false);
  }

  /**
   * Calls a tool: one on the page by its name, or what `register` takes, which needs no page.
   * Resolves the result as an agent gets it, and rejects with an error result's message and `code`.
   */
  async call<const Schema extends object = object, Prepared = undefined, const Result extends object = object>(
    tool: string | ToolDefinition<Schema, Prepared, Result>,
    input: object = {},
  ): Promise<unknown> {
    const { signal } = this.#calls;
    const answer = (question: ShownQuestion) => {
      this.questions.push(question);
      return this.#approves;
    };
    const isName = typeof tool === 'string';
    const result = await withPerson({ tool: isName ? tool : tool.name, answer }, () => (isName ? callListed(tool, input, signal) : callDefined(tool, input, signal)));
    const { isError, code = 'failed', content } = Object(result);
    if (isError === true) throw failure(code, content?.[0]?.text ?? 'The tool failed.');
    return result;
  }

  /** The page's tools, as an agent sees them. */
  async tools(): Promise<WebMCP.Tool[]> {
    return (await pageContext()?.getTools()) ?? [];
  }

  /** Cancels this agent's calls, now and from now on. */
  cancel(): void {
    this.#calls.abort();
  }
}
