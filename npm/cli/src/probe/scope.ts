// What the probe has of its window, and of Node.
import { BINDING, type ProbeSettings, type Report } from '../page/probe.js';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the page's API may be any version, or anyone's polyfill
export type Untyped = any;

/** `link` wraps the probe in a function with this parameter. */
declare const settings: ProbeSettings;
export const { unattended, fromOrigins } = settings;

export const scope: Untyped = globalThis;
// Taken before the page can replace them.
export const { setTimeout, setInterval, clearInterval, webmcp } = scope;
export const TICK_MS = 100;

export const report = (message: Report): void => void scope[BINDING]?.(message).catch(() => {});

export const context = (): Untyped => scope.document[Symbol.for('webmcp')]?.context ?? scope.document.modelContext;

/** A control's name can hide a member of its form. */
export const attribute = (element: Element, name: string): string | null => Element.prototype.getAttribute.call(element, name);
