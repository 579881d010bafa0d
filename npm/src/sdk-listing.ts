// Lists a tool from its definition, with an `execute` that loads the part that checks, asks and logs.
import { loadSdk } from './parts/sdk.js';
import type { ToolFailure } from './sdk-types.js';

/** A tool in its plain form, which npm/parts/sdk/src/sys.rs reads. Its code is read anew for each call, so it may be replaced. */
export interface Definition {
  name: string;
  title?: string;
  description: string;
  outputSchema?: object;
  /** `consequentialHint` decides whether the person is asked. */
  annotations: WebMCP.ToolAnnotations;
  /** The text of the input's JSON Schema. */
  schema: string;
  /** The tool's own input is the `value` of what is listed. */
  isWrapped?: boolean;
  /** The `~standard` property of a Standard Schema, which then checks the input. */
  standard?: object;
  confirm?: unknown;
  execute: unknown;
  /** For a tool in a component. */
  owner?: { change(status: { running?: boolean; lastError?: ToolFailure }): void; rendered?(): unknown };
}

/** State that every copy of the SDK on the page shares, in any language, hangs on the document under such keys. */
export const key = (name: string): symbol => Symbol.for('webmcp.' + name);
export const pageWide = <Value>() => document as unknown as Record<symbol, Value | undefined>;

export const listTool = async (context: WebMCP.ModelContext, definition: Definition, options?: WebMCP.ModelContextRegisterToolOptions): Promise<void> => {
  const life = new AbortController();
  const { signal } = life;
  const withdraw = () => life.abort();
  let run: WebMCP.ToolExecuteCallback | undefined;
  const compile = () => loadSdk().then((part) => (run ??= part.compile(definition, signal)));
  const listed: WebMCP.ModelContextTool = {
    ...definition,
    inputSchema: JSON.parse(definition.schema),
    async execute(input, call) {
      try {
        return (await compile())(input, call);
      } catch (error) {
        console.error(error);
        return { isError: true, code: 'unavailable', content: [{ type: 'text', text: 'Nothing ran. ' + (error as Error).message }] };
      }
    },
    [key('withdrawn')]: withdraw,
  };
  const registration = context.registerTool(listed, options);
  // A result waits for this, so that the tools which its call brought in are listed by then.
  pageWide()[key('registration')] = registration.catch(withdraw);
  options?.signal?.addEventListener?.('abort', withdraw, { signal });
  await registration;
  // For `webmcp tools`, which reports a schema that cannot be enforced.
  const checks = (pageWide<Map<string, unknown>>()[key('checks')] ??= new Map());
  if (!signal.aborted) checks.set(definition.name, compile);
  signal.onabort = () => checks.delete(definition.name);
};
