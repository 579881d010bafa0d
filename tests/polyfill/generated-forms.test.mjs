// Seeded random forms get the same schema from us as from native Chromium.
// The generator avoids what Chromium gets wrong: disabled options, nameless controls, empty labels and step=any on a range.
// It also keeps image buttons inside their form (see docs/differences.md).
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { launch, open, skipReason } from '../support/browser.mjs';
import { seeded } from '../support/random.mjs';
import { SCRIPT_TAG, serve } from '../support/site.mjs';

const FORMS = 600;
const TYPES = 'text search tel url email password hidden number number number range range date time time datetime-local month week color checkbox checkbox CheckBox radio radio Radio file submit image button NUMBER bogus'.split(' ');
const NAMES = ['a', 'b', 'c', 'd', 'e', 'A', ' a ', '\u3000b', '\u00a0c', 'x[0][id]', '__proto__', 'elements', 'getAttribute', 'größe', '7', 'q&quot;'];
const NUMBERS = ['0', '1', '2', '-6', '.5', '0.01', '19.99', '0.3', '0.1', '1E3', '1e-3', '59', '60', '0.0004', '0.9996', '200', ' 1', '+1', '5.', '5px', '1,5', '1e400', '', '-0'];
const TEXTS = ['Size', ' Two  words ', '\n\tLine\nbreak ', '\u00a0kept\u00a0', '\u2028cut\u3000', 'a &amp; &quot;b&quot;', '日本語😀', 'back\\slash'];
const PATTERNS = ['[0-9]{2}', '(', '[a-z-]+', '[\\p{L}--[a-z]]', '', 'a|b'];

function generate(random, index) {
  let ids = 0;
  const maybe = (probability, name, values) => (random.chance(probability) ? ` ${name}="${values ? random.pick(values) : ''}"` : '');
  const some = (most, make) => Array.from({ length: random.below(most + 1) }, make).join('');
  const described = () => maybe(0.25, 'toolparamdescription', [...TEXTS, '']);
  const common = (name) => ` name="${name}"${maybe(0.25, 'required')}${maybe(0.08, 'disabled')}${maybe(0.1, 'readonly')}${described()}${maybe(0.2, 'aria-description', [...TEXTS, ''])}`;
  const option = () => `<option${maybe(0.6, 'value', [...TEXTS, ''])}${maybe(0.1, 'label', TEXTS)}>${random.pick([...TEXTS, ''])}</option>`;
  const input = (name, type) => (id) =>
    `<input${id} type="${type}"${common(name)}${['min', 'max', 'value'].map((key) => maybe(0.4, key, NUMBERS)).join('')}` +
    `${maybe(0.5, 'step', type === 'range' ? NUMBERS : [...NUMBERS, 'any', 'ANY'])}${maybe(0.2, 'pattern', PATTERNS)}>`;

  function labelled(control) {
    const id = `c${index}-${ids++}`;
    const label = () => `<label for="${id}">${random.pick(TEXTS)}${random.pick(['', '<b>bold</b>', '<span hidden>unseen</span>', '<meter>1</meter>', '<!-- note -->'])}</label>`;
    return random.chance(0.3) ? `<label>${random.pick(TEXTS)}${control('')}${random.pick(TEXTS)}</label>` : some(1, label) + control(` id="${id}"`) + some(1, label);
  }

  function part(depth) {
    const name = random.pick(NAMES);
    const roll = random.below(20);
    if (roll < 10) return labelled(input(name, random.pick(TYPES)));
    if (roll < 13) return ((type) => some(3, () => labelled(input(name, type))))(random.pick(['radio', 'checkbox']));
    if (roll < 15) return labelled((id) => `<select${id}${common(name)}${maybe(0.4, 'multiple')}>${some(3, option)}${some(1, () => `<optgroup label="g">${option()}</optgroup>`)}</select>`);
    if (roll < 16) return labelled((id) => `<textarea${id}${common(name)}></textarea>`);
    if (roll < 17 || depth > 2) return ((tag) => `<${tag} name="${name}"></${tag}>`)(random.pick(['button', 'output', 'object']));
    return `<fieldset${maybe(0.2, 'disabled')}${described()}${maybe(0.1, 'name', NAMES)}>${some(1, () => `<legend>${part(depth + 1)}</legend>`)}${some(4, () => part(depth + 1))}</fieldset>`;
  }

  const outside = () => some(1, () => labelled(input(random.pick(NAMES), random.pick(TYPES.filter((type) => type !== 'image')))).replace('<input', `<input form="f${index}"`));
  return `<fieldset${described()}>${outside()}<form id="f${index}" toolname="f${index}" tooldescription="d">${some(6, () => part(0))}</form>${outside()}</fieldset>`;
}

test(`${FORMS} generated forms have the schemas that native gives them`, { skip: skipReason('native') }, async (t) => {
  const random = seeded(Number(process.env.SEED ?? 1));
  const forms = Array.from({ length: FORMS }, (_, index) => generate(random, index));
  const site = await serve();
  t.after(site.close);

  async function schemas(mode, script) {
    const browser = await launch(mode);
    t.after(() => browser.close());
    const page = await open(browser, site.page(script));
    const all = [];
    // Native takes quadratic time over the forms of one page.
    for (let from = 0; from < FORMS; from += 20) {
      all.push(...(await page.evaluate(async ([html, from]) => {
        document.body.innerHTML = html.join('');
        let tools = [];
        while (tools.length < html.length) tools = await document.modelContext.getTools();
        return html.map((_, index) => JSON.stringify(tools.find(({ name }) => name === `f${from + index}`).inputSchema));
      }, [forms.slice(from, from + 20), from])));
    }
    return all.map((text) => JSON.parse(text));
  }

  const [native, ours] = [await schemas('native', ''), await schemas('polyfill', SCRIPT_TAG)];
  assert.ok(native.flatMap(({ properties }) => Object.keys(properties)).length > FORMS);
  const withOrder = (schema) => [schema, Object.keys(schema.properties)];
  const differing = forms.flatMap((html, index) =>
    isDeepStrictEqual(withOrder(ours[index]), withOrder(native[index])) ? [] : `${html}\nours:   ${JSON.stringify(ours[index])}\nnative: ${JSON.stringify(native[index])}`,
  );
  assert.equal(differing.length, 0, differing.slice(0, 3).join('\n\n'));
});
