import 'webmcp-wasm/auto';
import { register } from 'webmcp-wasm';

const inputSchema = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] };

// One call through each of the engine, the SDK and the forms.
async function main() {
  const context = document.modelContext;
  await register({ name: 'double', description: 'Doubles a number.', inputSchema, execute: ({ n }) => ({ n: n * 2 }) });
  const tools = await context.getTools();
  return [tools.map(({ name }) => name), await context.callTool('double', { n: 2 }), (await context.callTool('double', {})).code];
}

window.result = main();
