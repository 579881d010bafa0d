// The Rust apps of `bench hooks rust`: a counter with no tool, with one of ours, and with one of the peer's.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { buildApp, TARGET } from '../../sdk/support.mjs';
import { ROOT } from '../../support/site.mjs';

function build(example) {
  const folder = join(TARGET, 'hook-apps', example);
  execFileSync('cargo', ['--quiet', 'xtask', 'wasm', 'webmcp-bench-hooks', folder, '--example', example], { cwd: ROOT, stdio: 'pipe' });
  return folder;
}

const EXAMPLES = { none: 'bare', 'webmcp-wasm': 'ours', 'webmcp-rs': 'peer' };

export const RUST_APPS = [
  { framework: 'Yew', library: 'none', build: () => buildApp('plain') },
  { framework: 'Yew', library: 'webmcp-wasm', build: () => buildApp('one_tool') },
  ...['Leptos', 'Dioxus'].flatMap((framework) =>
    Object.entries(EXAMPLES).map(([library, example]) => ({ framework, library, build: () => build(`${framework.toLowerCase()}_${example}`) })),
  ),
];
