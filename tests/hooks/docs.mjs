// The files that docs/react.md shows, so that the tests run what a reader copies.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/site.mjs';

const page = readFileSync(join(ROOT, 'docs/react.md'), 'utf8');

/** From a file's name to its text. Each is a code block after a line that starts with the name. */
export const SHOWN = Object.fromEntries([...page.matchAll(/^`([\w.-]+)`.*:\n\n```\w+\n([^]*?)^```/gm)].map(([, name, text]) => [name, text]));
