import { withPage, type BrowserOptions } from '../browser/with-page.js';

export async function mcp(url: string, version: string, options: BrowserOptions): Promise<void> {
  // The MCP library loads while the browser starts.
  const loading = import('../mcp/server.js');
  await withPage(url, options, async (page) => (await loading).serve(page, url, version));
}
