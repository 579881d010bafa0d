// What a model is shown of a page.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame } from 'playwright-core';
import type { Tab } from '../page/run.js';
import { POLL_MS } from '../page/traffic.js';
import { oneLine } from '../terminal.js';
import type { Outcome } from '../tool.js';
import { allowedFrames, withoutForeign } from './frames.js';

export type View = (tab: Tab) => Promise<Pick<Outcome, 'result' | 'screenshot'>>;

/** For pages that never stop changing. */
const RESTLESS_MS = 3000;

/** Waits for no fixed time: only until requests end and the page stops changing. */
export async function settle({ page, traffic }: Tab): Promise<void> {
  const deadline = performance.now() + RESTLESS_MS;
  const afterFrame = async () => {
    await new Promise(requestAnimationFrame);
    // A control may take no clicks while it comes in, and a snapshot then gives it no ref.
    const isEnding = ({ playState, effect }: Animation) => playState === 'running' && Number(effect?.getComputedTiming().endTime) <= 1000;
    return document.getAnimations().some(isEnding) ? undefined : `${scrollX} ${scrollY} ${document.documentElement.outerHTML.length}`;
  };
  for (let previous; performance.now() < deadline; await sleep(POLL_MS)) {
    const wasIdle = traffic.isIdle;
    // A hidden tab draws no frame.
    const current = await Promise.race([page.evaluate(afterFrame).catch(() => undefined), sleep(RESTLESS_MS, undefined, { ref: false })]);
    if (current && current === previous && traffic.isIdle) return;
    previous = wasIdle ? current : undefined;
  }
}

/** Playwright gives a password field's text, as its value and in the name of what holds it. */
async function withoutPasswords(tab: Tab, tree: string): Promise<string> {
  const valuesIn = (frame: Frame) => frame.locator('input[type=password]').evaluateAll((fields: HTMLInputElement[]) => fields.map(({ value }) => value));
  const passwords = (await Promise.all(allowedFrames(tab).map(valuesIn))).flat().map(oneLine).filter(Boolean);
  // As they are, in double quotes, and in single quotes around those.
  const spellings = new Set(passwords.flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]).flatMap((text) => [text, text.replaceAll("'", "''")]));
  const wholeWord = (text: string) => new RegExp(`(?<![\\w=])${text.replace(/\W/g, '\\$&')}(?!\\w)`, 'g');
  return [...spellings].reduce((shown, text) => shown.replace(wholeWord(text), '(a password)'), tree);
}

/** A ref on a landmark invites a click on the bar in place of a link in it. */
const LANDMARK_REF = /^( *- (?:banner|navigation|main|contentinfo|complementary|region|search|form|list)(?: "(?:[^"\\]|\\.)*")?) \[ref=\w+\]:$/gm;
const NEEDLESS_CURSOR = /^( *- (?:link|button)\b.*\[ref=\w+\]) \[cursor=pointer\]/gm;
const UNCHANGED = 'The action was taken, and the page is as in the latest snapshot. If you meant to open something, click its own link or button.';

const lastShown = new WeakMap<Tab, string>();

async function read(tab: Tab): Promise<{ text: string; isNew: boolean }> {
  const tree = await withoutPasswords(tab, await withoutForeign(tab, () => tab.page.ariaSnapshot({ mode: 'ai' })));
  const text = `URL: ${tab.page.url()}\n${tree.replace(LANDMARK_REF, '$1:').replace(NEEDLESS_CURSOR, '$1')}`;
  // Any click moves the focus.
  const [before, now] = [lastShown.get(tab), text.replaceAll(' [active]', '')];
  lastShown.set(tab, now);
  return { text, isNew: now !== before };
}

export const snapshot: View = async (tab) => ({ result: (await read(tab)).text });

/** The same snapshot again would fill a small model's context, and hide that nothing happened. */
export const newSnapshot: View = async (tab) => {
  const { text, isNew } = await read(tab);
  return { result: isNew ? text : UNCHANGED };
};

export const screenshot: View = async (tab) => {
  const image = await withoutForeign(tab, () => tab.page.screenshot({ type: 'jpeg', scale: 'css' }));
  const where = await tab.page.evaluate(() => `${innerWidth} by ${innerHeight} pixels, from ${Math.round(scrollY)} of the page's ${document.documentElement.scrollHeight} down`);
  return { result: `URL: ${tab.page.url()}\nThe screenshot shows ${where}.`, screenshot: image.toString('base64') };
};
