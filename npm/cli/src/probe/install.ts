// The client's side inside the page. The build makes this folder one script, which runs in each window, perhaps twice.
import { KEY, type Probe } from '../page/probe.js';
import { adoptApi, announced, flush } from './api.js';
import { refuseBrowserDialogs, UNANSWERED, unanswered } from './asking.js';
import { call, cancel } from './call.js';
import { reportNavigation } from './navigation.js';
import { scope, unattended, webmcp } from './scope.js';
import { list, schemaFaults, survey } from './tools.js';

if (!scope[UNANSWERED]) {
  Object.defineProperty(scope, UNANSWERED, { value: unanswered });
  adoptApi();
  if (unattended) refuseBrowserDialogs();
  if (window === top) {
    reportNavigation();
    const probe: Probe = { list, survey, announced, schemaFaults, call, cancel, flush, jsonLd: async () => (webmcp ?? scope.webmcp)?.jsonLd?.() };
    Object.defineProperty(scope, Symbol.for(KEY), { value: probe });
  }
}
