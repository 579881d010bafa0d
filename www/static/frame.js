// Runs first in the playground's frame, and shows there what would otherwise reach only the console.
{
  /** @param {string} message @param {Event} event */
  const report = (message, event) => {
    event.preventDefault();
    document.body.prepend(Object.assign(document.createElement('p'), { role: 'alert', className: 'mistake', textContent: message }));
  };
  addEventListener('error', (event) => report(`Line ${event.lineno}: ${event.error ?? event.message}`, event));
  addEventListener('unhandledrejection', (event) => report(String(event.reason), event));

  // This frame has no address of its own, so a submission would load the playground inside itself.
  addEventListener('submit', (event) => {
    const leaves = !event.defaultPrevented && /** @type {Element} */ (event.target).getAttribute('method') !== 'dialog';
    if (leaves) report('This form has nowhere to go. Call preventDefault() in its submit listener, then respondWith().', event);
  });
}
