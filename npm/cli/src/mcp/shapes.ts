// A page's tools and outcomes, as MCP has them.
import { isSpecType, type CallToolResult, type ContentBlock, type Tool as McpTool } from '@modelcontextprotocol/server';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/server/validators/ajv';
import { isObject, objectSchema } from '../json.js';
import { contentOf, pageText, resultText, type Outcome, type Tool } from '../tool.js';

const text = (text: string): ContentBlock => ({ type: 'text', text });

export const errorResult = (message: string): CallToolResult => ({ isError: true, content: [text(message)] });

const newCheck = (schema: object) => new AjvJsonSchemaValidator().getValidator(schema);
const checks = new Map<string, ReturnType<typeof newCheck> | undefined>();
const MOST_CHECKS = 2000;

/** Clients compile an output schema, and some fail the whole list over one that they cannot. So neither is that passed on. */
function outputCheck({ outputSchema }: Tool) {
  if (!isObject(outputSchema) || outputSchema.type !== 'object') return undefined;
  const key = JSON.stringify(outputSchema);
  if (checks.size > MOST_CHECKS) checks.clear();
  try {
    if (!checks.has(key)) checks.set(key, newCheck(objectSchema(outputSchema)));
  } catch {
    checks.set(key, undefined);
  }
  return checks.get(key);
}

export function toMcpTool(tool: Tool): McpTool {
  const { name, title, description, annotations } = tool;
  const { readOnlyHint, consequentialHint, untrustedContentHint } = annotations;
  return {
    name,
    title,
    description,
    inputSchema: objectSchema(tool.inputSchema) as McpTool['inputSchema'],
    outputSchema: outputCheck(tool) && objectSchema(tool.outputSchema),
    // Clients run a read-only tool without asking, so a consequential one never counts as that.
    annotations: { readOnlyHint: !!readOnlyHint && !consequentialHint, ...(consequentialHint && { destructiveHint: true }), ...(untrustedContentHint && { openWorldHint: true }) },
    _meta: { 'webmcp/annotations': annotations },
  };
}

/** `tool` is as the client last saw it. */
export function toMcpResult(outcome: Outcome, tool?: Tool): CallToolResult {
  const { result, isError } = outcome;
  const parts = contentOf(result);
  const isShaped = isObject(result) && parts?.length && parts.every((part) => isSpecType.ContentBlock(part));
  const content = isShaped ? [...(parts as ContentBlock[])] : 'result' in outcome ? [text(resultText(result))] : [];
  if (pageText(outcome)) content.push(text(pageText(outcome)));
  if (isError) return { isError, content };

  const check = tool && outputCheck(tool);
  const value = isShaped ? (result.structuredContent ?? (check && result)) : check && result;
  const verdict = check?.(value);
  if (!verdict || verdict.valid) return { content, ...(isObject(value) && { structuredContent: value }) };
  // A client throws such a success away unread, and the agent would repeat the action.
  return { isError: true, content: [text(`The tool ran, but gave no result that fits its outputSchema (${verdict.errorMessage}).`), ...content] };
}
