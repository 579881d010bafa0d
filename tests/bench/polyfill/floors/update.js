// The least that watching for forms can cost a script: one observer, and one question for each node that comes or goes.
const PARTS = 'form,label,input,select,textarea';
const mayMatter = (node) => node.matches?.(PARTS) || node.querySelector?.(PARTS);
const look = ({ addedNodes, removedNodes }) => [].some.call(addedNodes, mayMatter) || [].some.call(removedNodes, mayMatter);
new MutationObserver((records) => records.some(look)).observe(document, { subtree: true, childList: true });
document.modelContext = { getTools: async () => document.forms };
