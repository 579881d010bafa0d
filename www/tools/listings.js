// Code as the site shows it.
import { extname } from 'node:path';

const escape = (/** @type {string} */ text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Enough to colour the quick starts. Each group's name is a CSS class. */
const TOKENS =
  /(?<comment>\/\/.*|\/\*.*?\*\/|^# .*)|(?<string>"[^"\n]*"|'[^'\n]*')|(?<tag>(?<![\w:])<[!a-z]\w*|<\/\w+|#\[.*\]|^\[.*\]$)|(?<keyword>\b(?:async|const|fn|for|from|import|let|move|return|struct|use|true)\b)|[^]/gm;

/** @param {string} code */
const coloured = (code) =>
  Array.from(code.matchAll(TOKENS), ({ 0: text, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return kind ? `<span class="${kind}">${escape(text)}</span>` : escape(text);
  }).join('');

/**
 * @param {string} path From examples/quick-start.
 * @param {string} code
 */
export function listing(path, code) {
  const isShell = extname(path) === '.sh';
  const caption = isShell ? 'Terminal' : path.slice(path.indexOf('/') + 1);
  const body = (isShell ? escape : coloured)(code.trimEnd());
  return `<figure class="listing" data-example="${path}"><figcaption>${caption}</figcaption><pre tabindex="0"><code>${body}</code></pre></figure>`;
}

/** @param {{ tool: string, input: object, result: { isError?: boolean, code?: string, content?: { text: string }[] } }[]} calls */
export function transcript(calls) {
  const json = (/** @type {object} */ value) => coloured(JSON.stringify(value, null, 1).replace(/\n */g, ' '));
  const turns = calls.map(({ tool, input, result }) => {
    const answer = result.isError ? escape(`${result.code} · ${result.content?.[0].text}`) : json(result);
    return `<li class="asks"><b>Agent</b><code>${tool}(${json(input)})</code></li>
      <li class="${result.isError ? 'refuses' : 'answers'}"><b>Your page</b><code>${answer}</code></li>`;
  });
  return `<ol class="transcript" aria-label="An agent calls the quick start's tool">${turns.join('')}</ol>`;
}
