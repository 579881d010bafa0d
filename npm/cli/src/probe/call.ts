// One call of a tool.
import type { Probe } from '../page/probe.js';
import { takeQuestions, watchForQuestions } from './asking.js';
import { running, type Call } from './running.js';
import { context } from './scope.js';
import { documentOf, namedTools } from './tools.js';

export const call: Probe['call'] = async (id, name, input, { takesQuestions, isRelayed }) => {
  const call: Call = { name, controller: new AbortController(), isRelayed };
  running.set(id, call);
  let stops: (() => void)[] = [];
  try {
    const tool = (await namedTools()).get(name);
    if (!tool) return { error: 'The page has just withdrawn it.' };
    stops = watchForQuestions(id, call, tool);
    call.askedIn = takesQuestions ? documentOf(tool) : undefined;
    if (call.askedIn) takeQuestions(call.askedIn);
    const { signal } = call.controller;
    // Where input is a required argument, as up to Chrome 153, it is text.
    return { text: await context().executeTool(tool, context().executeTool.length > 1 ? input : JSON.parse(input), { signal }) };
  } catch (error) {
    return { error: String((error as Error | undefined)?.message || error) };
  } finally {
    running.delete(id);
    for (const stop of stops) stop();
  }
};

export const cancel: Probe['cancel'] = (id) => running.get(id)?.controller.abort();
