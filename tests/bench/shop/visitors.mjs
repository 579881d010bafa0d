// Two ways to run a script at the start of a first visit to the shop, and get what it resolves.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { open } from '../../support/any-browser.mjs';
import { launch } from '../../support/browser.mjs';

/** Each visit gets a new profile. */
export async function inChromium(mode) {
  const browser = await launch(mode);
  return {
    async visit(url, script) {
      const page = await browser.newPage();
      await page.addInitScript(`globalThis.result = ${script}`);
      await page.goto(url);
      return page.evaluate('result').finally(() => page.close());
    },
    close: () => browser.close(),
  };
}

/** Stands before the shop, on a port of its own so that nothing is cached, and puts `script` in its pages. */
async function proxy(origin, script, onReport) {
  const server = createServer((request, response) => {
    if (request.url === '/report') return onReport(request, response);
    const relay = async (reply) => {
      if (!reply.headers['content-type']?.startsWith('text/html')) return reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      // The policy would refuse the script.
      for (const name of ['content-security-policy', 'content-length']) delete reply.headers[name];
      response.writeHead(reply.statusCode, reply.headers).end((await text(reply)).replace('<head>', () => `<head><script>${script}</script>`));
    };
    request.pipe(forward(origin + request.url, { method: request.method, headers: request.headers }, relay).on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** Firefox has no driver here, so one tab goes from visit to visit: it reports a result, and the reply is the next address. */
export function inFirefox() {
  const report = ".then((value) => fetch('/report', { method: 'POST', body: JSON.stringify(value) })).then((reply) => reply.text()).then((url) => location.replace(url))";
  const proxies = [];
  let reply, stop;
  return {
    async visit(url, script) {
      const { origin, pathname } = new URL(url);
      let resolve;
      const reported = new Promise((settle) => (resolve = settle));
      const server = await proxy(origin, script + report, (request, response) => resolve([request, response]));
      proxies.push(server);
      const address = `http://127.0.0.1:${server.address().port}${pathname}`;
      if (stop) reply.end(address);
      else stop = await open('firefox', address);
      const [request, response] = await reported;
      reply = response;
      return json(request);
    },
    async close() {
      await stop?.();
      for (const server of proxies) server.close().closeAllConnections();
    },
  };
}
