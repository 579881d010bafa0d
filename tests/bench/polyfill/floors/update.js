// The least that watching for forms can cost a script: an observer that ignores what it is told.
new MutationObserver(() => {}).observe(document, { subtree: true, childList: true });
document.modelContext = { getTools: async () => document.forms };
