// Starts the Yew app. The policy allows no inline script, so this is a file.
const APP = '/app/app.js';

import(APP)
  .then((/** @type {{ default: () => Promise<unknown> }} */ app) => app.default())
  .catch((/** @type {unknown} */ error) => {
    const link = Object.assign(document.createElement('a'), { href: '/classic/', textContent: 'use the classic shop' });
    const message = Object.assign(document.createElement('p'), { className: 'empty', role: 'alert' });
    message.append(`Comet Goods could not start (${error}). Reload the page, or `, link);
    document.body.replaceChildren(message);
  });
