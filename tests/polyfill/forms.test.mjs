// Forms, where we do better than Chromium 156 on purpose. The parity cases cover where we match it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inModes, testInPage } from '../support/browser.mjs';
import { SCRIPT_TAG } from '../support/site.mjs';

/* global context, form, call, data, listed, activated, log */
const KIT = `<script>
  context = document.modelContext;
  form = document.forms[0];
  log = [];
  data = (of = form) => [...new FormData(of)].map((entry) => entry.join('=')).join('&');
  call = (input, options) => context.callTool('f', input, options).catch((error) => error.name + ': ' + error.message);
  listed = async () => (await context.getTools()).find(({ name }) => name === 'f');
  activated = () => new Promise((resolve) => context.addEventListener('toolactivated', resolve, { once: true }));
  if (form) form.onsubmit = (event) => {
    event.preventDefault();
    log.push('submit ' + event.agentInvoked);
    if (event.agentInvoked) event.respondWith(window.answer?.() ?? data());
  };
</script>`;
const auto = (controls) => `<form toolname="f" tooldescription="d" toolautosubmit>${controls}</form>`;
const manual = (controls = '<input name="q"><button name="go" value="1">Go</button>') => `<form toolname="f" tooldescription="d">${controls}</form>`;

inModes('forms', ['polyfill'], (env) => {
  const check = (title, html, ...rest) => testInPage(env, SCRIPT_TAG + html + KIT, title, ...rest);

  check('numbers keep all their digits', auto('<input name="a" type="number" step="any"><input name="b">'),
    () => call({ a: 12345.67, b: 12345678901 }), 'a=12345.67&b=12345678901');

  check('checkboxes and radios are clicked if they change, and quiet if not',
    auto('<input type="checkbox" name="on" checked><input type="checkbox" name="off"><input type="radio" name="r" value="1" checked>'), async () => {
      for (const type of ['click', 'input', 'change']) form.addEventListener(type, ({ target }) => log.push(`${type} ${target.name}`));
      await call({ on: true, off: true, r: '1' });
      return log;
    }, ['click off', 'input off', 'change off', 'submit true']);

  check('a checkbox that the page refuses to change stops the submission', auto('<input type="checkbox" name="c" onclick="return false">'),
    async () => [await call({ c: true }), log], ['DataError: "c" was not accepted by the page', []]);

  check('removing the loser of a name leaves the winner, and a freed name goes to the next form', '', async () => {
    const controller = new AbortController();
    await context.registerTool({ name: 'f', description: 'script', execute() {} }, { signal: controller.signal });
    document.body.innerHTML = ['one', 'two', 'three'].map((text) => `<form toolname="f" tooldescription="${text}"></form>`).join('');
    const seen = [(await listed()).description];
    for (const step of [() => document.forms[0].remove(), () => controller.abort(), () => document.forms[0].remove()]) seen.push((step(), await listed()).description);
    return seen;
  }, ['script', 'script', 'two', 'three']);

  check('a parsed form keeps its name from a later script', auto(''),
    () => context.registerTool({ name: 'f', description: 'd', execute() {} }).catch((error) => error.name), 'InvalidStateError');

  check('options and label text refresh the schema, inside the form or outside',
    `<label for="s">Size</label>${auto('<select id="s" name="s"><option>S</select>')}`, async () => {
      const [seen, label] = [[], document.querySelector('label')];
      const steps = [
        () => {},
        () => form.s.add(new Option('M')),
        () => (form.s.options[0].firstChild.data = 'XS'),
        () => (label.firstChild.data = 'Fit'),
        () => label.remove(),
        () => document.body.append(label),
      ];
      for (const step of steps) {
        const { s } = (step(), await listed()).inputSchema.properties;
        seen.push(`${s.description} ${s.enum}`);
      }
      return seen;
    }, ['Size S', 'Size S,M', 'Size XS,M', 'Fit XS,M', 'undefined XS,M', 'Fit XS,M']);

  check('disabled options are left out and refused', auto('<select name="s"><option>a<option disabled>b<optgroup disabled><option>c</select>'),
    async () => [(await listed()).inputSchema.properties.s.enum, await call({ s: 'c' })], [['a'], 'DataError: "s" must be one of the values in its enum']);

  check('a nameless control, empty labels and step=any leave no trace',
    auto('<input><label for="a"></label><label for="a"> </label><input id="a" name="a"><input type="range" name="r" step="any">'),
    async () => (await listed()).inputSchema.properties, { a: { type: 'string' }, r: { type: 'number', minimum: 0, maximum: 100 } });

  check('nonsense for a range or a colour is refused', auto('<input type="range" name="r"><input type="color" name="c" value="#112233">'),
    async () => [await call({ r: 'loud' }), await call({ c: '#zzzzzz' }), data()],
    ['DataError: "r" must be a number, such as 1299.5', 'DataError: "c" must be a colour as #rrggbb', 'r=50&c=#112233']);

  check('a call outlives schema changes by its fill and its submit listener, and then removal', auto('<input name="q">'), () => {
    form.oninput = () => form.insertAdjacentHTML('beforeend', '<input name="more">');
    window.answer = async () => {
      form.q.disabled = true;
      await listed();
      form.reset();
      form.remove();
      await listed();
      return 'saved';
    };
    return call({ q: 'x' });
  }, 'saved');

  check('a control that an earlier change replaced is filled all the same', auto('<input name="country"><span><select name="region"><option>a<option>b</select></span>'), () => {
    form.country.onchange = () => (form.querySelector('span').innerHTML = '<select name="region"><option>z<option>b</select>');
    return call({ country: 'x', region: 'b' });
  }, 'country=x&region=b');

  check('a waiting call outlives a schema change and a failed validation', manual('<input name="q"><input name="mine" required><button></button>'), async () => {
    const [waiting, result] = [activated(), call({ q: 'x' })];
    await waiting;
    form.insertAdjacentHTML('beforeend', '<input name="extra">');
    await listed();
    form.requestSubmit();
    await listed();
    form.mine.value = 'y';
    form.requestSubmit();
    return result;
  }, 'q=x&mine=y&extra=');

  check('overlapping calls each get their own answer', auto('<input name="a"><input name="b">'), async () => {
    window.answer = () => new Promise((resolve) => setTimeout(resolve, 50 - 10 * form.a.value, data()));
    return Promise.all([1, 2, 3].map((n) => call({ a: n, b: n })));
  }, ['a=1&b=1', 'a=2&b=2', 'a=3&b=3']);

  check("a newer call ends a waiting one, a refused call does not, and a second submission is the person's", manual(), async () => {
    const [first, older] = [activated(), call({ q: 'old' })];
    await first;
    const refused = await call({ unknown: 1 });
    const [second, newer] = [activated(), call({ q: 'new' })];
    await second;
    form.requestSubmit();
    form.requestSubmit();
    return [refused, await older, await newer, log];
  }, ['DataError: "unknown" is not a parameter of this form', 'AbortError: A newer call took the form over', 'q=new', ['submit true', 'submit false']]);

  check('removing the form in mid-fill rejects', auto('<input name="a" oninput="form.remove()"><input name="b">'),
    () => call({ a: 1, b: 2 }), 'AbortError: The form was removed while it was being filled');

  check('aborting in mid-fill submits nothing', auto('<input name="a">'), async () => {
    const controller = new AbortController();
    form.oninput = () => queueMicrotask(() => controller.abort());
    const cancelled = new Promise((resolve) => (context.ontoolcancel = resolve));
    await Promise.all([call({ a: 1 }, { signal: controller.signal }), cancelled]);
    await listed();
    return log;
  }, []);

  check('a form that loses toolautosubmit in mid-fill waits for the person', auto('<input name="a"><button></button>'), async () => {
    form.oninput = () => form.removeAttribute('toolautosubmit');
    await Promise.race([activated(), call({ a: 1 })]);
    await listed();
    return log;
  }, []);

  check('a button that filling enables is focused, and both get their attributes for the time of the call',
    manual('<input name="q" oninput="go.disabled = false"><button name="go" disabled></button>'), async () => {
      const marked = () => [...document.querySelectorAll('[data-tool-form-active], [data-tool-submit-active]')].map((element) => element.localName);
      const [waiting, result] = [activated(), call({ q: 'x' })];
      await waiting;
      const during = [document.activeElement.name, marked(), [...log]];
      form.go.click();
      return [during, await result, marked()];
    }, [['go', ['form', 'button'], []], 'q=x', []]);

  check('toolactivated comes between fill and submit, and never for refused input', auto('<input name="q">'), async () => {
    context.ontoolactivated = () => log.push(`activated ${data()}`);
    await call({ q: null });
    await call({ q: 'x' });
    return log;
  }, ['activated q=x', 'submit true']);

  check('errors name the field and the rule, never a value',
    auto('<input type="password" name="pin" pattern="[0-9]+"><input type="email" name="mail" value="secret"><input type="date" name="day">'),
    async () => [await call({ day: 'secret' }), await call({ pin: 'secret' })],
    ['DataError: "day" must be a real date as YYYY-MM-DD', 'OperationError: "pin" must match its pattern; "mail" does not fit its type']);

  check('a page that submits as soon as a field changes is not submitted twice',
    auto('<select name="sort" onchange="form.requestSubmit()"><option>name<option>price</select>'), async () => [await call({ sort: 'price' }), log], ['sort=price', ['submit true']]);

  check('once there is a tool form, others are still found, however they come', auto('') + '<form id="plain" tooldescription="d"></form><p id="host"></p>',
    async () => {
      const names = async () => (await context.getTools()).map(({ name }) => name).join();
      const [markup, seen] = [(name) => `<form toolname="${name}" tooldescription="d"></form>`, [await names()]];
      const root = document.getElementById('host').attachShadow({ mode: 'open' });
      const detached = document.createElement('div');
      detached.setHTMLUnsafe(`<p><template shadowrootmode="open">${markup('parsed')}</template></p>`);
      for (const change of [
        () => document.getElementById('plain').setAttribute('toolname', 'named'),
        () => (root.innerHTML = markup('attached')),
        () => document.body.append(detached),
        () => document.body.appendChild(document.createElement('div')).insertAdjacentHTML('beforeend', markup('nested')),
        () => (root.firstChild.innerHTML = '<input name="q">'),
      ]) {
        change();
        seen.push(await names());
      }
      return [seen, Object.keys((await context.getTools())[0].inputSchema.properties)];
    },
    [['f', 'f,named', 'attached,f,named', 'attached,f,named,parsed', 'attached,f,named,nested,parsed', 'attached,f,named,nested,parsed'], ['q']]);

  check('forms in declarative shadow roots are tools', `<div><template shadowrootmode="open"><p><template shadowrootmode="open">${auto('<input name="deep">')}</template></p></template></div>`,
    async () => Object.keys((await listed()).inputSchema.properties), ['deep']);

  for (const [kind, html] of Object.entries({ 'submits itself': auto('<input name="q">'), waits: manual() })) {
    test(`in a sandbox without allow-forms, a form that ${kind} rejects`, async () => {
      const page = await env.show(`<iframe sandbox="allow-scripts allow-same-origin" src="${env.site.page(SCRIPT_TAG + html + KIT)}"></iframe>`);
      assert.match(await page.frames()[1].evaluate(() => call({ q: 'x' })), /^OperationError: .*sandbox/);
    });
  }
});

inModes('after a form navigates', ['polyfill', 'native'], (env) => {
  test("webmcp.jsonLd gives each of the next page's blocks that parses", async () => {
    const block = (text) => `<script type="application/ld+json">${text}</script>`;
    const next = env.site.page(`${SCRIPT_TAG}<script>early = webmcp.jsonLd()</script>${block('{"name":"Tea"}')}${block('{broken')}${block('')}
      <script>document.currentScript.previousElementSibling.textContent = '[1]'</script>`);
    const page = await env.show(`${SCRIPT_TAG}<form toolname="f" tooldescription="d" toolautosubmit action="${next}"><input name="q"></form>`);
    await page.waitForFunction(async () => (await document.modelContext.getTools()).length);
    await page.evaluate(() => void document.modelContext.callTool('f', { q: 'tea' }));
    await page.waitForURL(`${next}?q=tea`);
    assert.deepEqual(await page.evaluate('early'), [{ name: 'Tea' }, [1]]);
  });
});
