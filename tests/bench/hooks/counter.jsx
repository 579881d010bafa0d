// A counter with one tool, which `useAnyTool` offers.
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const inputSchema = { type: 'object', properties: { amount: { type: 'integer' } }, required: ['amount'] };

function Counter({ useAnyTool }) {
  const [count, setCount] = useState(0);
  useAnyTool({
    name: 'add',
    description: 'Add to the counter.',
    inputSchema,
    execute({ amount }) {
      setCount(count + amount);
      return { count: count + amount };
    },
  });
  return <button onClick={() => setCount(count + 1)}>{count}</button>;
}

export const start = (useAnyTool) => createRoot(document.getElementById('root')).render(<Counter useAnyTool={useAnyTool} />);
