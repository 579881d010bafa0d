// The zip that an owner uploads. What needs WordPress itself is in docs/wordpress.md.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { launchLight, open } from '../support/browser.mjs';
import { ROOT, serve } from '../support/site.mjs';

const SLUG = 'webmcp-for-woocommerce';
const ZIP = join(ROOT, `integrations/wordpress/dist/${SLUG}.zip`);
const unpacked = mkdtempSync(join(tmpdir(), 'webmcp-plugin-'));
const plugin = join(unpacked, SLUG);
const phpFiles = (folder) => readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.php')).sort();
const needsPhp = { skip: !process.env.CI && spawnSync('php', ['--version']).error && 'PHP is not installed' };

before(() => execFileSync('unzip', ['-q', ZIP, '-d', unpacked]));
after(() => rmSync(unpacked, { recursive: true }));

test("the zip is one folder with all the plugin's code, within PHP's default upload limit", () => {
  assert.deepEqual(readdirSync(unpacked), [SLUG]);
  assert.deepEqual(phpFiles(plugin), phpFiles(join(ROOT, 'integrations/wordpress/plugin')));
  assert.ok(statSync(ZIP).size < 2 * 1024 * 1024);
});

test("the plugin has the package's version", () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  assert.equal(readFileSync(join(plugin, `${SLUG}.php`), 'utf8').match(/^ \* Version: (.*)/m)[1], version);
});

test('its scripts are all that a page needs, wherever an optimiser has put the first', async (t) => {
  const [browser, site] = await Promise.all([launchLight(), serve({ scripts: join(plugin, 'scripts') })]);
  t.after(() => Promise.all([browser.close(), site.close()]));
  const merged = site.file('/cache/merged.js', `var other = 1;${readFileSync(join(plugin, 'scripts/webmcp.js'))};other++;`);
  const url = site.page(`<meta name="webmcp" content="/scripts/" data-storefront><script defer src="${merged}"></script>
    <script type="application/ld+json">{"@type": "Product", "name": "Mug"}</script>`);
  const page = await open(browser, url);
  assert.equal((await page.evaluate(() => document.modelContext.callTool('get_product'))).name, 'Mug');
  assert.deepEqual(page.problems, []);
  const builds = (kind) => readdirSync(join(plugin, 'scripts')).filter((file) => file.includes(kind)).map((file) => file.replace(kind, '.'));
  assert.deepEqual(builds('.plain.'), builds('.wasm.'), 'each part has its build for pages that forbid wasm');
});

test("PHP's lint passes", needsPhp, () => {
  for (const file of phpFiles(plugin)) assert.match(execFileSync('php', ['-l', join(plugin, file)], { encoding: 'utf8' }), /^No syntax errors/);
});

test('a token is found however it was pasted, and nothing else is taken for one', needsPhp, () => {
  const tokenFor = (feature) =>
    Buffer.concat([Buffer.alloc(69, 0xfb), Buffer.from(JSON.stringify({ origin: 'https://shop.example:443', feature, expiry: 2e9 }))]).toString('base64');
  const token = tokenFor('WebMCP');
  const good = [token, ` ${token}\u00a0\r\n`, token.replace(/.{60}/g, '$&\n'), `<meta http-equiv="origin-trial" content="${token}">`, `Origin-Trial: ${token}`];
  const bad = [tokenFor('WebGPU'), token.slice(0, -12), 'A'.repeat(200), '"><script>'];
  const script = `define('ABSPATH', ''); require $argv[1]; echo json_encode(array_map('WebMCP\\WordPress\\find_token', json_decode($argv[2])));`;
  const found = execFileSync('php', ['-r', script, join(plugin, 'includes/origin-trial.php'), JSON.stringify([...good, ...bad])]);
  assert.deepEqual(JSON.parse(found), [...good.map(() => token), ...bad.map(() => null)]);
});
