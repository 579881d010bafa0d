// Runs before the visitor's code in the playground's frame, and shows what would otherwise reach only the console, or nobody.
{
  /** In a narrow window the frame may be far from the button that was just pressed. */
  const reveal = () => frameElement?.scrollIntoView({ block: 'nearest' });

  /** @param {string} message */
  const report = (message) => {
    const mistake = Object.assign(document.createElement('p'), { role: 'alert', className: 'mistake', textContent: message });
    document.querySelectorAll('.mistake').forEach((earlier) => earlier.textContent === message && earlier.remove());
    document.body.prepend(mistake);
    scrollTo(0, 0);
    reveal();
    frameElement?.dispatchEvent(new Event('mistake'));
  };

  /** @param {unknown} error */
  const located = (error) => {
    const line = error instanceof Error && error.stack?.match(/about:srcdoc:(\d+)/)?.[1];
    return line ? `Line ${line}: ${error}` : String(error);
  };

  /** @param {Event} event @param {string} message */
  const stop = (event, message) => {
    event.preventDefault();
    report(message);
  };

  addEventListener('error', (event) => stop(event, `Line ${event.lineno}: ${event.error ?? event.message}`));
  addEventListener('unhandledrejection', (event) => stop(event, located(event.reason)));

  // This frame has no address of its own, so a link or a submission would load the playground inside itself.
  addEventListener('submit', (event) => {
    const leaves = !event.defaultPrevented && /** @type {Element} */ (event.target).getAttribute('method') !== 'dialog';
    if (leaves) stop(event, 'This form has nowhere to go. Call preventDefault() in its submit listener, then respondWith().');
  });
  addEventListener('click', (event) => {
    const link = /** @type {Element} */ (event.target).closest?.('a[href]:not([target=_blank], [download], [href^="javascript:"])');
    const href = link?.getAttribute('href');
    if (typeof href !== 'string' || event.defaultPrevented) return;
    if (!href.startsWith('#')) return stop(event, `The link to “${href}” has nowhere to go: the playground has only this page.`);
    event.preventDefault();
    (document.getElementById(href.slice(1)) ?? document.body).scrollIntoView({ block: 'nearest' });
  });

  addEventListener('DOMContentLoaded', () => {
    const end = document.querySelector('meta[name=end-of-code]');
    const open = document.body.querySelector(':is(script, style, textarea, template):last-child');
    if (!end) report(`The code ends inside ${open ? `a <${open.localName}>, a comment or a tag` : 'a comment or a tag'}. Close it${open ? `, as with </${open.localName}>` : ''}.`);
    end?.remove();
  });

  // A call that waits for the person: the SDK's question, or a form to submit.
  new MutationObserver(() => document.querySelector('[data-webmcp-confirm]') && reveal()).observe(document, { childList: true, subtree: true });
  const context = document.modelContext;
  context?.addEventListener('toolactivated', (event) => {
    const name = CSS.escape(Reflect.get(event, 'toolName'));
    if (document.querySelector(`form[toolname="${name}"]:not([toolautosubmit])`)) reveal();
  });

  // The inspector shows what a tool threw, and this adds its line in the editor.
  if (context) {
    const register = context.registerTool.bind(context);
    context.registerTool = (/** @type {any} */ tool, /** @type {any} */ options) => {
      if (typeof tool?.execute !== 'function') return register(tool, options);
      const execute = async (/** @type {unknown[]} */ ...call) => {
        try {
          return await tool.execute(...call);
        } catch (error) {
          report(located(error));
          throw error;
        }
      };
      return register({ ...tool, execute }, options);
    };
  }
}
