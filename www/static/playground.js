const root = /** @type {HTMLElement} */ (document.querySelector('#playground'));

try {
  /** @type {{ default: () => Promise<unknown>, start: (root: Element) => void }} */
  const app = await import(new URL('../playground/app.js', import.meta.url).href);
  await app.default();
  app.start(root);
} catch (error) {
  root.replaceChildren(Object.assign(document.createElement('p'), { role: 'alert', textContent: `The playground could not start (${error}).` }));
}

export {};
