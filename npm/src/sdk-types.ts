/** Where this is also expected, a returned `'paid'` does not widen to `string` before the output schema is known. */
type Literals = '' | 0 | true | Literals[] | { [key: string]: Literals };

type Text = string | number | bigint | boolean;

/** A label and a value. A list of any other length is refused when the question is put. */
export type Row = readonly Text[] | { label: Text; value: Text };

/** What the person sees before they say yes. All of it is shown as text. */
export interface Question {
  title?: string;
  message?: string;
  /** Rows, or an object of labels and values. */
  details?: Iterable<Row> | Record<string, Text>;
  /** An emphasised row that stays beside the buttons. A value alone is labelled "Total". */
  total?: Row | Text;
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
  : Schema extends { type: 'string' | 'number' | 'integer' | 'boolean' } | { enum: unknown }
    ? Awaited<OutputOf<Schema>>
    : Parameters<WebMCP.ModelContextToolFromSchema<Schema>['execute']>[0];

/** What `execute` may return for an `outputSchema`. A result is not parsed, so it has the schema's output type. */
export type OutputOf<Schema extends object> = Schema extends { '~standard': { types?: { output: infer Output } | undefined } }
  ? WebMCP.MaybePromise<Output>
  : ReturnType<WebMCP.ModelContextToolFromSchema<object, Schema>['execute']>;

/** What `registerTool` takes, plus `confirm`. */
export interface ToolDefinition<Schema extends object = object, Prepared = undefined, Result extends object = object>
  extends Omit<WebMCP.ModelContextTool, 'inputSchema' | 'outputSchema' | 'execute'> {
  /** JSON Schema, or a Standard Schema that can give its JSON Schema. */
  inputSchema?: Schema;
  /** Likewise. It is listed, and types what `execute` returns. */
  outputSchema?: Result;
  /** Makes the tool consequential. A function prepares the question, and a `value` for `execute`; it may throw to fail early. */
  confirm?:
    | boolean
    | string
    | Question
    | ((input: InputOf<Schema>, call: Call) => WebMCP.MaybePromise<string | (Question & { value?: Prepared })>);
  execute(input: InputOf<Schema>, call: Call<Prepared>): OutputOf<Result> | WebMCP.MaybePromise<Awaited<OutputOf<Result>> & Literals>;
}

/** A tool of any schema. */
export type AnyTool = Omit<ToolDefinition, 'confirm' | 'execute'> & { confirm?: unknown; execute(input: never, call: never): unknown };

/** A call's failure, with the message and the code that the agent got. */
export interface ToolFailure extends Error {
  code: string;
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

/** A question as the person sees it. */
export type ShownQuestion = Required<Omit<Question, 'details' | 'total'>> & { tool: string; details: [string, string][]; total?: [string, string] };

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
    question: ShownQuestion,
    /** `signal` aborts when the question should close. `hasStarted` says that the tool asks in mid-run. */
    options: { signal: AbortSignal; hasStarted: boolean },
  ): WebMCP.MaybePromise<boolean>;
}
