// What a fixture app and the tests share on the page. README.md has the contract.
const PROBE = { description: 'Give the value.', schema: '{"type":"object","properties":{}}', asks: false, on: true, value: 0 };

Object.assign(globalThis, {
  reset() {
    Object.assign(globalThis, { runs: [], changes: 0, onWork: () => {}, onEffect: () => {} });
  },
  show: (...probes) => globalThis.drive(JSON.stringify(probes.map((probe) => ({ ...PROBE, name: probe.id, ...probe })))),
  async work(value, input) {
    globalThis.runs.push(value);
    await globalThis.onWork(input);
    return value;
  },
  effect: (value) => void globalThis.onEffect(value),
  names: async () => (await document.modelContext.getTools()).map((tool) => tool.name),
  text: (id) => document.getElementById(id)?.textContent,
  async call(name, input = {}, options) {
    const tool = (await document.modelContext.getTools()).find((it) => it.name === name);
    return JSON.parse(await document.modelContext.executeTool(tool, input, options));
  },
});
globalThis.reset();
