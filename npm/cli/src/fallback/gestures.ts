// The generic actions themselves: what each takes, does and shows.
import type { ElementHandle } from 'playwright-core';
import { Failure } from '../failure.js';
import type { JsonObject } from '../json.js';
import type { Tab } from '../page/run.js';
import { ensureAllowedElement, ensureAllowedFocus, ensureAllowedPoint } from './frames.js';
import { newSnapshot, screenshot, snapshot, type View } from './views.js';

/** The page may ask the person at any moment, so that is checked before each step. */
type Step = (signal: AbortSignal) => Promise<unknown>;

export interface Gesture {
  description: string;
  properties: Record<string, JsonObject>;
  optional?: string[];
  view: View;
  /** `input` has been checked against `properties`. */
  steps?(tab: Tab, input: Input): Step[];
}

export interface Input {
  ref: string;
  text: string;
  submit?: boolean;
  option: string;
  key: string;
  x: number;
  y: number;
  down: number;
  right?: number;
}

/** Playwright's own limit would run on while the person answers a `confirm()`. */
const until = (signal: AbortSignal) => ({ signal, timeout: 0 });
/** No shortcut that reaches the clipboard or the browser. */
const KEYS = 'Enter Tab Shift+Tab Escape Space Backspace Delete ArrowUp ArrowDown ArrowLeft ArrowRight Home End PageUp PageDown Control+A'.split(' ');

const ref = { type: 'string', description: 'A ref from the latest snapshot, such as "e7"' };
const [text, number] = [{ type: 'string' }, { type: 'number' }];

async function elementOf(tab: Tab, given: string): Promise<ElementHandle> {
  const [, name] = given.toLowerCase().match(/^\W*(?:ref\W+)?((?:f\d+)?e\d+)\W*$/) ?? [];
  const [element] = name ? await tab.page.locator(`aria-ref=${name}`).elementHandles().catch(() => []) : [];
  if (!element) throw new Failure(`The page has no element with the ref ${JSON.stringify(given)}. Give what follows "ref=" in the latest snapshot, such as "e7".`);
  await ensureAllowedElement(tab, element);
  return element;
}

async function click(tab: Tab, element: ElementHandle, signal: AbortSignal): Promise<void> {
  await element.scrollIntoViewIfNeeded(until(signal));
  const box = await element.boundingBox();
  if (box) await ensureAllowedPoint(tab, box.x + box.width / 2, box.y + box.height / 2);
  await element.click({ ...until(signal), noWaitAfter: true });
}

async function pointAt(tab: Tab, x: number, y: number): Promise<void> {
  const [width, height] = await tab.page.evaluate(() => [innerWidth, innerHeight]);
  if (x < 0 || y < 0 || x >= width || y >= height) throw new Failure(`That point is outside the screenshot, which is ${width} by ${height} pixels. Scroll first.`);
  await ensureAllowedPoint(tab, x, y);
  await tab.page.mouse.move(x, y);
}

function press(tab: Tab, key: string): Step {
  const plain = (name: string) => name.toLowerCase().replace(/[\s+_-]|arrow/g, '').replace('ctrl', 'control');
  const known = KEYS.find((name) => plain(name) === plain(key));
  if (!known) throw new Failure(`key: must be one of ${KEYS.join(', ')}.`);
  return () => ensureAllowedFocus(tab).then(() => tab.page.keyboard.press(known.replace('Control', 'ControlOrMeta')));
}

async function select(element: ElementHandle, wanted: string, signal: AbortSignal): Promise<void> {
  const options = await element.evaluate((node) => (node instanceof HTMLSelectElement ? [...node.options].map(({ label, value }) => [label, value]) : undefined));
  if (!options) throw new Failure('That is no drop-down list. For a link, a button or a radio button, use browser_click.');
  const exact = options.findIndex(([label]) => label === wanted);
  const index = exact >= 0 ? exact : options.findIndex((names) => names.some((name) => name.trim().toLowerCase() === wanted.trim().toLowerCase()));
  if (index < 0) throw new Failure(`option: must be one of ${JSON.stringify(options.map(([label]) => label))}.`);
  await element.selectOption({ index }, until(signal));
}

export const GESTURES: Record<string, Gesture> = {
  browser_snapshot: { description: 'Read the page as an accessibility tree.', properties: {}, view: snapshot },
  browser_click: {
    description: 'Click an element. Gives the new snapshot.',
    properties: { ref },
    view: newSnapshot,
    steps: (tab, { ref }) => [async (signal) => click(tab, await elementOf(tab, ref), signal)],
  },
  browser_type: {
    description: "Replace a field's text. With submit, press Enter too. Gives the new snapshot.",
    properties: { ref, text, submit: { type: 'boolean' } },
    optional: ['submit'],
    view: newSnapshot,
    steps: (tab, { ref, text, submit }) => [async (signal) => (await elementOf(tab, ref)).fill(text, until(signal)), ...(submit ? [press(tab, 'Enter')] : [])],
  },
  browser_select: {
    description: 'Choose an option of a drop-down list. Gives the new snapshot.',
    properties: { ref, option: text },
    view: newSnapshot,
    steps: (tab, { ref, option }) => [async (signal) => select(await elementOf(tab, ref), option, signal)],
  },
  browser_screenshot: { description: 'See the part of the page that is in view.', properties: {}, view: screenshot },
  browser_click_at: {
    description: "Click at a point, in pixels from the screenshot's top left. Gives the new screenshot.",
    properties: { x: number, y: number },
    view: screenshot,
    steps: (tab, { x, y }) => [() => pointAt(tab, x, y), () => ensureAllowedPoint(tab, x, y).then(() => tab.page.mouse.click(x, y))],
  },
  browser_type_text: {
    description: 'Type where the focus is. With submit, press Enter too. Gives the new screenshot.',
    properties: { text, submit: { type: 'boolean' } },
    optional: ['submit'],
    view: screenshot,
    steps: (tab, { text, submit }) => [() => ensureAllowedFocus(tab).then(() => tab.page.keyboard.insertText(text)), ...(submit ? [press(tab, 'Enter')] : [])],
  },
  browser_press_key: {
    description: 'Press a key. Gives the new screenshot.',
    properties: { key: { type: 'string', enum: KEYS } },
    view: screenshot,
    steps: (tab, { key }) => [press(tab, key)],
  },
  browser_scroll: {
    description: 'Scroll what is at a point by some pixels; negative is up or left. Gives the new screenshot.',
    properties: { x: number, y: number, down: number, right: number },
    optional: ['right'],
    view: screenshot,
    steps: (tab, { x, y, down, right }) => [() => pointAt(tab, x, y), () => tab.page.mouse.wheel(right ?? 0, down)],
  },
};
