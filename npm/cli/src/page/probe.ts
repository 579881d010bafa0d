// What Node and the probe, the client's side inside the page, say to each other.

/** Under `Symbol.for(KEY)`, the top window has the `Probe`. */
export const KEY = 'webmcp-wasm-cli';
/** The function by which any window sends a `Report`. */
export const BINDING = '__webmcpCliReport';

/** The SDK's question, as the page words it. */
export interface Question {
  tool: string;
  title: string;
  message: string;
  details: [string, string][];
  total?: [string, string];
  yes: string;
  no: string;
}

/** Without an `id`, it concerns the newest call. */
export interface Asking {
  why: string;
  id?: number;
  /** The tool has done nothing yet. */
  isBeforeRun?: boolean;
}

export type Report =
  | { type: 'document' | 'toolchange' }
  | { type: 'leaving' }
  | { type: 'staying' }
  /** The task that began to leave is over, with those that it queued. */
  | { type: 'last word' }
  /** A result that might not get through `executeTool` before the document goes. */
  | { type: 'result'; id: number; text: string | null }
  /** Repeated for as long as it lasts. */
  | ({ type: 'asking' } & Asking)
  /** The one report that is answered. */
  | { type: 'question'; id: number; question: Question; isBeforeRun: boolean };

/** What calls have left with the person, even after they ended. Each window has one, for the generic actions to respect. */
export interface Unanswered {
  interactions: number;
  dialogs: Set<Element>;
  forms: WeakSet<Element>;
}

export type Reply = { text: string | null } | { error: string };

export interface ProbeSettings {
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
  /** Each tool's name, and why the SDK cannot enforce its schema. */
  schemaFaults(): Promise<[string, string][]>;
  /** With `takesQuestions` the SDK's questions are reported, not shown; with `isRelayed` a person will answer them. */
  call(id: number, name: string, input: string, how: { takesQuestions: boolean; isRelayed: boolean }): Promise<Reply>;
  cancel(id: number): void;
  /** Lets the tasks that a call queued run, so that their reports come first. Gives the page's URL. */
  flush(): Promise<string>;
  jsonLd(): Promise<unknown[] | undefined>;
}
