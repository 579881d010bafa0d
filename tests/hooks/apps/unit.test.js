// Runs in Vitest, with jsdom, with happy-dom and with no DOM at all.
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { configure, onCall, register } from 'webmcp-wasm';
import { Agent } from 'webmcp-wasm/testing';
import * as z from 'zod';

const pay = (execute = ({ cents }) => ({ paid: cents })) => ({
  name: 'pay',
  description: 'Pay an amount.',
  inputSchema: z.object({ cents: z.int().max(900).default(100) }),
  confirm: true,
  execute,
});

const consoles = ['error', 'warn'].map((method) => vi.spyOn(console, method));
afterEach(() => {
  vi.useRealTimers();
  expect(consoles.flatMap((spy) => spy.mock.calls)).toEqual([]);
});

async function registered(tool) {
  const life = new AbortController();
  onTestFinished(() => life.abort());
  await register(tool, { signal: life.signal });
  return tool.name;
}

const WAYS = { 'as a definition': (tool) => tool, ...(globalThis.document && { 'by its name': registered }) };

describe.each(Object.entries(WAYS))('a tool called %s', (_, target) => {
  test('runs after a yes, on the input that was shown', async () => {
    const agent = Agent.approved();
    expect(await agent.call(await target(pay()))).toEqual({ paid: 100 });
    expect(agent.questions).toMatchObject([{ tool: 'pay', title: 'Allow “pay”?', details: [['cents', '100']] }]);
  });

  test('does not run after a no, or on bad input', async () => {
    const execute = vi.fn();
    const tool = await target(pay(execute));
    await expect(Agent.declined().call(tool)).rejects.toMatchObject({ code: 'declined' });
    await expect(Agent.approved().call(tool, { cents: 901 })).rejects.toMatchObject({ code: 'invalid_input', message: expect.stringMatching(/^cents: /) });
    expect(execute).not.toHaveBeenCalled();
  });

  test('is checked by a JSON Schema, and gives JSON', async () => {
    const inputSchema = { type: 'object', properties: { day: { type: 'integer' } }, required: ['day'] };
    const tool = await target({ name: 'date', description: 'Give a date.', inputSchema, execute: ({ day }) => new Date(Date.UTC(2000, 0, day)) });
    expect(await Agent.approved().call(tool, { day: 2 })).toBe('2000-01-02T00:00:00.000Z');
    await expect(Agent.approved().call(tool)).rejects.toMatchObject({ code: 'invalid_input' });
  });

  test('asks each agent’s own person', async () => {
    const tool = await target(pay());
    const outcomes = await Promise.allSettled([Agent.declined().call(tool), Agent.approved().call(tool), Agent.declined().call(tool)]);
    expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'rejected']);
  });

  test('is cancelled, in mid-run and from then on', async () => {
    const agent = Agent.approved();
    const tool = await target(pay(() => new Promise(() => agent.cancel())));
    await expect(agent.call(tool)).rejects.toMatchObject({ code: expect.stringMatching(/cancelled|interrupted/) });
    await expect(agent.call(tool)).rejects.toMatchObject({ code: 'cancelled' });
    expect(agent.questions).toHaveLength(1);
  });

  test('needs no real timers', async () => {
    vi.useFakeTimers();
    expect(await Agent.approved().call(await target(pay()), { cents: 5 })).toEqual({ paid: 5 });
  });
});

describe.runIf(globalThis.document)('the page', () => {
  test('has the standard API, the log and the dialog’s wording', async () => {
    const [agent, heard, changed] = [Agent.approved(), vi.fn(), vi.fn()];
    await configure({ dialog: { yes: 'Ja' } });
    onTestFinished(await onCall(heard));
    document.modelContext.addEventListener('toolchange', changed);
    await agent.call(await registered(pay()));
    expect((await agent.tools()).map(({ name }) => name)).toEqual(['pay']);
    expect(changed).toHaveBeenCalled();
    expect(heard.mock.calls).toMatchObject([[{ tool: 'pay', outcome: 'ok' }]]);
    expect(agent.questions[0].yes).toBe('Ja');
  });

  test('lists a form as a tool', async () => {
    document.body.innerHTML = '<form toolname="search" tooldescription="Search." toolautosubmit><input name="query"></form>';
    onTestFinished(() => document.body.replaceChildren());
    expect(await Agent.approved().tools()).toMatchObject([{ name: 'search', inputSchema: { properties: { query: { type: 'string' } } } }]);
  });
});
