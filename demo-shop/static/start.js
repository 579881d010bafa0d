// Starts the Yew app. The policy allows no inline script, so this is a file.
const APP = '/app/app.js';

async function start() {
  /** @type {{ default: () => Promise<unknown>, start: () => Promise<void> }} */
  const app = await import(APP);
  await app.default();
  await app.start();
}

/** @param {unknown} error */
function apologise(error) {
  const link = Object.assign(document.createElement('a'), { href: '/classic/', textContent: 'Use the classic shop' });
  const message = Object.assign(document.createElement('p'), { className: 'empty', role: 'alert' });
  message.append(`Comet Goods could not start (${error}).`, link);
  document.body.replaceChildren(message);
}

const started = start().catch(apologise);

// The app brings its own polyfill. Where the API is here already, this holds an agent's first look.
document.modelContext?.waitForToolsUntil?.(started);
