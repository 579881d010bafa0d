// The Rust apps of `bench hooks rust`: a counter with no tool, with one of ours, and with one of the peer's.
import { buildApp } from '../../sdk/support.mjs';
import { buildExample } from '../../support/apps.mjs';

const EXAMPLES = { none: 'bare', 'webmcp-wasm': 'ours', 'webmcp-rs': 'peer' };

export const RUST_APPS = [
  { framework: 'Yew', library: 'none', build: () => buildApp('plain') },
  { framework: 'Yew', library: 'webmcp-wasm', build: () => buildApp('one_tool') },
  ...['Leptos', 'Dioxus'].flatMap((framework) =>
    Object.entries(EXAMPLES).map(([library, example]) => ({ framework, library, build: () => buildExample('webmcp-bench-hooks', `${framework.toLowerCase()}_${example}`) })),
  ),
];
