// The SDK's front: what a page can do before the part that checks, asks and logs has loaded.
import { pageContext } from './page.js';
import { define } from './sdk-definition.js';
import { key, listTool, pageWide } from './sdk-listing.js';
import { refuse } from './sdk-schemas.js';
import type { CallRecord, DialogSettings, ToolDefinition } from './sdk-types.js';

export type * from './sdk-types.js';

/** Registers a tool whose input is checked, and which asks the person first if it is consequential. */
export const register = async <const Schema extends object = object, Prepared = undefined, const Result extends object = object>(
  tool: ToolDefinition<Schema, Prepared, Result>,
  options?: WebMCP.ModelContextRegisterToolOptions,
): Promise<void> => {
  const context = pageContext();
  if (context) await listTool(context, define(tool, options), options);
};

/** Calls `listener` after each call of an SDK tool on this page. Resolves a function that stops it. */
export const onCall = async (
  listener: (call: CallRecord) => void,
  options?: { payloads?: boolean; signal?: AbortSignal },
): Promise<() => void> => {
  if (typeof listener !== 'function') refuse('listener must be a function');
  const channel = pageContext() && (pageWide<EventTarget>()[key(options?.payloads ? 'calls.payloads' : 'calls')] ??= new EventTarget());
  const hear = (event: Event) => {
    const record = { ...(event as CustomEvent).detail };
    for (const payload of ['input', 'result']) if (record[payload]) record[payload] = JSON.parse(record[payload]);
    listener(record);
  };
  channel?.addEventListener('call', hear, { signal: options?.signal });
  return () => channel?.removeEventListener('call', hear);
};

/** Words or replaces the dialog for the whole page, in place of all earlier settings. */
export const configure = async (options: { dialog: DialogSettings }): Promise<void> => {
  const dialog = options?.dialog;
  if (!dialog || typeof dialog !== 'object') refuse('configure takes {dialog: {title, note, yes, no, ask}}');
  if (dialog.ask !== undefined && typeof dialog.ask !== 'function') refuse('dialog.ask must be a function');
  if (pageContext()) pageWide()[key('dialog')] = dialog;
};
