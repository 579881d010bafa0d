// Runs in the page. Each export gives rows of a case's name and the microseconds per use of each side.
import { Validator as Theirs } from '/peer.js';

const closed = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required, additionalProperties: false });
const item = closed(
  {
    sku: { type: 'string', description: 'A product code.', maxLength: 40 },
    quantity: { type: 'integer', minimum: 1, maximum: 99 },
    size: { type: 'string', enum: ['S', 'M', 'L'] },
  },
  ['sku'],
);
const SCHEMAS = {
  item,
  order: closed({
    lines: { type: 'array', items: item, minItems: 1 },
    address: closed({ name: { type: 'string' }, street: { type: 'string' }, postcode: { type: 'string', pattern: '^[0-9]{5}$' } }),
    payment: { oneOf: [closed({ kind: { const: 'card' }, token: { type: 'string' } }), closed({ kind: { const: 'invoice' } })] },
  }),
  limited: closed({ text: { type: 'string', maxLength: 2e6 } }),
  text: closed({ text: { type: 'string' } }),
};
const line = (index) => ({ sku: `MUG-${index}`, quantity: (index % 99) + 1, size: 'M' });
const orderOf = (length) => ({
  lines: Array.from({ length }, (_, index) => line(index)),
  address: { name: 'Ada Lovelace', street: '12 Comet Way', postcode: '12345' },
  payment: { kind: 'invoice' },
});
const megabyteOf = (words) => ({ text: words.repeat(2 ** 20 / words.length) });
// A tool's input comes from JSON.parse, which lays out objects and strings in its own way.
const copy = (value) => JSON.parse(JSON.stringify(value));
const CASES = copy([
  ['3 fields', 'item', line(1)],
  ['3 fields, 2 of them wrong', 'item', { sku: 'MUG-1', quantity: 100, size: 'XL' }, false],
  ['An order of 5 lines', 'order', orderOf(5)],
  ['An order of 1,000 lines', 'order', orderOf(1000)],
  ['1 MB of text with a length limit', 'limited', megabyteOf('lorem ipsum ')],
  ['1 MB of prose with a length limit', 'limited', megabyteOf('The café’s “Comet” mug holds 350 ml, and keeps tea warm for an hour.\n')],
  ['1 MB of text with no rule', 'text', megabyteOf('lorem ipsum ')],
]);
const SMALL_CASES = CASES.slice(0, 2);

const [WARM_ROUNDS, ROUNDS, BATCH_MS] = [4, 9, 20];
const theirs = (schema) => new Theirs(schema, '2020-12', false);

async function loadApp() {
  const app = await import('/app/app.js');
  await app.default();
  return app;
}

/** The sides take turns, so that noise hits each alike. `prepare(count)` is not timed. */
async function race(sides, isValid, prepare = () => {}) {
  const [samples, counts] = [sides.map(() => []), sides.map(() => 1)];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [side, use] of sides.entries()) {
      prepare(counts[side]);
      const start = performance.now();
      for (let count = counts[side]; count > 0; count--) {
        const verdict = use();
        if ((typeof verdict === 'boolean' ? verdict : await verdict) !== isValid) throw new Error('A verdict was wrong');
      }
      const elapsed = performance.now() - start;
      if (round >= WARM_ROUNDS) samples[side].push((elapsed * 1000) / counts[side]);
      counts[side] = Math.ceil(counts[side] * Math.min(30, BATCH_MS / elapsed));
    }
  }
  return samples;
}

async function rows(time, cases = CASES) {
  const all = [];
  for (const [name, type, input, isValid = true] of cases) all.push([name, await time(type, input, isValid)]);
  return all;
}

/** A schema that costs as much to hand over, and has nothing to apply but the one rule that an invalid input needs. */
const hollow = (schema, isValid = true) => (isValid ? { default: schema } : { default: schema, maxProperties: 0 });

/** With `isHollow`, our side only hands the input to wasm and the verdict back, for the small cases. */
export async function repeated(isHollow = false) {
  const { Validator: Ours } = await loadApp();
  return rows((type, input, isValid) => {
    const [ours, peer] = [new Ours(isHollow ? hollow(SCHEMAS[type], isValid) : SCHEMAS[type]), theirs(copy(SCHEMAS[type]))];
    return race([() => !ours.check(input), () => peer.validate(input).valid], isValid);
  }, isHollow ? SMALL_CASES : CASES);
}

export async function first(isHollow = false) {
  const { Validator: Ours } = await loadApp();
  return rows((type, input, isValid) => {
    let copies;
    const ours = () => {
      const checker = new Ours(isHollow ? hollow(copies.pop(), isValid) : copies.pop());
      const problems = checker.check(input);
      checker.free();
      return !problems;
    };
    // The peer marks a schema that it has seen, so a first use needs a new copy.
    const prepare = (length) => (copies = Array.from({ length }, () => copy(SCHEMAS[type])));
    return race([ours, () => theirs(copies.pop()).validate(input).valid], isValid, prepare);
  }, isHollow ? SMALL_CASES : CASES);
}

/** The very first check on a page, with no code warm on either side. */
export async function cold(isHollow) {
  const { Validator: Ours } = await loadApp();
  const [input, schema] = [orderOf(5), isHollow ? hollow(SCHEMAS.order) : SCHEMAS.order];
  return [() => new Ours(schema).check(input), () => theirs(SCHEMAS.order).validate(input)].map((use) => {
    const start = performance.now();
    use();
    return (performance.now() - start) * 1000;
  });
}

/** Whole calls through `interfaces`, and last through `registerTool` with the peer checking. */
export async function calls(interfaces) {
  const context = document.modelContext;
  if (interfaces.includes('rust')) (await loadApp()).registerTimed();
  for (const [type, inputSchema] of Object.entries(SCHEMAS)) {
    const [tool, peer] = [{ description: 'Timed.', inputSchema }, theirs(copy(inputSchema))];
    await globalThis.webmcp.register({ ...tool, name: `javascript_${type}`, execute: () => true });
    await context.registerTool({ ...tool, name: `peer_${type}`, execute: (input) => peer.validate(input).valid });
  }
  const listed = await context.getTools();
  return rows((type, input, isValid) => {
    const tools = [...interfaces, 'peer'].map((side) => listed.find(({ name }) => name === `${side}_${type}`));
    return race(tools.map((tool) => async () => (await context.executeTool(tool, input)) === 'true'), isValid);
  });
}
