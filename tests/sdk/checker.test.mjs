// On wasm the checker leaves patterns and long floats to JavaScript, which `cargo test` cannot reach.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inModes } from '../support/browser.mjs';
import { buildApp, serveApp } from './support.mjs';

const SUITE = process.env.JSON_SCHEMA_SUITE;

inModes('the checker on wasm', ['polyfill'], (env) => {
  /** The verdict on each `[schema, input]`: a boolean, or why the schema was refused. */
  async function verdicts(cases) {
    serveApp(env.site, buildApp('checker', '--quick'));
    const page = await env.show('');
    return page.evaluate(async (text) => {
      const app = await import('/app/app.js');
      await app.default();
      return JSON.parse(text).map(([schema, input]) => {
        try {
          return !new app.Validator(schema).check(input);
        } catch (refusal) {
          return String(refusal);
        }
      });
    }, JSON.stringify(cases));
  }

  test('reads patterns, floats and odd text as the native build does', async () => {
    const cases = [
      [{ pattern: '^\\p{L}.$' }, 'é😀', true],
      [{ pattern: '^\\_\\d$' }, '_x', false],
      [{ maximum: 0.3 }, 0.1 + 0.2, false],
      [{ exclusiveMinimum: 1e-300 }, 2e-300, true],
      [{ minLength: 300, maxLength: 300 }, '😀é\ud800'.repeat(100), true],
      [{ required: ['__proto__'] }, {}, false],
    ];
    assert.deepEqual(await verdicts(cases), cases.map((it) => it[2]));
  });

  test('gets no case of the test suite wrong', { skip: !SUITE && 'JSON_SCHEMA_SUITE is not set' }, async () => {
    const groups = readdirSync(SUITE).filter((file) => file.endsWith('.json')).flatMap((file) => JSON.parse(readFileSync(join(SUITE, file))));
    const cases = groups.flatMap(({ schema, tests }) => tests.map(({ data, valid }) => [schema, data, valid]));
    const found = await verdicts(cases);
    assert.deepEqual(cases.filter((it, index) => found[index] !== it[2] && !/not supported/.test(found[index])), []);
    assert.deepEqual([cases.length, cases.filter((it, index) => found[index] === it[2]).length], [1299, 1213]);
  });
});
