// From what `register` takes, in any spelling, to one plain form.
import type { Definition } from './sdk-listing.js';
import { refuse, standardOf, toInputSchema, toJsonSchema } from './sdk-schemas.js';
import type { AnyTool } from './sdk-types.js';

/** How other SDKs and MCP's hints spell "ask first": `consequential`, `destructiveHint`, `needsApproval` and the like. */
const MEANS_ASK = /^(is|needs?|requires?)?_?(user)?_?(consequential|destructive|confirm|approval|consent)/i;

/** Throws a `TypeError` for a malformed tool. */
export const define = (tool: AnyTool, options?: object, convert = toJsonSchema): Definition => {
  const aliased: Partial<WebMCP.AliasedTool> = tool;
  const { name, title, description, annotations, confirm, outputSchema, execute = aliased.handler, inputSchema = aliased.parameters } = tool;
  if (typeof execute !== 'function') refuse('execute must be a function');
  const asks = confirm === '' || !!confirm || [tool, annotations, options].some((it) => Object.entries(it ?? {}).some(([flag, isOn]) => isOn && MEANS_ASK.test(flag)));
  if (asks && confirm === false) refuse('A consequential tool always asks. To ask in your own way, use configure({dialog: {ask}})');
  const given = inputSchema ?? { type: 'object', properties: {} };
  const [schema, isWrapped] = toInputSchema(given, convert(given, 'input'));
  return {
    name,
    title,
    description,
    outputSchema: outputSchema && convert(outputSchema, 'output'),
    annotations: { ...annotations, consequentialHint: asks },
    schema,
    isWrapped,
    standard: standardOf(inputSchema),
    confirm,
    execute,
  };
};
