// Runs the built command-line client as a user would, and plays the parts around it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { chromium } from 'playwright-core';
import { binary, findHeadlessShell } from '../support/binaries.mjs';
import { chromiumArgs } from '../support/browser.mjs';
import { ROOT } from '../support/site.mjs';

export const CLI = join(ROOT, 'npm/cli/dist/bin.js');
const PATIENCE_MS = 60_000;

/** The machine's own display and model settings must not reach a test. */
export const ENV = Object.fromEntries(Object.entries(process.env).filter(([key]) => !/^(OPENAI_|WEBMCP_(MODEL|API_KEY|BROWSER)|(WAYLAND_)?DISPLAY)/.test(key)));

export async function until(condition, what = String(condition)) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const value = await condition();
    if (value) return value;
  }
  assert.fail(`Never happened: ${what}`);
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'webmcp-agents-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * `flags` start a browser that `isRunning` can tell from any other. The mode 'default' leaves its WebMCP as it comes.
 * It is the headless shell, which starts sooner, unless `isFull` asks for the browser that users have.
 */
export function markedBrowser(mode = 'polyfill', isFull = false) {
  const mark = `--test-mark=${randomUUID()}`;
  const args = chromiumArgs(mode === 'native').filter((flag) => mode !== 'default' || !flag.includes('WebMCP'));
  const processes = () => execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8', maxBuffer: 1e8 });
  return {
    flags: ['--browser', (!isFull && findHeadlessShell()) || binary('chromium'), ...[mark, ...args].map((flag) => `--browser-arg=${flag}`)],
    isRunning: () => processes().includes(` ${mark}`),
    commandLine: () => processes().split('\n').find((line) => line.includes(` ${mark}`)),
  };
}

/** Starts `webmcp COMMAND ARGS`. `ended` gives its output, once it has been seen to leave no browser. */
export function start([command, ...args], { mode, isFull, env, input = '', script = CLI } = {}) {
  const browser = markedBrowser(mode, isFull);
  const child = spawn(process.execPath, [script, command, ...browser.flags, ...args], { env: { ...ENV, ...env } });
  if (input !== null) child.stdin.end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(async ([stdout, stderr, [code]]) => {
    await until(() => !browser.isRunning(), 'the browser ends');
    return { stdout, stderr, code };
  });
  return { child, browser, ended };
}

export const webmcp = (args, options) => start(args, options).ended;

export function assertOneLine({ code, stdout, stderr }, pattern) {
  assert.match(stderr, /^[^\n]+\n$/);
  assert.match(stderr, pattern);
  assert.deepEqual({ code, stdout }, { code: 1, stdout: '' });
}

/** The official SDK's client on a server's command. `changes` counts the notices that the list changed. */
export async function mcpClient(command, args, { env, cwd, options, onElicit } = {}) {
  const client = new Client({ name: 'test', version: '0' }, { ...options, ...(onElicit && { capabilities: { elicitation: {} } }) });
  if (onElicit) client.setRequestHandler('elicitation/create', ({ params }) => onElicit(params));
  client.changes = 0;
  client.setNotificationHandler('notifications/tools/list_changed', () => void client.changes++);
  client.names = async () => (await client.listTools()).tools.map((tool) => tool.name);
  client.call = (name, input = {}, options) => client.callTool({ name, arguments: input }, options);
  await client.connect(new StdioClientTransport({ command, args, cwd, env: { ...ENV, ...env }, stderr: 'ignore' }));
  return client;
}

/** A client of `webmcp mcp ARGS`. Its `close` also checks that the browser ends. */
export async function bridge(args, { mode, isFull, command = CLI, ...rest } = {}) {
  const browser = markedBrowser(mode, isFull);
  const client = await mcpClient(command, ['mcp', ...browser.flags, ...args], rest);
  const close = client.close.bind(client);
  client.close = () => close().then(() => until(() => !browser.isRunning(), 'the browser ends'));
  return Object.assign(client, { browser });
}

/** The page of a browser that was started with `debuggable(profile)`, as a person at its window has it. */
export async function sitDown(profile) {
  const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  return (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts()[0].pages()[0];
}

export const debuggable = (profile) => ['--profile', profile, '--browser-arg=--remote-debugging-port=0'];

/** Starts `webmcp ARGS` in a terminal. `question` waits for one, and gives all that was shown since the last answer. */
export function inTerminal(args) {
  const command = [CLI, ...args, ...markedBrowser().flags].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const terminal = spawn('script', ['--quiet', '--return', '--command', command, '/dev/null'], { env: ENV });
  let screen = '';
  terminal.stdout.on('data', (chunk) => (screen += chunk));
  return {
    closed: once(terminal, 'close'),
    question: () => until(() => screen.includes('[y/N]') && screen),
    answer(text) {
      screen = '';
      terminal.stdin.write(`${text}\r`);
    },
  };
}

export const NO_TERMINAL = process.platform !== 'linux' && "needs util-linux's script";

export const textOf = (result) => result.content.map((part) => part.text).join('\n');

/** A script that registers each `[name, source of execute, other members]` with the standard API. */
export const registering = (...tools) =>
  `<script>${tools
    .map(([name, execute, rest]) => `document.modelContext?.registerTool({ name: '${name}', description: 'Test.', ...${JSON.stringify(rest ?? {})}, execute: ${execute} });`)
    .join('\n')}</script>`;
