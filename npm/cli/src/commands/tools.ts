import { withPage, type BrowserOptions } from '../browser/with-page.js';
import { print } from '../terminal.js';
import { adviceOn } from './advice.js';
import { toolTable } from './table.js';

export async function tools(url: string, options: BrowserOptions & { json?: boolean }): Promise<void> {
  await withPage(url, options, async (page) => {
    const listed = await page.list();
    if (options.json) print(JSON.stringify(listed.map((tool) => ({ ...tool, advice: adviceOn(tool) })), null, 2));
    else print(listed.length ? toolTable(listed, process.stdout.columns || undefined) : 'The page has no WebMCP tools.');
  });
}
