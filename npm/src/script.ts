// The script tag: webmcp.js and webmcp.full.js.
import { offer } from '../../crates/polyfill/js/idl.js';
import { install } from '../../crates/polyfill/js/install.js';
import { holdListings } from '../../crates/polyfill/js/page.js';
import { importFile } from './import-file.js';
import { allowsWasm, load } from './load.js';
import { settingsTag } from './settings-tag.js';

const loadFile = (name: string) => load(() => importFile(/calling|\.front/.test(name) ? name : name + (allowsWasm() ? '.wasm' : '.plain')), name);
const page = install(loadFile);

if (page) {
  // A page has one loader, however often the tag runs.
  const loadOnPage: typeof loadFile = (page.load ??= loadFile);
  const forward =
    (name: string, front = 'sdk') =>
    (...args: unknown[]) =>
      holdListings(loadOnPage(`${front}.front`).then((exports) => exports[name](...args)));

  offer(window, 'webmcp', {
    register: forward('register'),
    onCall: forward('onCall'),
    configure: forward('configure'),
    storefront: forward('storefront', 'storefront'),
    jsonLd: async () => (await loadOnPage('forms')).jsonLd(),
    inspect: async (options: unknown) => (await loadOnPage('inspector')).inspect(options),
  });
  // A module is not told of its tag.
  for (const element of [settingsTag(), document.currentScript ?? document.querySelector('script[type=module][src*=webmcp]')]) {
    if (element?.matches('[data-storefront],[data-cart],[data-actions]')) forward('fromScriptTag', 'storefront')(element).catch(console.error);
  }
}
