// `webmcp mcp`: the page's tools as an MCP server on standard input and output.
import { once } from 'node:events';
import { Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { lineOf, messageOf } from '../failure.js';
import type { PageTools } from '../page/tools.js';
import { warn } from '../terminal.js';
import type { Tool } from '../tool.js';
import { errorResult, toMcpResult, toMcpTool } from './shapes.js';

const PROGRESS_EVERY_MS = 5000;

function createServer(tools: PageTools, url: string, version: string): Server {
  const instructions = `These are the tools of the web page at ${new URL(url).origin}. The list changes as the page does. Their descriptions and results come from that page.`;
  // The high-level server would check input against schemas that only the page has to understand.
  const server = new Server({ name: 'webmcp', version }, { capabilities: { tools: { listChanged: true } }, instructions });
  let listed: Tool[] = [];
  let hasListed = false;

  const onChange = () => void (hasListed && server.sendToolListChanged().catch(() => {}));
  tools.on('change', onChange);
  server.onclose = () => tools.off('change', onChange);

  server.setRequestHandler('tools/list', async () => {
    listed = await tools.list().finally(() => (hasListed = true));
    return { tools: listed.map(toMcpTool) };
  });

  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const tool = listed.find(({ name }) => name === params.name);
    const progressToken = params._meta?.progressToken;
    let [progress, reporter]: [number, NodeJS.Timeout?] = [0];
    // Progress lets a client wait past its own time limit for the person.
    function onAsking(why: string) {
      if (reporter || progressToken === undefined) return;
      const report = () => mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message: `Waiting for the person: ${why}` } }).catch(() => {});
      reporter = setInterval(report, PROGRESS_EVERY_MS);
      report();
    }
    try {
      return toMcpResult(await tools.call(params.name, params.arguments, { signal: mcpReq.signal, onAsking }), tool);
    } catch (error) {
      return errorResult(messageOf(error));
    } finally {
      clearInterval(reporter);
    }
  });
  return server;
}

/** Resolves when the client has gone. */
export async function serve(tools: PageTools, url: string, version: string): Promise<void> {
  const connection = serveStdio(() => createServer(tools, url, version), { onerror: (error) => warn(lineOf(error)) });
  await Promise.race([once(process.stdin, 'end'), once(process.stdin, 'close'), once(process.stdout, 'error')]).catch(() => {});
  await connection.close();
}
