// A stand-in for a model: a chat completions endpoint on a test's own server.
import { json } from 'node:stream/consumers';

let endpoints = 0;

export const calling = (...calls) => ({
  role: 'assistant',
  content: null,
  tool_calls: calls.map(([name, input = {}], index) => ({ id: `call-${index}`, type: 'function', function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) } })),
});

/** `reply(request, turn)` gives a message, a text to end with, or an HTTP status. `requests` collects what was sent. */
export function scriptedEndpoint(site, reply) {
  const [path, requests] = [`/model-${endpoints++}/v1`, []];
  site.routes.set(`${path}/chat/completions`, async (request, response) => {
    requests.push({ ...(await json(request)), headers: request.headers });
    const answer = await reply(requests.at(-1), requests.length - 1);
    const message = typeof answer === 'string' ? { role: 'assistant', content: answer } : answer;
    const [status, body] = typeof answer === 'number' ? [answer, { error: { message: 'Not for you.' } }] : [200, { choices: [{ message }] }];
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  return { requests, url: site.origin + path, flags: ['--model', 'scripted', '--base-url', site.origin + path] };
}
