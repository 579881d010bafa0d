import { callPart } from './parts.js';

/** Every JSON-LD block of this page that parses, once the page has been parsed: the result of a form that navigated here. */
export const jsonLd = (): Promise<unknown[]> => callPart('forms', 'jsonLd', []);
