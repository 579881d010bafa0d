// Seeded random sequences of operations end the same on the polyfill as on native Chromium.
// They keep clear of docs/differences.md: tools are called fresh from a listing, and results are objects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, open, skipReason } from '../support/browser.mjs';
import { seeded } from '../support/random.mjs';
import { SCRIPT_TAG, serve } from '../support/site.mjs';

const SEQUENCES = 60;
const NAMES = ['a', 'b', 'B', 'c.1', '__proto__', 'not valid'];

function generate(random) {
  const step = () => ({
    op: random.pick(['register', 'register', 'register', 'abort', 'list', 'call', 'call', 'settle']),
    name: random.pick(NAMES),
    signal: random.below(4),
    behaviour: random.pick(['returns', 'returns', 'throws', 'hangs', 'unregisters', 'registers']),
    reentry: random.pick([null, null, null, 'getter', 'toJSON']),
    description: random.chance(0.95) ? `d${random.below(100)}` : '',
  });
  return Array.from({ length: 40 }, step);
}

async function play(steps) {
  const context = document.modelContext;
  const [pending, events, controllers, all] = [[], { toolchange: 0, toolactivated: 0, toolcancel: 0 }, [], new AbortController()];
  const note = (label, promise) => pending.push(promise.then((value) => [label, value ?? null], (error) => [label, error.name.replace('OperationError', 'UnknownError')]));
  const signalOf = (index) => AbortSignal.any([(controllers[index] ??= new AbortController()).signal, all.signal]);
  const abort = (index) => (controllers[index]?.abort(), (controllers[index] = undefined));
  const list = () => context.getTools().then((tools) => tools.map(({ name, description }) => `${name} ${description}`));
  // Native has no way to say that it is idle, but answers in order.
  const settle = async () => {
    for (let seen; seen !== pending.length; await list()) await Promise.all(pending.slice(0, (seen = pending.length)));
    await list();
  };
  await list();
  for (const type in events) context.addEventListener(type, () => (events[type] += 1), { signal: all.signal });

  let started;
  function register({ name, description, signal, behaviour, reentry }) {
    const nested = () => register({ name: 'nested', description: name, signal, behaviour: 'returns' });
    const execute = (input) => {
      started();
      if (behaviour === 'throws') throw new Error('private');
      if (behaviour === 'unregisters') abort(signal);
      if (behaviour === 'registers') nested();
      return behaviour === 'hangs' ? new Promise(() => {}) : { input, description };
    };
    const tool = { name, description, execute, title: behaviour, get annotations() { return void (reentry === 'getter' && nested()); } };
    note(`register ${name}`, context.registerTool(tool, { signal: signalOf(signal) }));
  }

  for (const step of steps) {
    if (step.op === 'register') register(step);
    if (step.op === 'abort') abort(step.signal);
    if (step.op === 'list') note('list', list());
    if (step.op === 'settle' || step.op === 'call') await settle();
    const tool = step.op === 'call' && (await context.getTools()).find(({ name }) => name === step.name);
    if (!tool) continue;
    const [call, running] = [new AbortController(), new Promise((resolve) => (started = resolve))];
    note(`call ${step.name}`, context.executeTool(tool, { toJSON: () => (step.reentry === 'toJSON' && note('inner list', list()), { n: step.signal }) }, call));
    await running;
    if (tool.title === 'hangs') call.abort();
    await settle();
  }
  await settle();
  const seen = { outcomes: await Promise.all(pending), events: { ...events } };
  all.abort();
  await settle();
  return seen;
}

test(`${SEQUENCES} random sequences of operations end as they do on native`, { skip: skipReason('native') }, async (t) => {
  const random = seeded(Number(process.env.SEED ?? 1));
  const site = await serve();
  const browsers = [await launch('native'), await launch('polyfill')];
  t.after(() => Promise.all([site.close(), ...browsers.map((browser) => browser.close())]));
  const [native, ours] = [await open(browsers[0], site.page('')), await open(browsers[1], site.page(SCRIPT_TAG))];
  let calls = 0;
  for (let sequence = 0; sequence < SEQUENCES; sequence += 1) {
    const steps = generate(random);
    const expected = await native.evaluate(play, steps);
    assert.deepEqual(await ours.evaluate(play, steps), expected);
    calls += expected.events.toolactivated;
  }
  assert.ok(calls > SEQUENCES);
});
