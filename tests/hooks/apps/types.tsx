import { createOffer, type ToolState } from 'webmcp-wasm';
import { useTool, useTools } from 'webmcp-wasm/react';
import { Agent } from 'webmcp-wasm/testing';
import * as z from 'zod';

const inputSchema = z.object({ text: z.string(), times: z.number().default(1) });
const repeat = { name: 'repeat', description: 'Repeat.', inputSchema };

export function Tools({ isOn }: { isOn: boolean }) {
  const state: ToolState = useTool(isOn ? { ...repeat, execute: ({ text, times }) => text.repeat(times) } : null);
  useTool({ ...repeat, confirm: ({ text }) => ({ title: text, value: text.length }), execute: (_, { prepared }) => prepared.toFixed() });
  useTool({ ...repeat, inputSchema: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] }, execute: ({ n }) => n.toFixed() });
  useTool(null);
  // @ts-expect-error the schema has no such field
  useTool({ ...repeat, execute: ({ count }) => count });
  // @ts-expect-error the text is no number
  createOffer().set({ ...repeat, execute: ({ text }) => text.toFixed() });
  return <p title={state.lastError?.code}>{useTools().map((tool) => tool.name)}</p>;
}

await Agent.approved().call({ ...repeat, execute: ({ text }) => text.length }, { text: 'a' });
