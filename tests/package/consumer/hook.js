import 'webmcp-wasm/auto';
import { createElement, StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { useWebMCP } from 'usewebmcp';

const inputSchema = { type: 'object', properties: { by: { type: 'number' } }, required: ['by'] };

function Counter() {
  const [count, setCount] = useState(0);
  useWebMCP({ name: 'count', description: 'Counts.', inputSchema, execute: ({ by }) => (setCount(count + by), { count: count + by }) });
  return createElement('output', null, count);
}

window.root = createRoot(document.body.appendChild(document.createElement('div')));
window.root.render(createElement(StrictMode, null, createElement(Counter)));
