import { callPart } from './parts.js';

/** What the person sees before they say yes. All of it is shown as text. */
export interface Question {
  title?: string;
  message?: string;
  /** Rows, as `[label, value]` pairs or an object. */
  details?: readonly (readonly [string, string | number])[] | Record<string, string | number>;
  /** A last, emphasised row. */
  total?: readonly [string, string | number];
  yes?: string;
  no?: string;
}

/** The second argument of `execute` and `confirm`. */
export interface Call<Prepared = undefined> {
  /** Aborts when the caller gives up. */
  signal: AbortSignal;
  /** The `value` that the tool's `confirm` function returned. */
  prepared: Prepared;
  /** Asks in mid-run. Rejects with the code `declined` unless the person says yes. */
  confirm(question?: string | Question): Promise<void>;
  /** Runs `callback` once no other call is talking to the person. */
  requestUserInteraction<Result>(callback: (call: Call<Prepared>) => Result): Promise<Awaited<Result>>;
}

/** The input type of a Standard Schema such as Zod's, or of a JSON Schema literal. */
export type InputOf<Schema extends object> = Schema extends { '~standard': { types?: { output: infer Output } | undefined } }
  ? Output
  : Parameters<WebMCP.ModelContextToolFromSchema<Schema>['execute']>[0];

/** What `registerTool` takes, plus `confirm`. */
export interface ToolDefinition<Schema extends object = object, Prepared = undefined>
  extends Omit<WebMCP.ModelContextTool, 'inputSchema' | 'execute'> {
  /** JSON Schema, or a Standard Schema that can give its JSON Schema. */
  inputSchema?: Schema;
  /** Makes the tool consequential. A function prepares the question, and a `value` for `execute`; it may throw to fail early. */
  confirm?:
    | boolean
    | string
    | Question
    | ((input: InputOf<Schema>, call: Call) => WebMCP.MaybePromise<string | (Question & { value?: Prepared })>);
  execute(input: InputOf<Schema>, call: Call<Prepared>): unknown;
}

/** One finished call. */
export interface CallRecord {
  tool: string;
  /** Milliseconds since 1970. */
  startedAt: number;
  /** Milliseconds, the person's thinking included. */
  duration: number;
  /** `ok`, or the error's code. */
  outcome: string;
  /** Only with `payloads: true`. */
  input?: unknown;
  /** Only with `payloads: true`. */
  result?: unknown;
}

/** How this page asks the person. */
export interface DialogSettings {
  /** The heading of a question that has none. `{tool}` stands for the tool's title or name. */
  title?: string;
  /** The line that says who is asking. */
  note?: string;
  yes?: string;
  no?: string;
  /** Replaces the built-in dialog. Only `true` approves. */
  ask?(
    question: Required<Omit<Question, 'details' | 'total'>> & { tool: string; details: [string, string][]; total?: [string, string] },
    options: { signal: AbortSignal },
  ): WebMCP.MaybePromise<boolean>;
}

/** Registers a tool whose input is checked, and which asks the person first if it is consequential. */
export const register = <const Schema extends object = object, Prepared = undefined>(
  tool: ToolDefinition<Schema, Prepared>,
  options?: WebMCP.ModelContextRegisterToolOptions,
): Promise<void> => callPart('sdk', 'register', [tool, options]);

/** Calls `listener` after each call of an SDK tool on this page. Resolves a function that stops it. */
export const onCall = async (
  listener: (call: CallRecord) => void,
  options?: { payloads?: boolean; signal?: AbortSignal },
): Promise<() => void> => (await callPart<(() => void) | undefined>('sdk', 'onCall', [listener, options])) ?? (() => {});

/** Words or replaces the dialog for the whole page, in place of all earlier settings. */
export const configure = (options: { dialog: DialogSettings }): Promise<void> => callPart('sdk', 'configure', [options]);
