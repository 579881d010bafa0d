import 'webmcp-wasm/auto';
import { register } from 'webmcp-wasm';

const list = document.querySelector('ul');

register({
  name: 'add_todo',
  description: 'Add an item to the to-do list.',
  inputSchema: {
    type: 'object',
    properties: { text: { type: 'string', maxLength: 80 } },
    required: ['text'],
  },
  /** @param {{ text: string }} input */
  execute({ text }) {
    list.appendChild(document.createElement('li')).textContent = text;
    return { todos: list.children.length };
  },
});
