// The script tag: webmcp.js and webmcp.full.js.
import { offer } from '../../crates/polyfill/js/idl.js';
import { install } from './install.js';
import type { PartName } from './load.js';
import { callPart } from './parts.js';

const forward =
  (part: PartName, name: string) =>
  (...args: unknown[]) =>
    callPart(part, name, args);

if (install()) {
  offer(window, 'webmcp', {
    register: forward('sdk', 'register'),
    onCall: forward('sdk', 'onCall'),
    configure: forward('sdk', 'configure'),
    storefront: forward('storefront', 'storefront'),
    jsonLd: forward('forms', 'jsonLd'),
  });
  const script = document.currentScript;
  if (script?.matches('[data-storefront],[data-actions]')) callPart('storefront', 'fromScriptTag', [script]);
}
