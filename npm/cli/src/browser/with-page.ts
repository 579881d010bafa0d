// Gives a command one page in a browser of its own, and sees that the browser ends.
import { Failure, lineOf } from '../failure.js';
import { isSecure, originOf } from '../origins.js';
import { CLOSED, PageTools } from '../page/tools.js';
import { warn } from '../terminal.js';
import { fence } from './fence.js';
import { launch, type LaunchOptions } from './launch.js';

export interface BrowserOptions extends LaunchOptions {
  inject: boolean;
  allowOrigin?: string[];
  /** In seconds. */
  timeout: number;
}

/** Opens `url`, hands its tools to `use`, and closes the browser however that ends. */
export async function withPage<T>(url: string, options: BrowserOptions, use: (tools: PageTools) => Promise<T>): Promise<T> {
  const origins = [url, ...(options.allowOrigin ?? [])].map(originOf);
  const timeout = options.timeout * 1000;
  const { context, visible } = await launch(options);
  // Playwright closes the browser on these, but would leave this process running.
  for (const signal of ['SIGTERM', 'SIGHUP']) process.once(signal, () => context.close().finally(() => process.exit(1)));
  try {
    const page = context.pages()[0] ?? (await context.newPage());
    // A popup's dialogs are not ours to dismiss either.
    context.on('dialog', () => {});
    page.on('close', () => context.close().catch(() => {}));
    let refusal: string | undefined;
    let isOpen = false;
    await fence(context.browser()!, origins, (origin) => {
      refusal = `${origin} is not an allowed origin. To go there, add --allow-origin ${origin}`;
      if (isOpen) warn(refusal);
    });
    const tools = await PageTools.connect(page, { inject: options.inject, unattended: !visible, origins, timeout });
    const response = await page.goto(url, { waitUntil: 'commit' }).catch((error) => {
      if (page.isClosed()) throw new Failure(CLOSED);
      throw new Failure(refusal ? `${url} redirects, and ${refusal}` : `Cannot open ${url}: ${lineOf(error).replace(/ at http\S+$/, '')}`);
    });
    isOpen = true;
    if (!isSecure(page.url())) throw new Failure(`${url} cannot have tools: WebMCP needs HTTPS or localhost.`);
    // Some sites serve a working app, or their login page, with an error status.
    if (response && response.status() >= 400 && !(await tools.list()).length) throw new Failure(`Cannot open ${url}: the server answered ${response.status()}.`);
    return await use(tools);
  } finally {
    await context.close();
  }
}
