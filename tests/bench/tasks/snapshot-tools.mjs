// The interface that agents use on a page with no tools: an accessibility snapshot, and click, type and select.
import { Failure } from '../../../npm/cli/dist/index.js';

const ref = { type: 'string', description: 'A ref from the latest snapshot' };
const text = { type: 'string' };

const ACTIONS = {
  click: { description: 'Click an element.', properties: { ref }, required: ['ref'], run: (element) => element.click() },
  type: {
    description: "Replace a field's text. With submit, press Enter too.",
    properties: { ref, text, submit: { type: 'boolean' } },
    required: ['ref', 'text'],
    async run(element, { text, submit }) {
      await element.fill(String(text));
      if (submit) await element.press('Enter');
    },
  },
  select: { description: 'Choose an option of a list box.', properties: { ref, option: text }, required: ['ref', 'option'], run: (element, { option }) => element.selectOption(option) },
};

export function snapshotTools(page) {
  let loading = 0;
  page.on('request', () => loading++);
  for (const event of ['requestfinished', 'requestfailed']) page.on(event, () => loading--);

  /** Waits for no fixed time, which would count against this interface: only until requests end and the page stops changing. */
  async function snapshot() {
    for (let previous; ; ) {
      const wasIdle = !loading;
      await page.evaluate(() => new Promise(requestAnimationFrame)).catch(() => {});
      const current = `URL: ${page.url()}\n${await page.ariaSnapshot({ mode: 'ai' })}`;
      if (current === previous && !loading) return current;
      previous = wasIdle ? current : undefined;
    }
  }

  return {
    snapshot,
    list: async () =>
      Object.entries(ACTIONS).map(([name, { description, properties, required }]) => ({
        name,
        description: `${description} Gives the new snapshot.`,
        inputSchema: { type: 'object', properties, required },
        annotations: {},
      })),
    async call(name, input) {
      if (!/^\w+$/.test(input.ref ?? '')) throw new Failure('Give a ref from the latest snapshot, such as "e7".');
      await ACTIONS[name].run(page.locator(`aria-ref=${input.ref}`), input).catch((error) => {
        throw new Failure(error.message.split('\n')[0]);
      });
      return { result: await snapshot(), isError: false };
    },
  };
}
