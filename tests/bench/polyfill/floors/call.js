// The least that a call can cost as the draft has it: one task to run the tool, and a later one to settle the caller.
const { port1, port2 } = new MessageChannel();
const tasks = [];
port1.onmessage = () => tasks.shift()();
const nextTask = () => new Promise((resolve) => (tasks.push(resolve), port2.postMessage(0)));
const tools = [];
document.modelContext = {
  registerTool: async (tool) => void tools.push(tool),
  getTools: async () => tools,
  async executeTool(tool, input) {
    const text = JSON.stringify(input);
    await nextTask();
    const result = JSON.stringify(await tool.execute(JSON.parse(text), { signal: new AbortController().signal }));
    await nextTask();
    return result;
  },
};
