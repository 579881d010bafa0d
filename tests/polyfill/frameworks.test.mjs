// Controlled inputs in real frameworks end up with the state that the agent asked for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { buildExample } from '../support/apps.mjs';
import { inModes } from '../support/browser.mjs';
import { SCRIPT_TAG, serve } from '../support/site.mjs';

const REACT_FORM = `
  import { useState } from 'react';
  import { createRoot } from 'react-dom/client';

  function OrderForm() {
    const [order, setOrder] = useState({ note: '', gift: false, size: 's' });
    // Spreading the rendered state loses an edit unless React renders between two of them.
    const edit = (key, read) => ({ target }) => setOrder({ ...order, [key]: target[read] });
    const answer = (event) => {
      event.preventDefault();
      event.nativeEvent.respondWith([order.note, order.gift, order.size].join(' '));
    };
    return <form toolname="order" tooldescription="Order a shirt." toolautosubmit="" onSubmit={answer}>
      <input name="note" value={order.note} onChange={edit('note', 'value')} />
      <input type="checkbox" name="gift" checked={order.gift} onChange={edit('gift', 'checked')} />
      {['s', 'l'].map((size) => <input key={size} type="radio" name="size" value={size} checked={order.size === size} onChange={edit('size', 'value')} />)}
    </form>;
  }
  createRoot(document.getElementById('app')).render(<OrderForm />);`;

async function assertControlled(page) {
  await page.waitForSelector('form');
  const order = (input) => page.evaluate(async (input) => [await document.modelContext.callTool('order', input), [...new FormData(document.forms[0]).values()].join()], input);
  assert.deepEqual(await order({ note: 'hi', gift: true, size: 'l' }), ['hi true l', 'hi,on,l']);
  assert.deepEqual(await order({ size: 's', gift: true }), ['hi true s', 'hi,on,s']);
  assert.deepEqual(await order({ gift: false, note: '' }), [' false s', ',s']);
  assert.deepEqual(page.problems, []);
}

inModes('controlled forms', ['polyfill'], (env) => {
  test('in React', async () => {
    const stdin = { contents: REACT_FORM, loader: 'jsx', resolveDir: import.meta.dirname };
    const { outputFiles } = await build({ stdin, jsx: 'automatic', bundle: true, write: false });
    await assertControlled(await env.show(`${SCRIPT_TAG}<div id="app"></div><script src="${env.site.file('/react.js', outputFiles[0].text)}"></script>`));
  });

  test('in Yew, which links the polyfill and has no script tag', async (t) => {
    const site = await serve({ app: buildExample('webmcp-wasm-polyfill', 'yew_form', '--quick') });
    t.after(site.close);
    await assertControlled(await env.open(site.page('<body><script type="module">import start from "/app/app.js"; start();</script>')));
  });
});
