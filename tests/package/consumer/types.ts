import 'webmcp-wasm/auto';
import type { WebMCP as Standard } from 'webmcp-types';
import { install, jsonLd } from 'webmcp-wasm';

export async function use(): Promise<[boolean, unknown[], string, unknown]> {
  const context: Standard.ModelContext = document.modelContext!;
  await context.registerTool({
    name: 'double',
    description: 'Doubles a number.',
    inputSchema: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] },
    execute: async ({ n }, { requestUserInteraction }) => n * (await requestUserInteraction(async () => 2)),
  });
  // @ts-expect-error a tool needs a description
  await context.registerTool({ name: 'a', execute: () => 1 });
  const [tool]: Standard.Tool[] = await context.getTools();
  return [install(), await jsonLd(), await context.executeTool(tool, '{"n":1}'), await context.callTool('double', { n: 1 })];
}
